//! Scores on the user's own scale.

use serde_json::Value;

use crate::support::*;

const MOODS: [&str; 5] = ["dreadful", "poor", "ordinary", "pleasant", "wonderful"];

/// Trains on reviews whose mood from 0 to 4 gives their score. Gives the run, and the lines for the worst and the best of stays.
fn learn(header: &[&str], score: impl Fn(usize, usize) -> String) -> (cli::Run, Vec<Value>) {
    let folder = Folder::new();
    let review = |row: usize| {
        let text = format!(
            "My stay number {row} was {}, and I found the room {}",
            MOODS[row % 5],
            MOODS[(row + row / 5 % 2) % 5]
        );
        [text, score(row % 5, row), "5".to_owned()][..header.len()].to_vec()
    };
    let (file, model) = (folder.file("reviews.csv", csv_of(header, (0..200).map(review))), folder.path("model"));
    let run = hee(&["train", &file, "--out", &model]).ok();
    (run, hee(&["score", "--json", "--model", &model, &review(0)[0], &review(4)[0].replace(" 4 ", " 999 ")]).json())
}

fn figures(lines: &[Value]) -> Vec<f64> {
    lines.iter().flat_map(|line| ["low", "estimate", "high"].map(|name| number(&line[name]))).collect()
}

#[test]
fn predictions_and_intervals_stay_in_the_range_learned_and_the_report_has_its_words() {
    let (run, lines) = learn(&["text", "rating"], |mood, _| (mood + 1).to_string());
    assert_each(figures(&lines), |figure| (1.0..=5.0).contains(figure));
    assert_each(["reviews.csv: the default recipe", "raise it: wonderful", "lower it: dreadful"], |part| {
        run.stdout.contains(part)
    });
}

#[test]
fn heavy_tailed_counts_are_learned_by_their_logarithm() {
    let (run, lines) =
        learn(&["text", "likes"], |mood, row| (9_usize.pow(mood as u32) * (1 + row % 7) - 1).to_string());
    assert_each(figures(&lines), |figure| (0.0..=46_000.0).contains(figure));
    assert!(
        run.stdout.contains("logarithmic")
            && number(&lines[0]["estimate"]) < 30.0
            && number(&lines[1]["estimate"]) > 1_000.0
    );
}

#[test]
fn a_stray_score_is_named_and_does_no_harm() {
    let (run, lines) =
        learn(&["text", "rating"], |mood, row| if row == 17 { "-999".into() } else { (mood + 1).to_string() });
    assert!(
        run.stderr.contains("line 19: the score -999 lies far outside") && run.stdout.contains("R² 0.9"),
        "{}",
        run.stdout
    );
    assert_each(figures(&lines), |figure| (1.0..=5.0).contains(figure));
}

#[test]
fn reviews_out_of_a_maximum_are_not_judged_as_trivia() {
    let (_, lines) = learn(&["text", "score", "max"], |mood, _| (mood + 1).to_string());
    assert!(lines[1]["trivia"].is_null() && number(&lines[1]["hee"]) > 70.0);
}

#[test]
fn tiny_huge_and_offset_scores_are_learned_and_written_out_readably() {
    for (first, step) in [(1e-6, 1e-6), (8e7, 1e6), (1.7e9 + 1.0, 1.0)] {
        let (run, lines) = learn(&["text", "score"], |mood, _| (first + step * mood as f64).to_string());
        let moods: Vec<f64> = figures(&lines).iter().map(|figure| (figure - first) / step).collect();
        assert!(moods[1] < 1.5 && moods[4] > 2.5 && moods.iter().all(|mood| (-0.01..4.01).contains(mood)), "{moods:?}");
        let error: f64 = run.stdout.split("out of fold: ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
        assert!((0.001..1.0).contains(&(error / step)), "{}", run.stdout);
    }
}

#[test]
fn the_interval_of_the_error_holds_the_error_on_other_rows() {
    let report = |first: usize| {
        let rows =
            column("data/starter.csv", "en").into_iter().zip(column("data/starter.csv", "hee")).skip(first).step_by(2);
        let scored =
            read_scored(csv_of(&["text", "hee"], rows.map(|(text, hee)| vec![text, hee])), &Default::default())
                .unwrap();
        engine().learn(&scored, None, Default::default(), &|_| ()).unwrap().report.unwrap()
    };
    let (first, second) = (report(0), report(1));
    // For normal errors the margin would be 1.96 times the root of 2 / 400, or 14%.
    assert!(
        (0.1..0.25).contains(&(first.mse_margin / first.mse))
            && (first.mse - second.mse).abs() < 1.5 * first.mse_margin
    );
}
