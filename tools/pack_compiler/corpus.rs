//! Gathers what the shipped judges learn from. The tests train on it too, for their out-of-fold figures.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

use hee::Lang;
use hee::fit::folds::Origin;
use hee::fit::metrics::mean;
use hee::learn::judge::Statement;
use hee::table::labelled::{Example, Labelled};

/// Encyclopedia prose is fact, but not as people post it, and it reads much like any formal sentence.
const PROSE_SOURCES: [&str; 7] =
    ["jsquad", "wikipedia-leads", "wikipedia-ner", "creak", "strategyqa", "xquad", "fool-me-twice"];
const PROSE_WEIGHT: f32 = 0.3;
/// `data/facts` is the nearest to what people type. Its childish truths look most like facts, so they count most.
const TYPED_WEIGHT: f32 = 2.0;
const CHILDISH_WEIGHT: f32 = 3.0;
/// Many plain rows of `data/statements.csv` are dull facts, which should score low but not as chit-chat.
const PLAIN_STATEMENT_WEIGHT: f32 = 0.2;
/// Taking out all of a source's mean rating would lose that prose is dull; taking out none teaches its style.
const CENTRING: f32 = 0.5;
/// About the mean of all the ratings.
const USUAL_RATING: f32 = 42.0;

pub type Record = BTreeMap<String, String>;

pub fn records(path: impl AsRef<Path>) -> Result<Vec<Record>, Box<dyn Error>> {
    Ok(csv::Reader::from_path(path)?.deserialize().collect::<Result<_, _>>()?)
}

/// `data` is the folder of the human-written sentences, of which the sources `held_out` are left out.
pub fn gather(lang: Lang, data: &str, held_out: &[&str]) -> Result<Labelled<Statement>, Box<dyn Error>> {
    let mut all = model_written(lang)?;
    all.extend(human_written(lang, data, held_out)?);
    let mut examples = Vec::new();
    for (group, (text, label)) in all.into_iter().enumerate() {
        let (text, origin) = (hee::text::normalize(&text)?, Origin { group, augmented: false });
        examples.push(Example { line: group as u64, text, label, origin });
    }
    Ok(Labelled { lang, examples, skipped: Vec::new() })
}

fn model_written(lang: Lang) -> Result<Vec<(String, Statement)>, Box<dyn Error>> {
    let mut all = Vec::new();
    for row in records("data/statements.csv")? {
        let is_fact = row["kind"] == "trivia";
        let weight = if is_fact { 1.0 } else { PLAIN_STATEMENT_WEIGHT };
        all.push((row[lang.code()].clone(), Statement { is_fact, rating: row["rating"].parse().ok(), weight }));
    }
    let mut names: Vec<String> = Vec::new();
    for entry in std::fs::read_dir("data/facts")? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    for name in names.iter().filter(|name| name.starts_with(lang.code())) {
        for row in records(format!("data/facts/{name}"))? {
            let rating: f32 = row["rating"].parse()?;
            let statement = match rating {
                _ if name.contains("everyday") => Statement { is_fact: false, rating: None, weight: TYPED_WEIGHT },
                ..=10.0 => Statement { is_fact: false, rating: Some(rating), weight: CHILDISH_WEIGHT },
                _ => Statement { is_fact: true, rating: Some(rating), weight: TYPED_WEIGHT },
            };
            all.push((row["text"].clone(), statement));
        }
    }
    Ok(all)
}

fn human_written(lang: Lang, data: &str, held_out: &[&str]) -> Result<Vec<(String, Statement)>, Box<dyn Error>> {
    let mut rows = records(format!("{data}/sentences-{}.csv", lang.code()))?;
    rows.retain(|row| !held_out.contains(&row["source"].as_str()));
    let mut ratings: BTreeMap<&str, Vec<f32>> = BTreeMap::new();
    for row in &rows {
        ratings.entry(&row["source"]).or_default().extend(row["rating"].parse::<f32>());
    }
    let shifts: BTreeMap<&str, f32> =
        ratings.iter().map(|(&source, ratings)| (source, CENTRING * (USUAL_RATING - mean(ratings)))).collect();
    let mut all = Vec::new();
    for row in &rows {
        let source = row["source"].as_str();
        let rating = row["rating"].parse().ok().map(|rating: f32| rating + shifts[source]);
        let weight = if PROSE_SOURCES.contains(&source) { PROSE_WEIGHT } else { 1.0 };
        // "Title: A blurb" is a shape that no one types, and that would give the rating away.
        let text =
            if source == "wikipedia-unusual" { row["text"].replacen(": A", " is a", 1) } else { row["text"].clone() };
        all.push((text, Statement { is_fact: row["kind"] == "fact", rating, weight }));
    }
    Ok(all)
}
