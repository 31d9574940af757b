use std::io::Cursor;

use encoding_rs::{SHIFT_JIS, WINDOWS_1252};
use hee::error::{Error, Foreign, Result};
use hee::table::classes::Classes;
use hee::table::scored::Scored;
use hee::table::{Table, TableChoice, Target};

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
    read_scored(bytes, &TableChoice::default())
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
            rows(&read_scored(table, &TableChoice { label: Some(label.into()), ..Default::default() }).unwrap())[1].1,
            4.0
        );
    }
    assert!(matches!(
        read_scored(table, &TableChoice { text: Some("third".into()), ..Default::default() }),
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
    let mut table = Table::open(Cursor::new(file), &TableChoice::default()).unwrap();
    let columns = table.columns(&TableChoice::default(), Target::None).unwrap();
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
        Table::open(Cursor::new("{\"text\":\"Owls\"}\n{\"text\":\"Cats\",\"note\":7}\n"), &TableChoice::default())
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
fn marks_in_numbers_are_read_by_their_column_and_an_odd_cell_decides_nothing() {
    let first_score = |scores: &[&str]| {
        let lines: String = scores.iter().map(|score| format!("Owls;{score}\n")).collect();
        read(format!("text;score\n{lines}")).map(|scored| rows(&scored)[0].1)
    };
    assert_eq!(first_score(&["1,234", "2,5"]), Ok(1.234));
    assert_eq!(first_score(&["1,234", "2.5", "3.5"]), Ok(1234.0));
    assert_eq!(first_score(&["1.234", "2,5", "3,5"]), Ok(1234.0));
    assert_eq!(first_score(&["4.125", "3.250", "1.875", "4.500", "2,5"]), Ok(4.125));
    for unclear in [&["1,234", "25"][..], &["1.234", "2,5"], &["1,234", "2,345", "3,456", "4,567", "2,5"]] {
        assert!(matches!(first_score(unclear), Err(Error::AmbiguousNumber { line: 2, .. })), "{unclear:?}");
    }
}

#[test]
fn what_is_not_a_whole_table_is_refused_by_its_format_or_line() {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("t.csv", zip::write::SimpleFileOptions::default()).unwrap();
    let (archive, workbook) = (archive.finish().unwrap().into_inner(), workbook());
    let cases: [(&[u8], Error); 13] = [
        (b"", Error::EmptyTable),
        (b"text,hee\n", Error::EmptyTable),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0", Error::Unsupported(Foreign::OldOffice)),
        (b"<html><body><table>\n<tr><td>Owls</td></tr>\n</table>", Error::Unsupported(Foreign::Markup)),
        (b"__label__bird Owls hoot\n__label__cat Cats purr\n", Error::Unsupported(Foreign::FastText)),
        (b"| text | hee |\n|---|---|\n| Owls | 5 |\n", Error::Unsupported(Foreign::Markdown)),
        (b"{\"data\": [{\"text\": \"Owls hoot\"}]}", Error::Unsupported(Foreign::NestedJson)),
        (b"{\"text\": \"Owls\"}\n{'text': 'Cats'}\n", Error::BrokenJson(2)),
        (b"[\n{\"text\": \"Owls\"},\n{\"text\": \"Ca", Error::BrokenJson(3)),
        (&archive, Error::Unsupported(Foreign::Archive)),
        (&workbook[..500], Error::DamagedWorkbook),
        (b"text,hee\nOwls cannot move their eyes,1\nCats purr\0,2\n", Error::NulByte(3)),
        (b"Owls hoot\t1\nCats purr\t2\t3\nDogs bark\t1\t2\t3\nBees hum\nAnts dig\t1\t2\t3\t4\n", Error::UnevenRows(1)),
    ];
    for (bytes, error) in cases {
        assert_eq!(read(bytes).err(), Some(error));
    }
}

#[test]
fn a_stray_quote_costs_no_row_or_is_named_by_its_line() {
    assert_eq!(texts("text,hee\nfine,1\n\"never closed,2\nkept,3\n"), ["fine", "\"never closed", "kept"]);
    assert_eq!(texts("text\thee\nfine\t1\n\"open\t2\nThe \"big\" one\t3\n"), ["fine", "\"open", "The \"big\" one"]);
    assert_eq!(texts("text,hee\n\"Tasty\" is the word,2\nfine,1\n"), ["\"Tasty\" is the word", "fine"]);
    assert_eq!(texts("text,hee\n\"Open,2\nfine,1\nIt is 12\",3\n"), ["\"Open", "fine", "It is 12\""]);
    assert_eq!(texts("hee, text\n1, \"Owls, oddly\" \n2, \"Cats\"\n"), ["Owls, oddly", "Cats"]);
    assert_eq!(
        texts("\"Owls, oddly\"\n\"Cats purr\nall day\"\nDogs bark at night\n"),
        ["Owls, oddly", "Cats purr\nall day", "Dogs bark at night"]
    );
    let mixed = "text,hee\n\"Owls, oddly\",1\r\n\r\n\"Open,2\nfine,3\nThe \"big\" one,4\n";
    assert_eq!(read(mixed).err(), Some(Error::StrayQuote(4)));
    assert_eq!(read("\"text\",\"hee\"\n\"She said \"hi\" twice\",\"5\"\n").err(), Some(Error::StrayQuote(2)));
}

fn header_line(file: &str, has_header: Option<bool>) -> Result<Option<u64>> {
    let choice = TableChoice { has_header, ..TableChoice::default() };
    Table::open(Cursor::new(file.to_owned()), &choice).map(|table| table.reading.header_line)
}

#[test]
fn a_header_is_told_from_data_or_asked_about_and_can_be_overruled() {
    let named = "Honey never spoils,Ann\nOwls cannot move their eyes at all,Bo\nCats cannot taste sugar in any food,Cy\nA day on Venus outlasts its year,Di\n";
    let cases = [
        (named, None),
        ("No.,コメント,満足度\n1,料理がおいしかった,5\n2,店が狭かった,2\n", Some(1)),
        ("Fact\nHoney never spoils\nOwls cannot move their eyes\n", Some(1)),
        ("Oddities\nHoney never spoils\nOwls cannot move their eyes\nCats cannot taste sugar\n", Some(1)),
        ("ご意見をお書きください。,何点ですか。\n料理がおいしかった,5\n店が狭かった,2\n", Some(1)),
        (
            "Our survey\nExported,2024-03-01\n\nsaid,when,mark,by\nOwls hoot at night,May,5,A\nCats purr all day,June,2,B\nDogs bark at cars,July,2,C\n",
            Some(4),
        ),
        ("sep=|\r\ntext|score\r\nOwls, oddly|1\r\n", Some(2)),
    ];
    for (file, line) in cases {
        assert_eq!(header_line(file, None), Ok(line), "{file}");
    }
    let unclear = "animal,sound\nowl,hoot\ncat,purr\n";
    assert_eq!(header_line(unclear, None), Err(Error::UnclearHeader(1)));
    assert_eq!([true, false].map(|has| header_line(unclear, Some(has))), [Ok(Some(1)), Ok(None)]);
    assert_eq!(header_line(named, Some(true)), Ok(Some(1)));
}

#[test]
fn json_is_read_as_programs_write_it() {
    let files = [
        "[\n  {\n    \"text\": \"Owls\"\n  },\n  {\"text\": \"Cats\", \"score\": NaN}\n]",
        "\n{\"text\": \"Owls\", \"score\": NaN}\n\n{\"text\": \"Cats\", \"score\": -Infinity}",
        "{\n \"text\": \"Owls\"\n}\n{\n \"text\": \"Cats\"\n}\n",
        "[\"Owls\", \"Cats\"]",
    ];
    for file in files {
        assert_eq!(texts(file), ["Owls", "Cats"]);
    }
    assert_eq!(texts("{\"text\": \"NaN is \\\"NaN\\\"\", \"score\": NaN}"), ["NaN is \"NaN\""]);
    assert_eq!(texts("[Note] Owls hoot\n{Cats} purr at night\n").len(), 2);
}

#[test]
fn json_behind_a_comment_or_a_fence_is_not_read_as_a_list() {
    let files = [
        "// exported on Monday\n{\"text\": \"Owls\"}\n{\"text\": \"Cats\"}\n",
        "```json\n[\n  {\"text\": \"Owls\"},\n  {\"text\": \"Cats\"},\n  {\"text\": \"Bats\"}\n]\n```\n",
    ];
    for file in files {
        assert!(matches!(Table::open(Cursor::new(file), &TableChoice::default()), Err(Error::BrokenJson(1))));
    }
}

#[test]
fn columns_are_found_without_needless_questions_or_the_real_cause_is_named() {
    let score = |file: &str| read(file).map(|scored| rows(&scored)[1].1);
    assert_eq!(score(",said,mark\n0,Owls hoot at night,4\n1,Cats purr all day,2\n"), Ok(2.0));
    assert_eq!(score("Post,Likes,Year\nOwls hoot at night,4,2020\nCats purr all day,90,2021\n"), Ok(90.0));
    assert!(matches!(score("id,date,score,label\n1,2024-03-01,4,spam\n"), Err(Error::NoTextColumn { .. })));
    assert_eq!(score("id,text,score\n1,,4\n2,,5\n"), Err(Error::EmptyColumn("text".into())));
    let twins = "text,score,score\nOwls,1,4\nCats,2,5\n";
    assert_eq!(score(twins), Err(Error::TwinColumns { name: "score".into(), first: 2, second: 3 }));
    assert_eq!(
        rows(&read_scored(twins, &TableChoice { label: Some("3".into()), ..Default::default() }).unwrap())[1].1,
        5.0
    );
}

#[test]
fn a_class_is_one_class_however_it_is_spelled() {
    for file in ["text,label\nOwls,Spam\nCats,spam \nDogs,ham\n", "text,label\nOwls,1.0\nCats,1\nDogs,1.5\n"] {
        let mut table = Table::open(Cursor::new(file), &TableChoice::default()).unwrap();
        let columns = table.columns(&TableChoice::default(), Target::Class).unwrap();
        let classes = Classes::count(&mut table, columns).unwrap().all;
        assert_eq!(classes.iter().map(|class| class.rows).collect::<Vec<_>>(), [2, 1]);
    }
}
