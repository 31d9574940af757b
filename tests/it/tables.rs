use std::io::Cursor;

use encoding_rs::{SHIFT_JIS, WINDOWS_1252};
use hee::error::{Error, Result};
use hee::table::scored::Scored;
use hee::table::{ColumnChoice, Table, Target};

use crate::support::read_scored;

const JAPANESE: [&str; 3] = ["フクロウは目を動かせない", "タコの心臓は、実は3つある", "猫は「甘味」を感じない"];
const ENGLISH: [&str; 3] =
    ["A café’s crème brûlée isn’t cheap", "Naïve owls, oddly, can't move their eyes", "She said \"fine\"; then left"];
const PLAIN: [[&str; 2]; 3] = [["85", "100"], ["145", "200"], ["12.5", "20"]];
const HEADER: [&str; 3] = ["text", "hee", "max_hee"];

fn table(header: [&str; 3], texts: [&str; 3], scores: [[&str; 2]; 3], delimiter: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    writer.write_record(header).unwrap();
    texts.iter().zip(scores).for_each(|(text, [score, most])| writer.write_record([text, score, most]).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn workbook() -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet();
    let sheet = book.add_worksheet();
    sheet.write(0, 1, "Trivia").unwrap().write_row(2, 1, HEADER).unwrap();
    for (row, (text, scores)) in (3..).zip(JAPANESE.iter().zip(PLAIN)) {
        sheet
            .write(row, 1, *text)
            .unwrap()
            .write_row(row, 2, scores.map(|score| score.parse::<f64>().unwrap()))
            .unwrap();
    }
    book.save_to_buffer().unwrap()
}

/// The same three rows, as people and spreadsheets save them.
pub fn forms() -> Vec<(&'static str, Vec<u8>)> {
    let clean = table(HEADER, JAPANESE, PLAIN, b',');
    let renamed = |header| table(header, JAPANESE, PLAIN, b',').into_bytes();
    let rescored = |scores, delimiter| table(HEADER, JAPANESE, scores, delimiter).into_bytes();
    let commas = [["85,0", "100"], ["145", "200"], ["12,5", "20"]];
    let unicode_text = format!("\u{feff}{}", table(HEADER, JAPANESE, PLAIN, b'\t').replace('\n', "\r\n"));
    vec![
        ("clean.csv", clean.clone().into()),
        ("mark.csv", format!("\u{feff}{clean}").into()),
        ("shift-jis.csv", SHIFT_JIS.encode(&table(["トリビア", "へぇ", "満へぇ"], JAPANESE, PLAIN, b',')).0.into()),
        ("utf-16.txt", unicode_text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("windows-1252.csv", WINDOWS_1252.encode(&table(HEADER, ENGLISH, PLAIN, b',')).0.into()),
        ("crlf.csv", clean.replace('\n', "\r\n").into()),
        ("tabs.tsv", rescored(PLAIN, b'\t')),
        ("semicolons.csv", rescored(commas, b';')),
        ("decimal-commas.csv", rescored(commas, b',')),
        ("full-width.csv", rescored([["８５", "１００"], ["１４５", "２００"], ["１２．５", "２０"]], b',')),
        ("units.csv", rescored([["85へぇ", "100へぇ"], ["145 へぇ", "200"], ["12.5 hee", "20"]], b',')),
        ("title.csv", format!("Trivia\n\"Scores, by episode\",,\n\n{clean}").into()),
        ("blank-rows.csv", format!("\n{}", clean.replace('\n', "\n,,\n\n")).into()),
        ("spaces.csv", clean.replace(',', " , ").replace('\n', " \n").into()),
        ("capitals.csv", renamed(["Text", "HEE", "Max Hee"])),
        ("hee-ai.csv", renamed(["content", "hee", "man_hee"])),
        ("kaggle.csv", renamed(["question_text", "target", "max"])),
        ("book.xlsx", workbook()),
    ]
}

pub fn first_text(form: &str) -> &'static str {
    if form.contains("1252") { ENGLISH[0] } else { JAPANESE[0] }
}

fn read(bytes: impl Into<Vec<u8>>) -> Result<Scored> {
    read_scored(bytes, &ColumnChoice::default())
}

fn rows(scored: &Scored) -> Vec<(&str, f32)> {
    scored.rows.examples.iter().map(|row| (row.text.as_str(), row.label)).collect()
}

#[test]
fn every_form_gives_what_the_clean_file_gives() {
    for (name, bytes) in forms() {
        let texts =
            if name.contains("1252") { ENGLISH } else { JAPANESE }.map(|text| hee::text::normalize(text).unwrap());
        let scored = read(bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(rows(&scored), [(&*texts[0], 0.85), (&texts[1], 0.725), (&texts[2], 0.625)], "{name}");
        assert!(scored.is_hee && scored.rows.skipped.is_empty(), "{name}");
    }
}

#[test]
fn each_skipped_row_has_its_line_and_reason() {
    let table = "text,hee\r\n\"two\r\nlines\",50\r\n\r\nunknown,?\r\n,10\r\nfar too high,101\r\nbare, comma,5\r\n日本語の行,5\r\nfine,5\r\n";
    let skipped: Vec<_> =
        read(table).unwrap().rows.skipped.into_iter().map(|row| format!("{}: {}", row.line, row.reason)).collect();
    let expected = [
        "5: the score \"?\"",
        "6: the text is empty",
        "7: the score 101 is outside",
        "8: the row has more cells",
        "9: the text is not in English",
    ];
    assert!(
        skipped.len() == 5 && skipped.iter().zip(expected).all(|(found, start)| found.starts_with(start)),
        "{skipped:?}"
    );
}

#[test]
fn unclear_columns_are_listed_and_can_be_chosen() {
    let table = "line,first,second\nOwls cannot move their eyes,1,2\nCats cannot taste sugar,3,4\n";
    assert!(matches!(read(table), Err(Error::UnclearColumn { columns, .. }) if columns == "line, first, second"));
    for label in ["second", "SECOND", "3"] {
        assert_eq!(
            rows(&read_scored(table, &ColumnChoice { label: Some(label.into()), ..Default::default() }).unwrap())[1].1,
            4.0
        );
    }
    assert!(matches!(
        read_scored(table, &ColumnChoice { text: Some("third".into()), ..Default::default() }),
        Err(Error::NoSuchColumn { .. })
    ));
}

#[test]
fn a_table_without_a_header_loses_no_row() {
    assert_eq!(rows(&read("Owls cannot move their eyes\t1.5\nCats cannot taste sugar\t2\n").unwrap()).len(), 2);
    assert_eq!(texts("タコの心臓は3つある,動物\n富士山は私有地である,地理\nカバの汗は赤い,生物\n").len(), 3);
    assert_eq!(
        texts("Octopuses have three hearts,trivia\nI bought a cheap car,plain\n"),
        ["Octopuses have three hearts", "I bought a cheap car"]
    );
}

fn texts(file: &'static str) -> Vec<String> {
    let mut table = Table::open(Cursor::new(file), &ColumnChoice::default()).unwrap();
    let columns = table.columns(&ColumnChoice::default(), Target::None).unwrap();
    table.rows().unwrap().map(|row| row.unwrap().cell(columns.text).to_owned()).collect()
}

#[test]
fn a_list_of_sentences_keeps_its_commas_and_quotes() {
    for list in [
        "In Japan, cats are lucky\n\"Fine,\" she said\ntext\n",
        "An ant lifts 5,000 times its weight\nEverest is 8,849 m tall\n",
    ] {
        assert_eq!(texts(list), list.lines().collect::<Vec<_>>());
    }
    assert_eq!(
        texts("text\n\"Hello\" is a word, they say\nCats sleep\n"),
        ["\"Hello\" is a word, they say", "Cats sleep"]
    );
    assert_eq!(texts("text\n\"A \"\"quoted\"\",\ncell\"\n"), ["A \"quoted\",\ncell"]);
    assert_eq!(texts("text\thee\n\"Hello\" is a word\t5\n"), ["\"Hello\" is a word"]);
}

#[test]
fn json_lines_has_a_column_for_every_key() {
    let table =
        Table::open(Cursor::new("{\"text\":\"Owls\"}\n{\"text\":\"Cats\",\"note\":7}\n"), &ColumnChoice::default())
            .unwrap();
    assert_eq!((table.names.join(" "), table.sample[1].cell(1)), ("text note".to_owned(), "7"));
}

#[test]
fn shift_jis_after_a_megabyte_of_ascii_is_read() {
    let text = format!("text,hee\n{}{},50\n", "0123456789,50\n".repeat(80_000), JAPANESE[0]);
    assert_eq!(rows(&read(SHIFT_JIS.encode(&text).0).unwrap()).last().unwrap().0, JAPANESE[0]);
}

#[test]
fn one_damaged_byte_costs_one_row_and_is_reported() {
    let mut bytes = table(HEADER, JAPANESE, PLAIN, b',').into_bytes();
    bytes[20] = 0xff;
    let scored = read(bytes).unwrap();
    assert_eq!(rows(&scored), [(JAPANESE[1], 0.725), (JAPANESE[2], 0.625)]);
    assert_eq!((scored.rows.skipped[0].line, &scored.rows.skipped[0].reason), (2, &Error::DamagedText));
}

#[test]
fn commas_in_numbers_are_read_by_their_column_or_refused() {
    let scores = |first: &str, second: &str| {
        read(format!("text;score\nOwls;{first}\nCats;{second}\n")).map(|scored| rows(&scored)[0].1)
    };
    assert_eq!(scores("1,234", "2,5"), Ok(1.234));
    assert_eq!(scores("1,234", "2.5"), Ok(1234.0));
    assert_eq!(scores("1.234", "2,5"), Ok(1234.0));
    assert!(matches!(scores("1,234", "25"), Err(Error::AmbiguousNumber { line: 2, .. })));
}

#[test]
fn what_is_not_a_whole_table_is_refused() {
    assert_eq!(read("text,hee\nfine,1\n\"never closed,2\nswallowed,3\n").err(), Some(Error::UnclosedQuote(3)));
    assert_eq!(read("").err(), Some(Error::EmptyTable));
    assert_eq!(read("text,hee\n").err(), Some(Error::EmptyTable));
    assert_eq!(read(&b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0"[..]).err(), Some(Error::NotATable));
    assert!(matches!(read(&workbook()[..500]), Err(Error::BrokenTable(_))));
}
