//! Excel files in and out. `tests/data/libreoffice` holds files that LibreOffice 7.4 saved.

use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::{Format, Workbook, Worksheet};
use serde_json::json;

use crate::support::*;

const FORMATS: &str = "tests/data/libreoffice/formats.xlsx";

fn fill(sheet: &mut Worksheet, texts: &[String]) {
    sheet.write_row(0, 0, ["text", "score"]).unwrap();
    for (row, text) in (1..).zip(texts) {
        sheet.write(row, 0, text).unwrap().write(row, 1, row % 5).unwrap();
    }
}

fn texts(from: usize) -> Vec<String> {
    column("data/starter.csv", "en")[from..from + 12].to_vec()
}

/// A cover, and then the sheets March and April.
pub fn with_cover() -> Vec<u8> {
    let mut book = Workbook::new();
    book.add_worksheet().set_name("About").unwrap().write_column(0, 0, ["Survey", "The answers follow."]).unwrap();
    fill(book.add_worksheet().set_name("March").unwrap(), &texts(0));
    fill(book.add_worksheet().set_name("April").unwrap(), &texts(12));
    book.save_to_buffer().unwrap()
}

#[test]
fn the_data_sheet_is_read_and_named_and_another_can_be_chosen() {
    let folder = Folder::new();
    let file = folder.file("survey.xlsx", with_cover());
    let run = hee(&["score", "--json", "--file", &file]).ok();
    let said = "12 rows; Excel workbook, sheet \"March\"; header on line 1; texts in column 1 \"text\"; left out: sheet \"About\", sheet \"April\"";
    assert!(run.stderr.contains(said), "{}", run.stderr);
    assert_eq!(run.json()[0]["text"], texts(0)[0]);
    assert_eq!(hee(&["score", "--json", "--file", &file, "--sheet", "april"]).json()[0]["text"], texts(12)[0]);
    hee(&["score", "--file", &file, "--sheet", "May"]).fails_with("the sheets are: About, March, April");
}

#[test]
fn every_export_has_the_cells_that_the_sheet_shows() {
    let folder = Folder::new();
    let [csv, jsonl, xlsx] = ["out.csv", "out.jsonl", "out.xlsx"].map(|name| {
        hee(&["score", "--file", FORMATS, "--out", &folder.path(name)]).ok();
        folder.path(name)
    });
    let first = ["date", "time", "zip", "share", "sum", "price", "done"].map(|name| column(&csv, name).remove(0));
    assert_eq!(first, ["2024-03-01", "09:00", "00501", "85%", "0.3", "1,234.50", "true"]);
    assert_eq!(column(&csv, "text")[1], "'=1+1 is two");
    let first = json_lines(&jsonl).remove(0);
    assert_eq!(
        json!([first["date"], first["zip"], first["price"], first["done"]]),
        json!(["2024-03-01", "00501", 1234.5, true])
    );

    let mut book: Xlsx<_> = calamine::open_workbook(&xlsx).unwrap();
    let cells = book.worksheet_range_at(0).unwrap().unwrap();
    assert_eq!(cells[(2, 0)], Data::String("=1+1 is two".into()));
    assert!(matches!(cells[(1, 1)], Data::DateTime(date) if date.as_f64() == 45_352.0));
    hee(&["score", "--file", &xlsx, "--out", &folder.path("again.csv")]).ok();
    for name in ["date", "time", "zip", "share", "price", "done", "hee"] {
        assert_eq!(column(folder.path("again.csv"), name), column(&csv, name));
    }
}

#[test]
fn merged_cells_fill_their_rows_and_a_total_is_no_data() {
    let folder = Folder::new();
    let file = "tests/data/libreoffice/merged-total.xlsx";
    let run = hee(&["augment", "--file", file, "--class", "bird", "--keep", "1", "--json"]);
    assert_eq!(run.json().len(), 6);
    let run = hee(&["train", file, "--no-eval", "--json", "--out", &folder.path("model")]).ok();
    assert!(run.stderr.contains("skipped line 14: the row is a total"), "{}", run.stderr);
    assert_eq!(run.json()[0]["rows"], 12);
}

#[test]
fn a_percentage_is_learned_as_shown_and_a_formula_without_a_result_is_named() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().write_row(0, 0, ["text", "hee"]).unwrap();
    sheet.write(1, 0, "Owls hoot").unwrap().write_with_format(1, 1, 0.85, &Format::new().set_num_format("0%")).unwrap();
    let rows = read_scored(book.save_to_buffer().unwrap(), &Default::default()).unwrap().rows;
    assert_eq!(rows.examples[0].label, 0.85);
    // As openpyxl saves a formula.
    hee(&["train", "tests/data/uncalculated.xlsx", "--out", "-"]).fails_with("a formula whose result was not saved");
}
