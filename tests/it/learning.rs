use std::process::Command;

use hee::pack::{Kind, Section};
use hee::text::Lang;

use crate::support::cli::{cli_path, run};
use crate::support::*;

fn train(file: &str, out: &str, options: &[&str]) -> serde_json::Value {
    hee(&[&["train", file, "--json", "--out", out], options].concat()).json().remove(0)
}

#[test]
fn a_model_of_hee_scores_keeps_the_shipped_stage_and_holds_no_sentence() {
    let folder = Folder::new();
    let (file, model) = (folder.file("own.csv", starter(Lang::En, 400)), folder.path("own.model"));
    for recipe in ["default", "original"] {
        let report = train(&file, &model, &["--recipe", recipe, "--trials", "20"]);
        assert!(report["rows"] == 400 && number(&report["mse"]) < number(&report["baseline_mse"]));
        assert_eq!(report["tuned_mse"].is_number(), recipe == "original");
        let scores = hee(&["score", "--json", "--model", &model, "Sunny days are bright", "晴れた日は明るい"]).json();
        assert!(number(&scores[0]["trivia"]) < 0.5 && scores[1]["reason"].as_str().unwrap().contains("not in English"));
        let content =
            String::from_utf8_lossy(&Section::find(Kind::Model, &std::fs::read(&model).unwrap()).unwrap().content)
                .to_lowercase();
        assert!(
            column(&file, "text")
                .iter()
                .filter(|text| text.len() > 12)
                .all(|text| !content.contains(&text.to_lowercase()[..12]))
        );
    }
}

#[test]
fn without_hee_or_a_maximum_a_model_keeps_the_scale_of_the_file() {
    let folder = Folder::new();
    let rows = column("data/starter.csv", "en")
        .into_iter()
        .take(300)
        .map(|text| vec![(text.len() as i64 * 1_000 - 90_000).to_string(), text]);
    let (file, model) = (folder.file("own.csv", csv_of(&["price", "text"], rows)), folder.path("own.model"));
    assert!(train(&file, &model, &[])["r2"].as_f64().unwrap() > 0.8);
    let score =
        hee(&["score", "--json", "--model", &model, "This sentence is forty characters long!!"]).json().remove(0);
    assert!(
        score["hee"].is_null() && score["trivia"].is_null() && (number(&score["estimate"]) + 50_000.0).abs() < 15_000.0
    );
}

#[test]
fn plain_statements_train_a_stage_of_ones_own() {
    let folder = Folder::new();
    let scored = column("data/starter.csv", "en").into_iter().take(120).map(|text| vec![text.len().to_string(), text]);
    let greetings = (0..60).map(|day| vec!["plain".to_owned(), format!("Good morning to you on day {day}")]);
    let (file, plain) = (
        folder.file("own.csv", csv_of(&["score", "text"], scored)),
        folder.file("plain.csv", csv_of(&["kind", "en"], greetings)),
    );
    train(&file, &folder.path("m"), &["--plain", &plain, "--no-eval"]);
    let scores = hee(&[
        "score",
        "--json",
        "--model",
        &folder.path("m"),
        "Good morning to you on day 99",
        "Owls cannot move their eyes",
    ])
    .json();
    assert!(number(&scores[0]["trivia"]) < 0.5 && number(&scores[1]["trivia"]) > 0.5);
}

/// Scores with no relation to the texts, which only a leak could predict.
fn unrelated_scores(copies: usize) -> Vec<u8> {
    let texts = column("data/starter.csv", "en").into_iter().take(250);
    csv_of(
        &["text", "hee"],
        texts.flat_map(|text| vec![vec![text.clone(), (hee::text::hash(&text) % 100).to_string()]; copies]),
    )
}

#[test]
fn copies_and_variants_of_a_row_never_straddle_a_fold() {
    let folder = Folder::new();
    let (once, export, model) =
        (folder.file("once.csv", unrelated_scores(1)), folder.path("export.csv"), folder.path("m"));
    hee(&["augment", "--file", &once, "--mode", "raw", "--keep", "0.9", "--count", "2000", "--out", &export]).ok();
    let alone = train(&once, &model, &[]);
    let augmented = train(&export, &model, &[]);
    assert_eq!(augmented["rows"], 2250);
    // The same originals are scored in the same folds.
    assert_eq!(number(&augmented["baseline_mse"]), number(&alone["baseline_mse"]));
    let inside = train(&once, &model, &["--augment", "4"]);
    assert_eq!(number(&inside["mse_without_augmentation"]), number(&alone["mse"]));
    for report in [augmented, inside, train(&folder.file("copies.csv", unrelated_scores(6)), &model, &[])] {
        assert!(number(&report["r2"]) < 0.03, "{report}");
    }
    assert!(hee(&["train", &once, "--out", &model]).ok().stdout.contains("not measurably better"));
}

