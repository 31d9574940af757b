use hee::learn::compare::{Arm, Remedy};
use hee::table::export::Format;
use hee::table::{Table, Target};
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
    assert!(rows[10..].iter().all(|row| row["augmented"] == 1 && number(&row["source_row"]) <= 10.0));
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

fn counts(cells: Vec<String>) -> Vec<usize> {
    let mut counts = std::collections::BTreeMap::<String, usize>::new();
    for cell in cells {
        *counts.entry(cell).or_default() += 1;
    }
    counts.into_values().collect()
}

/// The sum of each class's weights.
fn weights(export: &str) -> Vec<f64> {
    let mut sums = std::collections::BTreeMap::<String, f64>::new();
    for (label, weight) in column(export, "label").into_iter().zip(column(export, "weight")) {
        *sums.entry(label).or_default() += weight.parse::<f64>().unwrap();
    }
    sums.into_values().map(f64::round).collect()
}

#[test]
fn every_class_is_balanced_and_a_shortfall_is_made_up_as_asked() {
    let folder = Folder::new();
    let rows = [["A cheap car", "a"], ["She bought a house", "b"], ["An error occurred", "b"]]
        .into_iter()
        .chain([["Rain fell", "c"]; 20]);
    let (file, out) = (folder.file("few.csv", csv_of(&["text", "label"], rows.map(Vec::from))), folder.path("out.csv"));
    let balance =
        |fill: &str| hee(&["augment", "--file", &file, "--balance", "--fill", fill, "--out", &out]).ok().stderr;
    assert!(balance("nothing").contains("--fill copies, raw or weights") && counts(column(&out, "label"))[0] < 20);
    for fill in ["copies", "raw"] {
        assert!(balance(fill).contains("make up for"));
        assert_eq!(counts(column(&out, "label")), [20; 3]);
    }
    assert!(balance("weights").contains("sample_weight"));
    assert_eq!(weights(&out), [20.0; 3]);
}

#[test]
fn an_arms_export_has_its_variants_row_by_row_and_weights_that_count_them() {
    let (folder, rules) = (Folder::new(), Default::default());
    let mut table = Table::open(std::io::Cursor::new(imbalanced(Lang::En)), &Default::default()).unwrap();
    let columns = table.columns(&Default::default(), Target::Class).unwrap();
    let job = Arm { remedy: Remedy::SafeAllWeighted, keep: Default::default(), per_row: 1 }.job("trivia", &rules);
    let (pool, mut bytes) = (engine().oversample(&mut table, columns, &job).unwrap(), Vec::new());
    let summary = pool.export(&mut table, Format::Csv, &mut bytes, &|_| (), |_, _| Ok(())).unwrap();
    let out = folder.file("out.csv", bytes);
    let per_source = counts(column(&out, "source_row"));
    assert!(per_source.iter().all(|&rows| rows <= 2) && summary.made > 50 && pool.forecast().made == summary.made);
    assert_eq!(weights(&out)[0], weights(&out)[1]);
}

#[test]
fn rows_added_to_an_export_become_the_sources_of_their_variants() {
    let folder = Folder::new();
    let earlier = "text,source_row,augmented\nRain fell,2,0\nShe bought a cheap car,,\n";
    let out = folder.path("out.csv");
    hee(&[
        "augment",
        "--file",
        &folder.file("in.csv", earlier),
        "--protect",
        "Rain fell",
        "--count",
        "2",
        "--out",
        &out,
    ])
    .ok();
    assert_eq!([column(&out, "source_row").concat(), column(&out, "augmented").concat()], ["2444", "0011"]);
}

#[test]
fn a_french_table_is_refused_by_every_command_alike() {
    let folder = Folder::new();
    let french = ["Les pieuvres ont trois cœurs et le sang bleu", "Le miel ne se périme jamais dans un pot fermé"];
    let file = folder.file("french.csv", csv_of(&["text", "score"], french.map(|text| vec![text, "1.5"])));
    hee(&["score", "--file", &file]).fails_with("not in Japanese or English");
    hee(&["train", &file, "--out", &folder.path("model")]).fails_with("not in Japanese or English");
    assert_eq!(hee(&["augment", "--mode", "raw", "--file", &file]).ok().stdout, "");
}

#[test]
fn too_few_rows_are_said_to_be_too_few() {
    let folder = Folder::new();
    let few: Vec<u8> =
        imbalanced(Lang::En).split_inclusive(|&byte| byte == b'\n').take(210).flatten().copied().collect();
    assert!(compare(&folder.file("few.csv", few), "trivia").1.contains("too few to tell the remedies apart"));
}

#[test]
fn the_seed_does_not_decide_the_verdict() {
    let folder = Folder::new();
    let facts = |name: &str, step: usize| column(format!("data/facts/{name}.csv"), "text").into_iter().step_by(step);
    for (rare, common) in [("ja-food", "ja-culture"), ("en-film", "en-general"), ("en-terse", "en-short")] {
        let labelled = |label: &'static str| move |text: String| vec![text, label.to_owned()];
        let rows =
            facts(rare, 19).take(40).map(labelled("rare")).chain(facts(common, 5).take(200).map(labelled("common")));
        let file = folder.file("rows.csv", csv_of(&["text", "label"], rows));
        let verdict = |seed: u32| {
            hee(&["compare", &file, "--class", "rare", "--seed", &seed.to_string()])
                .ok()
                .stderr
                .lines()
                .last()
                .unwrap()
                .to_owned()
        };
        let verdicts: Vec<String> = (0..8).map(verdict).collect();
        assert!(counts(verdicts.clone()).iter().any(|&count| count >= 7), "{verdicts:?}");
    }
}
