//! Accuracy beyond trivia, and whether augmenting helps.

use hee::fit::folds;
use hee::table::TableChoice;
use rand::seq::SliceRandom;

use crate::peer;
use crate::support::{Folder, column, csv_of, data, hee};

fn emobank(folder: &Folder) {
    let (path, choice) = (data("emobank-en.csv"), TableChoice::default());
    let rows = crate::support::read_scored(std::fs::read(&path).unwrap(), &choice).unwrap().rows;
    let folds = folds::split(&rows.origins(), 0);
    let numbered = folds.iter().enumerate().flat_map(|(number, fold)| fold.test.iter().map(move |&row| (number, row)));
    let cells = numbered.map(|(fold, row)| {
        vec![rows.examples[row].text.clone(), rows.examples[row].label.to_string(), fold.to_string()]
    });
    let ridge = peer("tfidf_ridge.py", &[&folder.file("folds.csv", csv_of(&["text", "label", "fold"], cells))]);
    let own = hee(&["train", &path, "--json", "--out", &folder.path("model")]).json().remove(0);
    println!(
        "\nEmoBank R² on the same folds: Hee {:.3}, tf-idf + ridge {:.3}",
        own["r2"].as_f64().unwrap(),
        ridge["r2"].as_f64().unwrap()
    );
}

/// 50 random rows of the class, and 1,000 of the rest.
fn cut_down(name: &str, class: &str) -> Vec<u8> {
    let mut rows: Vec<Vec<String>> = column(data(name), "text")
        .into_iter()
        .zip(column(data(name), "label"))
        .map(|row| <[_; 2]>::from(row).into())
        .collect();
    rows.shuffle(&mut hee::work::rng(0, 0));
    let side =
        |is_rare: bool, count: usize| rows.iter().filter(move |row| (row[1] == class) == is_rare).take(count).cloned();
    csv_of(&["text", "label"], side(true, 50).chain(side(false, 1_000)))
}

pub fn run() {
    let folder = Folder::new();
    emobank(&folder);
    let runs = [("banking77-en.csv", "card_arrival"), ("chabsa-ja.csv", "neg")]
        .map(|(name, class)| hee(&["compare", &folder.file(name, cut_down(name, class)), "--class", class]).ok());
    println!("\n| Remedy | BANKING77 F1 | Average precision | chABSA F1 | Average precision |\n|---|---|---|---|---|");
    for (banking, chabsa) in runs[0].stdout.lines().zip(runs[1].stdout.lines()) {
        let [(name, banking), (_, chabsa)] = [banking, chabsa].map(|line| line.split_once(" F1 ").unwrap());
        println!("| {} | {} |", name.trim(), format!("{banking} | {chabsa}").replace("  average precision", "|"));
    }
    runs.iter().for_each(|run| print!("\n{}", run.stderr));
}