#[test]
fn a_seed_gives_one_result_whatever_the_threads() {
    let folder = Folder::new();
    let (scored, labelled, out) =
        (folder.file("s.csv", starter(Lang::Ja, 200)), folder.file("l.csv", imbalanced(Lang::En)), folder.path("out"));
    let jobs: [&[&str]; 4] = [
        &["train", &scored, "--augment", "1"],
        &["train", &scored, "--recipe", "original", "--trials", "30"],
        &["augment", "--file", &labelled, "--count", "9000", "--mode", "raw"],
        &["compare", &labelled, "--class", "trivia"],
    ];
    for job in jobs {
        let [one, many, reseeded] = [("1", "5"), ("7", "5"), ("7", "6")].map(|(threads, seed)| {
            let printed = run(
                Command::new(cli_path())
                    .args(job)
                    .args(["--seed", seed, "--out", &out])
                    .env("RAYON_NUM_THREADS", threads),
                b"",
            )
            .ok()
            .stdout;
            (printed, std::fs::read(&out).unwrap())
        });
        assert!(one == many && one != reseeded, "{job:?}");
    }
}

#[test]
fn a_failed_run_leaves_the_old_model_and_no_litter() {
    let folder = Folder::new();
    let (model, good) = (folder.file("own.model", "the old model"), folder.file("good.csv", starter(Lang::En, 50)));
    let constant = csv_of(&["text", "hee"], (0..20).map(|row| vec![format!("Row number {row}"), "50".to_owned()]));
    hee(&["train", &folder.file("few.csv", starter(Lang::En, 4)), "--out", &model]).fails_with("at least 10");
    hee(&["train", &folder.file("same.csv", constant), "--out", &model]).fails_with("same score");
    hee(&["train", &good, "--trials", "0", "--out", &model]).fails_with("trials must be 1 to");
    hee(&["train", &good, "--out", &folder.path("./good.csv")]).fails_with("another file than the inputs");
    hee(&["train", &good, "--out", &folder.path("no/such/folder")]).fails_with("no/such/folder");
    assert_eq!(
        (std::fs::read(model).unwrap(), std::fs::read(good).unwrap()),
        (b"the old model".to_vec(), starter(Lang::En, 50))
    );
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 4);
}

#[test]
fn the_fewest_rows_and_the_oddest_scores_still_learn() {
    let folder = Folder::new();
    for scores in [["0", "0", "0", "1"], ["1e14", "-1e14", "0", "5"], ["1e-30", "2e-30", "0", "0"]] {
        let rows = (0..10).map(|row| vec!["ab"[..1 + row % 2].repeat(1 + row), scores[row % 4].to_owned()]);
        let file = folder.file("odd.csv", csv_of(&["text", "score"], rows));
        for recipe in ["default", "original"] {
            assert!(
                train(&file, &folder.path("m"), &["--recipe", recipe, "--trials", "12"])["mse"].is_number(),
                "{scores:?}"
            );
            assert!(hee(&["score", "--json", "--model", &folder.path("m"), "Owls"]).json()[0]["estimate"].is_number());
        }
    }
}

#[test]
fn the_eleven_features_match_the_python_recipe() {
    let texts = [
        "ラッコは寝る時に海藻を体に巻く",
        "ラッコとカワウソはDNAが近いことがある",
        "寝ることがある魚もいる",
        "魚を食べるラッコもいる",
    ];
    let documents = texts.map(|text| hee::score::Document::new(&lexicon(Lang::Ja).tokenize(text)));
    let vocabulary = hee::score::Vocabulary::fit(&documents.each_ref());
    let rounded: Vec<f32> = vocabulary.features(&documents[1]).iter().map(|x| (x * 1e3).round() / 1e3).collect();
    assert_eq!(rounded, [0.614, 0.000, 0.614, 0.497, 0.000, 29.000, 10.000, 0.600, 0.200, 0.100, 0.000]);
}
