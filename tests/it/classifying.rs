use hee::fit::metrics::mean;
use hee::text::{Lang, hash};
use serde_json::Value;

use crate::support::*;

const TOPICS: [&str; 4] = ["food", "history", "nature", "places"];

/// Japanese facts by topic: every `step`th row from `first` on.
fn topics(first: usize, step: usize) -> Vec<Vec<String>> {
    let rows = |topic: &'static str| {
        let texts = column(format!("data/facts/ja-{topic}.csv"), "text").into_iter().skip(first).step_by(step);
        texts.map(move |text| vec![text, topic.to_owned()])
    };
    TOPICS.into_iter().flat_map(rows).collect()
}

fn train(folder: &Folder, rows: Vec<Vec<String>>, options: &[&str]) -> Value {
    let header = &["text", "label", "author"][..rows[0].len()];
    let file = folder.file("rows.csv", csv_of(header, rows));
    hee(&[&["train", &file, "--json", "--out", &folder.path("model")], options].concat()).json().remove(0)
}

#[test]
fn words_as_labels_are_classes_and_their_probabilities_mean_what_they_say() {
    let folder = Folder::new();
    let report = train(&folder, topics(0, 12), &[]);
    assert_eq!((&report["task"], &report["classes"]), (&"classes".into(), &TOPICS[..].into()));
    assert!(number(&report["macro_f1"]) > 0.6 && number(&report["baseline_macro_f1"]) < 0.2, "{report}");

    let unseen = topics(1, 2);
    let file = folder.file("unseen.csv", csv_of(&["text", "label"], unseen.clone()));
    let (mut said, mut was_right) = (Vec::new(), Vec::new());
    for (line, row) in
        hee(&["score", "--json", "--model", &folder.path("model"), "--file", &file]).json().iter().zip(unseen)
    {
        let Some(label) = line["label"].as_str() else { continue };
        let total: f64 = line["probabilities"].as_object().unwrap().values().map(number).sum();
        assert!((total - 1.0).abs() < 1e-4 && line["hee"].is_null() && line["estimate"].is_null());
        if let probability @ 0.7..0.9 = number(&line["probabilities"][label]) {
            said.push(probability as f32);
            was_right.push(f32::from(label == row[1]));
        }
    }
    assert!(
        said.len() > 200 && (mean(&said) - mean(&was_right)).abs() < 0.06,
        "{} and {}",
        mean(&said),
        mean(&was_right)
    );
}

#[test]
fn the_report_has_each_class_with_its_words_and_the_worst_mistakes() {
    let folder = Folder::new();
    let file = folder.file("topics.csv", csv_of(&["text", "label"], topics(0, 20)));
    let report = hee(&["train", &file, "--out", &folder.path("model")]).ok().stdout;
    assert_each(["topics.csv: a classifier of 4 classes", "Precision", "taken for", "places: "], |part| {
        report.contains(part)
    });
    assert!(!report.contains("not measurably"));
}

#[test]
fn random_labels_show_no_skill_and_get_no_confidence() {
    for classes in [2, 9] {
        let folder = Folder::new();
        let rows = topics(0, 10).into_iter().map(|row| vec![row[0].clone(), format!("c{}", hash(&row[0]) % classes)]);
        let file = folder.file("random.csv", csv_of(&["text", "label"], rows));
        assert!(hee(&["train", &file, "--out", &folder.path("model")]).ok().stdout.contains("not measurably better"));
        let line = hee(&["score", "--json", "--model", &folder.path("model"), &topics(1, 500)[0][0]]).json().remove(0);
        assert!(number(&line["probabilities"][line["label"].as_str().unwrap()]) < 1.0 / f64::from(classes) + 0.15);
    }
}

#[test]
fn a_group_shares_a_fold_so_that_an_authors_habits_earn_nothing() {
    let folder = Folder::new();
    let signed = |(at, text): (usize, String)| {
        let author = format!("zq{}x", hash(&(at % 40).to_string()));
        vec![format!("{text} {author}"), format!("c{}", at % 2), author]
    };
    let rows: Vec<_> = column("data/starter.csv", "en").into_iter().take(400).enumerate().map(signed).collect();
    let accuracy = |options: &[&str]| number(&train(&folder, rows.clone(), options)["accuracy"]);
    assert!(accuracy(&[]) > 0.85 && accuracy(&["--group-column", "author"]) < 0.7);
}

#[test]
fn coded_classes_are_scores_with_a_notice_unless_the_task_says_otherwise() {
    let folder = Folder::new();
    let rows = topics(0, 60).into_iter().map(|row| vec![row[0].clone(), row[1].len().to_string()]);
    let (file, out) = (folder.file("coded.csv", csv_of(&["text", "label"], rows)), folder.path("model"));
    let assumed = hee(&["train", &file, "--json", "--out", &out]);
    assert!(assumed.stderr.contains("--task classes") && assumed.json()[0]["task"] == "scores");
    assert_eq!(
        hee(&["train", &file, "--json", "--task", "classes", "--out", &out]).json()[0]["classes"],
        serde_json::json!(["4", "6", "7"])
    );
    hee(&["train", &file, "--task", "classes", "--recipe", "original", "--out", &out]).fails_with("not classes");
    hee(&[
        "train",
        &folder.file("one.csv", imbalanced(Lang::En)),
        "--label-column",
        "id",
        "--task",
        "classes",
        "--out",
        &out,
    ])
    .fails_with("a class of its own");
}

#[test]
fn a_classified_file_gains_a_label_and_top_keeps_the_surest() {
    let folder = Folder::new();
    train(&folder, topics(0, 4), &["--no-eval"]);
    let (file, out) = (folder.file("unseen.csv", csv_of(&["text", "topic"], topics(1, 40))), folder.path("out.csv"));
    hee(&["score", "--model", &folder.path("model"), "--file", &file, "--top", "9", "--out", &out]).ok();
    let probabilities = column(&out, "probability");
    assert!(probabilities.len() == 9 && probabilities.is_sorted_by(|a, b| a >= b));
    assert_eq!(column(&out, "label"), column(&out, "topic"));
}

#[test]
fn a_damaged_classifier_is_refused_or_answers_without_a_panic() {
    let folder = Folder::new();
    train(&folder, topics(0, 400), &["--no-eval"]);
    let file = std::fs::read(folder.path("model")).unwrap();
    let mut opened = 0;
    for seed in 0..300 {
        let damaged = crate::properties::resealed(hee::pack::Kind::Classifier, &file, &mut hee::work::rng(seed, 0));
        if let Ok(model) = hee::Trained::open(&damaged) {
            opened += usize::from(engine().clone().with_model(model).explain("寿司は江戸の屋台で生まれた").is_ok());
        }
    }
    assert!(opened > 10);
}
