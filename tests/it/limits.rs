//! Past a limit comes a refusal that names it, within a cap on memory and processor time.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::process::Command;

use hee::pack::{Kind, Section};

use crate::support::cli::{Run, cli_path, run};
use crate::support::*;

fn capped(arguments: &[&str]) -> Run {
    let caps = "ulimit -d 500000 -t 30; exec \"$@\"";
    run(Command::new("bash").args(["-c", caps, "-", &cli_path()]).args(arguments).env("RAYON_NUM_THREADS", "2"), b"")
}

#[test]
fn long_texts_rows_and_files_are_refused() {
    let folder = Folder::new();
    let long = "赤い花と青い空と".repeat(90_000);
    capped(&["score", "--file", &folder.file("long.txt", &long)])
        .fails_with("characters in one text: the limit is 10000");
    capped(&["score", "--file", &folder.file("row.txt", long.repeat(3))]).fails_with("bytes in one row");
    capped(&["score", "--file", &folder.file("wide.csv", format!("text{}\nowls\n", ",x".repeat(2_000)))])
        .fails_with("too many columns");
    std::fs::File::create(folder.path("sparse")).unwrap().set_len(21_000_000_000).unwrap();
    capped(&["score", "--file", &folder.path("sparse")]).fails_with("bytes in the file");
    capped(&["score", "--model", &folder.path("sparse"), "Owls"]).fails_with("bytes in the file");
    capped(&["pack", &folder.path("sparse"), "--lang", "en", "--out", &folder.path("out")])
        .fails_with("no word vectors");
}

#[test]
fn too_many_rows_labels_variants_and_dimensions_are_refused() {
    let folder = Folder::new();
    let (rows, out) = (
        folder.file(
            "rows.csv",
            format!("text,label\n{}", (0..500_001).map(|row| format!("owl,{row}\n")).collect::<String>()),
        ),
        folder.path("out"),
    );
    capped(&["train", &rows, "--out", &out]).fails_with("rows to learn from: the limit is 500000");
    capped(&["compare", &rows, "--class", "1"]).fails_with("different labels");
    capped(&["augment", "--count", "99999999999", "cheap"]).fails_with("new texts");
    capped(&["augment", "--count", "99999999999", "--file", &folder.file("one.txt", "cheap")]).fails_with("new texts");
    capped(&["pack", &folder.file("wide.vec", "2 99999999999\na 1\n"), "--lang", "en", "--out", &out])
        .fails_with("dimensions");
}

#[test]
fn files_that_unpack_to_a_flood_are_refused() {
    let folder = Folder::new();
    let mut archive = zip::ZipWriter::new(std::fs::File::create(folder.path("flood.xlsx")).unwrap());
    archive.start_file("xl/workbook.xml", zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    (0..260).for_each(|_| archive.write_all(&vec![b' '; 1_000_000]).unwrap());
    archive.finish().unwrap();
    capped(&["score", "--file", &folder.path("flood.xlsx")]).fails_with("unpacked workbook");

    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write(0, 0, "text").unwrap().write(1_048_575, 16_383, "far").unwrap();
    capped(&["score", "--file", &folder.file("far.xlsx", book.save_to_buffer().unwrap())]).fails_with("columns");
    let flood =
        folder.file("flood.model", Section { kind: Kind::Model, version: 1, content: vec![0; 70_000_000] }.seal());
    capped(&["score", "--model", &flood, "Owls"]).fails_with("cut off or altered");
}

#[test]
fn the_longest_texts_are_scored_and_augmented() {
    for text in ["a big error ".repeat(833), "値段が高い".repeat(2_000), "ア".repeat(10_000), "{\"<".repeat(3_333)]
    {
        assert_eq!(capped(&["score", "--json", &text]).json().len(), 1);
        assert!(capped(&["augment", "--json", "--protect", "a big", &text]).json().len() <= 5);
    }
}
