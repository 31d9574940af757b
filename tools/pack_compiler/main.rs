//! Builds the shipped packs from the text that `scripts/sources/export.py` writes. `scripts/packs` runs it.
//!
//! Usage: pack-compiler EXPORT_FOLDER scoring|synonyms, or pack-compiler DATA_FOLDER models|deck

mod boundaries;
mod corpus;
mod deck;
mod dictionary;
mod english;
mod japanese;
mod sources;

use std::collections::HashSet;
use std::fs;

use hee::augment::thesaurus::StoredThesaurus;
use hee::learn::Options;
use hee::pack::{self, Kind, Section};
use hee::table::{Table, Target};
use hee::text::Lang;
use hee::text::japanese::Tokenizer;
use hee::words::vector_file::VectorFile;
use hee::words::{build, nearest};
use hee::work::Meter;
use ndarray::{Axis, s};
use sources::{Fallible, Sources, lexicon_list};

/// English words with a vector of their own. The rest, up to `KEYS`, borrow the nearest of these.
const ENGLISH_ROWS: usize = 24_000;
const KEYS: usize = 60_000;
const JAPANESE_KEYS: usize = 50_000;

fn main() -> Fallible<()> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, folder, part] = &arguments[..] else {
        return Err("usage: pack-compiler FOLDER scoring|synonyms|models|deck".into());
    };
    if part == "models" {
        return Lang::ALL
            .into_iter()
            .try_for_each(|lang| save(&format!("{}-model", lang.code()), &model(lang, folder)?));
    }
    if part == "deck" {
        return Ok(fs::write(deck::PATH, deck::with_estimates(folder)?.to_tsv())?);
    }
    let sources = Sources(folder.into());
    let (ja, en) = (sources.vectors(Lang::Ja)?, sources.vectors(Lang::En)?);
    match part.as_str() {
        "scoring" => {
            let (columns, bases) = dictionary::compact(&sources)?;
            let dictionary = Section::of(&columns).seal_tightly();
            let trie = columns.trie()?;
            boundaries::check(&sources, &Tokenizer::new(columns, trie)?)?;
            save("ja-dictionary", &dictionary)?;
            save("ja-vectors", &tightly(Kind::Vectors, &japanese_vectors(&sources, &ja, &bases)?)?)?;
            save("en-vectors", &tightly(Kind::Vectors, &english_vectors(&en))?)
        }
        "synonyms" => {
            save("ja-synonyms", &synonyms(Lang::Ja, &ja, &japanese::thesaurus(&sources, &ja)?)?)?;
            save("en-synonyms", &synonyms(Lang::En, &en, &english::thesaurus(&sources, &en)?)?)
        }
        _ => Err("the part is scoring or synonyms".into()),
    }
}

fn model(lang: Lang, data: &str) -> Fallible<Vec<u8>> {
    let engine = hee::Engine::embedded();
    let mut list = Table::open(fs::File::open(format!("{data}/trivia-{}.csv", lang.code()))?, &Default::default())?;
    let columns = list.columns(&Default::default(), Target::Score)?;
    let (scored, statements) = (engine.read_scored(&mut list, columns)?, corpus::gather(lang, data, &[])?);
    let options = Options { evaluate: false, ..Options::default() };
    let file = engine.learn(&scored, Some(&statements), options, &|_| ())?.model.to_bytes();
    tightly(Kind::Model, &file)
}

fn tightly(kind: Kind, file: &[u8]) -> Fallible<Vec<u8>> {
    Ok(Section::find(kind, file)?.seal_tightly())
}

fn save(name: &str, bytes: &[u8]) -> Fallible<()> {
    println!("{name}: {} bytes", bytes.len());
    Ok(fs::write(format!("static/packs/{name}.bin"), bytes)?)
}

/// Keys are the base forms that the compact dictionary gives, and the katakana and Latin words that it passes through.
fn japanese_vectors(sources: &Sources, file: &VectorFile, bases: &HashSet<String>) -> Fallible<Vec<u8>> {
    let rows = sources::ranks(file);
    let table = sources.table("ja.keys.tsv")?;
    let can_occur =
        |word: &str| bases.contains(word) || word.chars().all(|c| c.is_ascii() || ('ァ'..='ー').contains(&c));
    let keys = table.iter().filter(|key| can_occur(&key[0])).map(|key| (key[0].as_str(), rows[key[1].as_str()]));
    Ok(build::vectors(Lang::Ja, &keys.take(JAPANESE_KEYS).collect::<Vec<_>>(), file.matrix.view()))
}

fn english_vectors(file: &VectorFile) -> Vec<u8> {
    let unit = build::unit_rows(file.matrix.slice(s![..KEYS, ..]));
    let (owned, borrowing) = unit.view().split_at(Axis(0), ENGLISH_ROWS);
    let lenders = nearest::nearest(borrowing, owned, 1, &Meter::new(0, &|_| ()));
    let rows = (0..ENGLISH_ROWS).chain(lenders.into_iter().flatten());
    build::vectors(Lang::En, &file.words.iter().map(String::as_str).zip(rows).collect::<Vec<_>>(), owned)
}

fn synonyms(lang: Lang, file: &VectorFile, thesaurus: &StoredThesaurus) -> Fallible<Vec<u8>> {
    let blocked: HashSet<String> =
        lexicon_list(&format!("{}-blocked.txt", lang.code()))?.concat().into_iter().collect();
    let decent: Vec<usize> = (0..file.words.len()).filter(|&row| !blocked.contains(&file.words[row])).collect();
    let words = decent.iter().map(|&row| file.words[row].clone()).collect();
    let file = VectorFile { words, matrix: file.matrix.select(Axis(0), &decent), skipped: 0 };
    Ok([build::neighbours(&file, &|_| ()), pack::seal(thesaurus)].concat())
}
