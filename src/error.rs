//! Everything that can go wrong in the core, as data, so that a worker can send it and the page can translate it.

use serde::{Deserialize, Serialize};

use crate::catalog::{Kind, Pack};
use crate::lang::Lang;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Error {
    #[error("the text is empty")]
    EmptyText,
    #[error("the text is not in Japanese or English, the two languages that Hee knows")]
    UnknownLanguage,
    #[error("the text is not in {0}, the language in use")]
    OtherLanguage(Lang),
    #[error("{asked} was asked for, but the model or word vectors are for {own}")]
    LanguageConflict { asked: Lang, own: Lang },
    #[error("no row is in Japanese or English, the two languages that Hee knows")]
    NoKnownLanguage,
    #[error("the text holds bytes that are not valid in its encoding")]
    DamagedText,
    #[error("too many {what}: the limit is {most}")]
    TooMany { what: Quantity, most: u64 },
    #[error("{found} different usable texts are too few: at least {needed} are needed")]
    TooFewTexts { found: usize, needed: usize },
    #[error("only {found} different usable texts are in the class: at least {needed} are needed")]
    TooFewInClass { found: usize, needed: usize },
    #[error("only {found} different usable texts are outside the class: at least {needed} are needed")]
    TooFewOthers { found: usize, needed: usize },

    #[error("only {found} different plain statements are usable: at least {needed} are needed")]
    TooFewPlain { found: usize, needed: usize },

    #[error("these packs are needed first: {0:?}")]
    MissingPacks(Vec<Pack>),
    #[error("this is not a Hee pack or model")]
    NotAPack,
    #[error("the pack or model is cut off or altered")]
    DamagedPack,
    #[error("this file holds no {0}")]
    MissingSection(Kind),
    #[error("format version {0} is not one that this Hee reads; update Hee")]
    UnknownVersion(u16),
    #[error("the model reads texts by feature version {0}, which this Hee lacks; update Hee")]
    UnknownFeatures(u16),
    #[error("the model holds numbers too large to give a score")]
    ScoreOverflow,
    #[error("the model was trained with another dictionary or other word vectors")]
    OtherWords,
    #[error("this is fastText's own .bin format; use the .vec file published beside it")]
    FastTextBinary,
    #[error("no word vectors found; expected GloVe text, fastText .vec or word2vec, uncompressed")]
    NoVectors,

    #[error("the table has no rows")]
    EmptyTable,
    #[error("this is not a CSV, TSV, JSON Lines or .xlsx table; save it as one of those")]
    NotATable,
    #[error("the table cannot be read: {0}")]
    BrokenTable(String),
    #[error("the quote opened on line {0} is never closed")]
    UnclosedQuote(u64),
    #[error("unknown encoding {0:?}; try utf-8, shift_jis, utf-16le or windows-1252")]
    UnknownEncoding(String),
    #[error("no column is named {name:?}; the columns are: {columns}")]
    NoSuchColumn { name: String, columns: String },
    #[error("cannot tell which column holds the {role}; choose one of: {columns}")]
    UnclearColumn { role: ColumnRole, columns: String },
    #[error("the row has more cells than the header; put quotes around text that holds the separator")]
    ExtraCells,
    #[error("the score {0:?} is not a number")]
    NotAScore(String),
    #[error("the maximum {0:?} is not a number above 0")]
    NotAMaximum(String),
    #[error("the score {score} is outside 0 to {maximum}")]
    ScoreOutOfRange { score: String, maximum: String },
    #[error("line {line}: the comma in {cell:?} may mark decimals or thousands; write the scores without it")]
    AmbiguousNumber { line: u64, cell: String },
    #[error("every row has the same score, so there is nothing to learn")]
    ConstantScores,
    #[error("no row is usable; on line {line}, {reason}")]
    NoUsableRow { line: u64, reason: Box<Error> },
    #[error("the label is empty")]
    EmptyLabel,
    #[error("no row has the class {name:?}; the classes include: {classes}")]
    NoSuchClass { name: String, classes: String },
    #[error("the kind {0:?} is neither plain nor trivia")]
    UnknownKind(String),
    #[error("{setting} must be {least} to {most}")]
    OutOfRange { setting: Setting, least: f64, most: f64 },
    #[error("a ratio needs a class to grow")]
    RatioWithoutClass,
    #[error("weights go with every class augmented, or none")]
    WeightsWithGrownClass,

    #[error("the downloaded list differs from the pinned copy")]
    ListAltered,
    #[error("the page has no sortable table of trivia and scores")]
    NoTriviaTable,
    #[error("the copy of the list is not the table that Hee wrote")]
    DamagedList,
    #[error("the row has too few cells")]
    MissingCells,
    #[error("{0}")]
    Read(String),
    #[error("{0}")]
    Write(String),
}

/// An option that has bounds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Setting {
    #[error("trials")]
    Trials,
    #[error("variants per row")]
    VariantsPerRow,
    #[error("keep")]
    Keep,
    #[error("ratio")]
    Ratio,
}

/// What a limit counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Quantity {
    #[error("characters in one text")]
    TextChars,
    #[error("bytes in one row")]
    RowBytes,
    #[error("columns")]
    Columns,
    #[error("bytes in the file")]
    FileBytes,
    #[error("bytes in the unpacked workbook")]
    WorkbookBytes,
    #[error("cells in the sheet")]
    Cells,
    #[error("rows to learn from")]
    Rows,
    #[error("different labels")]
    Classes,
    #[error("new texts")]
    Variants,
    #[error("dimensions")]
    Dimensions,
}

impl Quantity {
    /// # Errors
    /// If `found` is above `most`.
    pub fn at_most<N: TryInto<u64>>(self, found: N, most: N) -> Result<()> {
        let [found, most] = [found, most].map(|n| n.try_into().unwrap_or(u64::MAX));
        if found > most { Err(Error::TooMany { what: self, most }) } else { Ok(()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum ColumnRole {
    #[error("texts")]
    Text,
    #[error("scores or labels")]
    Label,
}

impl Error {
    pub fn read(cause: impl ToString) -> Self {
        Self::Read(cause.to_string())
    }

    pub fn write(cause: impl ToString) -> Self {
        Self::Write(cause.to_string())
    }
}

/// Readers use `?`; writers name their side with [`Error::write`].
impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::read(error)
    }
}
