//! What a judge learns from, beside the scored trivia.

use crate::error::{Error, Result};
use crate::fit::folds;
use crate::limits;
use crate::table::labelled::Labelled;
use crate::table::{Input, Pick, Row, Table, TableChoice, Target, number};
use crate::text::fold;
use crate::words::Language;

/// On the rating scale, up to this is chit-chat, private news or what every child knows.
const MOST_FOR_PLAIN: f32 = 10.0;

#[derive(Clone, Copy, Debug)]
pub struct Statement {
    pub is_fact: bool,
    /// How surprising it is, from 0 to 100.
    pub rating: Option<f32>,
    /// How much it counts in telling facts from the rest.
    pub weight: f32,
}

/// Reads a table with a `kind` column, a `rating` column or both, and texts under the language's code or a usual name.
pub(crate) fn read(input: impl Input + 'static, language: Language) -> Result<Labelled<Statement>> {
    let code = language.lang().code();
    let mut table = Table::open(input, &TableChoice::default())?;
    let choice = TableChoice { text: table.column_named(code).ok().map(Pick::At), ..TableChoice::default() };
    let columns = table.columns(&choice, Target::None)?;
    let rating = table.column_named("rating").ok();
    let kind = if rating.is_some() { table.column_named("kind").ok() } else { Some(table.column_named("kind")?) };
    let statements = Labelled::read(&mut table, columns, language, |row| statement(row, kind, rating))?;
    let plain = statements.examples.iter().filter(|row| !row.label.is_fact);
    let (found, needed) = (folds::count_groups(plain.map(|row| &row.origin)), limits::FEWEST_LEARNING_TEXTS);
    if found < needed { Err(Error::TooFewPlain { found, needed }) } else { Ok(statements) }
}

fn statement(row: &Row, kind: Option<usize>, rating: Option<usize>) -> Result<Statement> {
    let rating = match rating.map_or("", |column| row.cell(column).trim()) {
        "" => None,
        cell => match number::parse(cell, number::Decimal::Point) {
            Some(rating @ 0.0..=100.0) => Some(rating as f32),
            Some(_) => return Err(Error::ScoreOutOfRange { score: cell.to_owned(), maximum: "100".to_owned() }),
            None => return Err(Error::NotAScore(cell.to_owned())),
        },
    };
    let is_fact = match (fold(kind.map_or("", |column| row.cell(column))).as_str(), rating) {
        ("plain" | "nonsense", _) => false,
        ("trivia" | "fact", _) => true,
        ("", Some(rating)) => rating > MOST_FOR_PLAIN,
        (other, _) => return Err(Error::UnknownKind(other.to_owned())),
    };
    Ok(Statement { is_fact, rating, weight: 1.0 })
}
