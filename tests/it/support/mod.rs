pub mod browser;
pub mod cli;
pub mod server;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use hee::augment::Augmenter;
use hee::score::Scorer;
use hee::table::scored::Scored;
use hee::table::{Table, TableChoice, Target};
use hee::text::Lang;
use hee::words::Lexicon;

pub use cli::{Folder, hee};

pub fn data(name: &str) -> String {
    format!("{}/{name}", std::env::var("HEE_DATA").unwrap_or_else(|_| "../shared/data".to_owned()))
}

pub fn column(path: impl AsRef<Path>, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_path(path).unwrap();
    let at = reader.headers().unwrap().iter().position(|header| header == name).unwrap();
    reader.records().map(|row| row.unwrap()[at].to_owned()).collect()
}

pub fn csv_of<Cell: AsRef<[u8]>>(header: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header).unwrap();
    rows.into_iter().for_each(|row| writer.write_record(row).unwrap());
    writer.into_inner().unwrap()
}

/// The first rows of the starter set, as `text,hee`.
pub fn starter(lang: Lang, rows: usize) -> Vec<u8> {
    let pairs = column("data/starter.csv", lang.code()).into_iter().zip(column("data/starter.csv", "hee"));
    csv_of(&["text", "hee"], pairs.take(rows).map(|(text, hee)| vec![text, hee]))
}

/// Held-out statements as `id,text,label`: 200 plain and 25 trivia.
pub fn imbalanced(lang: Lang) -> Vec<u8> {
    let rows: Vec<_> = column("tests/data/heldout.csv", lang.code())
        .into_iter()
        .zip(column("tests/data/heldout.csv", "kind"))
        .collect();
    let some = |kind: &'static str, count| rows.iter().filter(move |row| row.1 == kind).take(count);
    let numbered = some("plain", 200).chain(some("trivia", 25)).enumerate();
    csv_of(
        &["id", "text", "label"],
        numbered.map(|(id, (text, kind))| vec![id.to_string(), text.clone(), kind.clone()]),
    )
}

/// The pinned download, rebuilt from the list as Python's `repr` wrote it.
pub fn pinned_list() -> Vec<u8> {
    let repr = |text: &str| {
        let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
        let escaped = text.replace('\\', "\\\\").replace(quote, &format!("\\{quote}"));
        format!(
            "{quote}{}{quote}",
            escaped.replace('\u{3000}', "\\u3000").replace('\u{a0}', "\\xa0").replace('\n', "\\n")
        )
    };
    let row = |row: csv::StringRecord| {
        format!("{{'id': '{}', 'content': {}, 'hee': {}, 'man_hee': {}}}", &row[0], repr(&row[1]), &row[2], &row[3])
    };
    let rows: Vec<String> = csv::Reader::from_path(data("trivia-ja.csv"))
        .unwrap()
        .into_records()
        .map(|cells| row(cells.unwrap()))
        .collect();
    format!("trivias_list = [{}]", rows.join(", ")).into_bytes()
}

pub fn pack_path(lang: Lang, part: &str) -> PathBuf {
    format!("static/packs/{}-{part}.bin", lang.code()).into()
}

pub fn pack(lang: Lang, part: &str) -> Vec<u8> {
    fs::read(pack_path(lang, part)).unwrap()
}

pub fn engine() -> &'static hee::Engine {
    static ENGINE: OnceLock<hee::Engine> = OnceLock::new();
    ENGINE.get_or_init(hee::Engine::embedded)
}

pub fn lexicon(lang: Lang) -> &'static Lexicon {
    engine().lexicon(lang).unwrap()
}

pub fn scorer(lang: Lang) -> Scorer<'static> {
    engine().scorer(lang).unwrap()
}

pub fn augmenter(lang: Lang) -> Augmenter<'static> {
    engine().augmenter(lang).unwrap()
}

pub fn read_scored(bytes: impl Into<Vec<u8>>, choice: &TableChoice) -> hee::Result<Scored> {
    let mut table = Table::open(std::io::Cursor::new(bytes.into()), choice)?;
    let columns = table.columns(choice, Target::Score)?;
    engine().read_scored(&mut table, columns)
}

pub fn json_lines(path: impl AsRef<Path>) -> Vec<serde_json::Value> {
    fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Unlike `Iterator::all`, this does not pass on nothing.
#[track_caller]
pub fn assert_each<T: std::fmt::Debug>(items: impl IntoIterator<Item = T>, holds: impl Fn(&T) -> bool) {
    let checked = items.into_iter().inspect(|item| assert!(holds(item), "{item:?}")).count();
    assert!(checked > 0, "there was nothing to check");
}

/// A JSON field that must be a number.
#[track_caller]
pub fn number(value: &serde_json::Value) -> f64 {
    value.as_f64().unwrap()
}

/// The share of `items` for which `holds` does.
pub fn share<T>(items: &[T], holds: impl Fn(&T) -> bool) -> f32 {
    assert!(!items.is_empty());
    items.iter().filter(|item| holds(item)).count() as f32 / items.len() as f32
}
