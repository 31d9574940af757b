//! Fills in Hee's own estimates in the deck of the daily game. The tests check them with this too.

use std::error::Error;

use hee::fit::folds;
use hee::learn::Options;
use hee::show::aired;
use hee::show::daily::Deck;
use hee::table::{Table, Target};
use hee::{Engine, Lang};

pub const PATH: &str = "static/app/deck.tsv";

/// Each estimate is of the sentence that aired, by a model trained on the other four fifths of the list.
pub fn with_estimates(data: &str) -> Result<Deck, Box<dyn Error>> {
    let (engine, mut deck) = (Engine::embedded(), Deck::parse(&std::fs::read_to_string(PATH)?)?);
    let csv = std::fs::read(format!("{data}/trivia-ja.csv"))?;
    let list = aired::read(&csv)?;
    let mut table = Table::open(std::io::Cursor::new(csv), &Default::default())?;
    let columns = table.columns(&Default::default(), Target::Score)?;
    let all = engine.read_scored(&mut table, columns)?;
    if all.rows.examples.len() != list.len() {
        return Err("a row of the list was skipped".into());
    }
    for fold in folds::split(&all.rows.origins(), 0) {
        let mut train = all.clone();
        train.rows.examples = fold.train.iter().map(|&row| all.rows.examples[row].clone()).collect();
        let learned = engine.learn(&train, None, Options { evaluate: false, ..Options::default() }, &|_| ())?;
        let engine = engine.clone().with_model(learned.model);
        for aired in fold.test.iter().map(|&row| &list[row]) {
            if let Some(fact) = deck.0.iter_mut().find(|fact| fact.id == aired.id && u32::from(fact.hee) == aired.hee) {
                fact.estimate = engine.scorer(Lang::Ja)?.score(&aired.text)?.estimate as f32;
            }
        }
    }
    Ok(deck)
}
