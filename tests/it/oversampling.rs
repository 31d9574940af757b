use hee::text::{Lang, hash};
use serde_json::Value;

use crate::support::*;

const ODD_TEXTS: [&str; 9] = [
    "She said \"fine\", then left quickly",
    "open 24/7 and/or by phone",
    "a big error\non two lines",
    "4821",
    "?!",
    "",
    "値段が高い",
    "=SUM(A1:A9)",
    "An error occurred",
];

fn odd_table(folder: &Folder) -> String {
    let rows = ODD_TEXTS.iter().map(|text| vec![*text, "-1", "a note"]).chain([vec!["A cheap house", "1", "@home"]]);
    folder.file("odd.csv", csv_of(&["text", "label", "note"], rows))
}

#[test]
fn an_export_keeps_every_row_and_column_and_marks_the_new_rows() {
    let folder = Folder::new();
    let out = folder.path("out.csv");
    let run = hee(&["augment", "--file", &odd_table(&folder), "--class", "-1", "--count", "5", "--out", &out]).ok();
    for notice in ["made 5 new texts from 7 of 10 rows", "2 rows were left as they are", "2 formula-like cells"] {
        assert!(run.stderr.contains(notice), "{}", run.stderr);
    }
    assert!(std::fs::read(&out).unwrap().starts_with("\u{feff}text,label,note,source_row,augmented\r\n".as_bytes()));
    let [texts, labels, notes, sources, marks] =
        ["text", "label", "note", "source_row", "augmented"].map(|name| column(&out, name));
    assert_eq!(texts[..9], ODD_TEXTS.map(|text| text.replace("=SUM", "'=SUM")));
    assert_eq!((marks.concat(), &*notes[9]), ("000000000011111".to_owned(), "'@home"));
    for row in 10..15 {
        let source = sources[row].parse::<usize>().unwrap() - 1;
        assert!(
            labels[row] == "-1"
                && notes[row] == "a note"
                && texts[row] != texts[source]
                && sources[source] == sources[row]
        );
    }
}

#[test]
fn json_lines_is_exact_and_can_be_augmented_again() {
    let folder = Folder::new();
    let (first, second) = (folder.path("first.jsonl"), folder.path("second.jsonl"));
    let listed = hee(&["augment", "--json", "--file", &odd_table(&folder), "--count", "2", "--out", &first]).json();
    assert!(
        listed.len() == 2
            && listed.iter().all(|line| line["source"] != line["text"] && line["swaps"][0]["from"].is_string())
    );
    hee(&["augment", "--file", &first, "--count", "2", "--out", &second]).ok();
    let rows: Vec<Value> =
        std::fs::read_to_string(second).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(rows.len() == 14 && rows.iter().zip(ODD_TEXTS).all(|(row, text)| row["text"] == text));
    assert!(
        rows[10..]
            .iter()
            .all(|row| row["augmented"] == "1" && row["source_row"].as_str().unwrap().parse::<u32>().unwrap() <= 10)
    );
}

#[test]
fn a_ratio_grows_the_class_with_distinct_rows_drawn_evenly() {
    let folder = Folder::new();
    let file = folder.file("rare.csv", imbalanced(Lang::Ja));
    let made =
        hee(&["augment", "--json", "--file", &file, "--class", "trivia", "--ratio", "0.5", "--mode", "raw"]).json();
    let distinct =
        |field: &str| made.iter().map(|line| line[field].to_string()).collect::<std::collections::HashSet<_>>().len();
    assert_eq!([made.len(), distinct("text"), distinct("source")], [75, 75, 25]);
    hee(&["augment", "--file", &file, "--class", "rare"]).fails_with("the classes include: plain, trivia");
    hee(&["augment", "--file", &file, "--out", &file]).fails_with("another file");
    let mut redirected = std::process::Command::new(cli::cli_path());
    let refusal =
        redirected.args(["augment", "--out", &file]).stdin(std::fs::File::open(&file).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("another file"));
}

fn compare(file: &str, class: &str) -> (Vec<Value>, String) {
    let run = hee(&["compare", file, "--class", class, "--json"]);
    let verdict = run.stderr.clone();
    (run.json(), verdict)
}

#[test]
fn the_comparison_covers_every_remedy_and_names_one_winner() {
    let folder = Folder::new();
    let (arms, verdict) = compare(&folder.file("rare.csv", imbalanced(Lang::En)), "trivia");
    let mut names: Vec<&str> = arms.iter().map(|arm| arm["arm"].as_str().unwrap()).collect();
    names.dedup();
    assert_eq!(names, ["nothing", "duplication", "class-weights", "raw", "safe", "safe-all-weighted"]);
    assert!(arms.iter().all(|arm| number(&arm["average_precision"]) > 0.3) && !verdict.contains("better than chance"));
    assert_eq!(arms.iter().filter(|arm| arm["winner"] == true).count(), 1);
}

#[test]
fn with_random_labels_no_arm_looks_skilled_even_on_an_export() {
    let folder = Folder::new();
    let labelled = |text: String| vec![(hash(&text).is_multiple_of(10)).to_string(), text];
    let (file, export) = (
        folder
            .file("random.csv", csv_of(&["label", "text"], column("data/starter.csv", "en").into_iter().map(labelled))),
        folder.path("export.csv"),
    );
    hee(&[
        "augment", "--file", &file, "--class", "true", "--count", "700", "--mode", "raw", "--keep", "0.9", "--out",
        &export,
    ])
    .ok();
    for file in [file, export] {
        let (arms, verdict) = compare(&file, "true");
        assert!(verdict.contains("No remedy tells this class"), "{verdict}");
        for arm in arms {
            assert!(
                number(&arm["average_precision"]) < number(&arm["chance"]) + 0.05 && number(&arm["f1"]) < 0.2,
                "{arm}"
            );
        }
    }
}
