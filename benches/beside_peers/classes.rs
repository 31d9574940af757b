//! Classifiers beside scikit-learn and fastText.

use hee::fit::confusion::Confusion;
use rand::seq::SliceRandom;

use crate::support::{Folder, column, csv_of, data, hee};
use crate::{cli_seconds, median_of_three, page, peer};

const SETS: [(&str, &str); 3] = [("banking77-en.csv", "en"), ("chabsa-ja.csv", "ja"), ("emobank-en.csv", "en")];
const MOST_TEST_ROWS: usize = 2_000;
const STREAMED_ROWS: usize = 1_000_000;

/// In a fixed random order. EmoBank's valence is cut into three classes.
fn rows(name: &str) -> Vec<Vec<String>> {
    let class = |label: String| match label.parse::<f32>() {
        Ok(..2.85) => "negative".to_owned(),
        Ok(3.15..) => "positive".to_owned(),
        Ok(_) => "neutral".to_owned(),
        Err(_) => label,
    };
    let labelled = column(data(name), "text").into_iter().zip(column(data(name), "label"));
    let mut rows: Vec<Vec<String>> = labelled.map(|(text, label)| vec![text, class(label)]).collect();
    rows.shuffle(&mut hee::work::rng(0, 0));
    rows
}

fn table(folder: &Folder, name: &str, rows: &[Vec<String>]) -> String {
    folder.file(name, csv_of(&["text", "label"], rows.to_vec()))
}

fn own_macro_f1(folder: &Folder, lang: &str, train: &str, test: &str) -> f64 {
    hee(&["train", train, "--lang", lang, "--no-eval", "--out", &folder.path("model")]).ok();
    let lines = hee(&["score", "--json", "--lang", lang, "--model", &folder.path("model"), "--file", test]).json();
    let mut names = column(test, "label");
    let actual = names.clone();
    names.sort();
    names.dedup();
    let place = |name: Option<&str>| names.iter().position(|other| Some(other.as_str()) == name).unwrap_or(names.len());
    let outcomes = actual.iter().zip(&lines).map(|(actual, line)| (place(Some(actual)), place(line["label"].as_str())));
    Confusion::new(names.len() + 1, outcomes).macro_f1().into()
}

pub fn accuracy() {
    let (folder, mut sums) = (Folder::new(), [0.0; 3]);
    println!("\n| Macro-F1 | Training rows | Hee | scikit-learn | fastText |\n|---|---|---|---|---|");
    for (name, lang) in SETS {
        let rows = rows(name);
        let (test, rest) = rows.split_at(MOST_TEST_ROWS.min(rows.len() / 4));
        for count in [300, rest.len().min(3_000)] {
            let (train, test) = (table(&folder, "train.csv", &rest[..count]), table(&folder, "test.csv", test));
            let other = |name: &str| peer("classifiers.py", &[name, lang, &train, &test])["macro_f1"].as_f64().unwrap();
            let figures = [own_macro_f1(&folder, lang, &train, &test), other("sklearn"), other("fasttext")];
            println!("| {name} | {count} | {:.3} | {:.3} | {:.3} |", figures[0], figures[1], figures[2]);
            sums = [0, 1, 2].map(|at| sums[at] + figures[at] / (2 * SETS.len()) as f64);
        }
    }
    println!("| Mean | | {:.3} | {:.3} | {:.3} |", sums[0], sums[1], sums[2]);
}

pub fn speed() {
    let (folder, all, rows) = (Folder::new(), data(SETS[0].0), rows(SETS[0].0));
    let (model, few) = (folder.path("model"), table(&folder, "few.csv", &rows[..10]));
    let training =
        median_of_three(|| peer("classifiers.py", &["sklearn", "en", &all, &few])["train_seconds"].as_f64().unwrap());
    let print =
        |job: &str, own: f64, other: f64| println!("| {job} | {own:.1} s | {other:.1} s | {:.1} |", other / own);
    println!("\n| Job | Hee | scikit-learn | Times faster |\n|---|---|---|---|");
    print("Train on BANKING77, CLI", cli_seconds(&["train", &all, "--no-eval", "--out", &model]), training);

    let browser = page::open("#tab-learn");
    browser.keys("#learn-file", std::fs::canonicalize(&all).unwrap().to_str().unwrap());
    browser.sees("#data .loaded", "rows");
    browser.fill("#evaluate", "no");
    print(
        "Train on BANKING77, Chromium",
        median_of_three(|| page::seconds(&browser, "#learn", "#learn-status")),
        training,
    );
    drop(browser);

    let many = table(&folder, "many.csv", &rows.iter().cycle().take(STREAMED_ROWS).cloned().collect::<Vec<_>>());
    let predicting = peer("classifiers.py", &["sklearn", "en", &all, &many])["predict_seconds"].as_f64().unwrap();
    let own = cli_seconds(&["score", "--model", &model, "--file", &many, "--out", &folder.path("out.csv")]);
    print("Classify a million texts, CLI", own, predicting);
}
