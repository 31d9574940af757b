//! Everything that can go wrong, as data, so that a worker can send it and the page can translate it.

use serde::{Deserialize, Serialize};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Error {
    #[error("the text is empty")]
    EmptyText,
    #[error("the text is not in Japanese or English, the two languages that Hee knows")]
    UnknownLanguage,
    #[error("the text is not in {0}, the language in use")]
    OtherLanguage(String),
    #[error("no text could be scored")]
    NothingScored,
    #[error("the text holds bytes that are not valid in its encoding")]
    DamagedText,
    #[error("too many {what}: the limit is {most}")]
    TooMany { what: Quantity, most: u64 },
    #[error("{found} different usable texts are too few: at least {needed} are needed")]
    TooFewTexts { found: usize, needed: usize },
    #[error("only {found} different usable texts are outside the class: at least {needed} are needed")]
    TooFewOthers { found: usize, needed: usize },

    #[error("this is not a Hee pack or model")]
    NotAPack,
    #[error("the pack or model is cut off or altered")]
    DamagedPack,
    #[error("this file holds no {0}")]
    MissingSection(String),
    #[error("format version {0} is not one that this Hee reads; update Hee")]
    UnknownVersion(u16),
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
    #[error("{name} must be {expected}")]
    BadOption { name: String, expected: String },

    #[error("the downloaded list differs from the pinned copy")]
    ListAltered,
    #[error("the page has no sortable table of trivia and scores")]
    NoTriviaTable,
    #[error("the link is damaged")]
    DamagedLink,
    #[error("the download failed: {0}")]
    Download(String),
    #[error("a downloaded file is missing, cut off or altered")]
    DamagedDownload,
    #[error("a part of Hee stopped or could not be loaded")]
    WorkerStopped,
    #[error("Hee has been updated since this page was opened")]
    Updated,
    #[error("the browser's storage is full or blocked")]
    Storage,
    #[error("cancelled")]
    Cancelled,
    #[error("{0}")]
    Io(String),
    #[error("{file}: {cause}")]
    InFile { file: String, cause: Box<Error> },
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
    pub fn bad_option(name: &str, expected: impl ToString) -> Self {
        Self::BadOption { name: name.to_owned(), expected: expected.to_string() }
    }

    pub fn in_file(self, file: impl ToString) -> Self {
        Self::InFile { file: file.to_string(), cause: Box::new(self) }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error.to_string())
    }
}

impl From<csv::Error> for Error {
    fn from(error: csv::Error) -> Self {
        Self::Io(error.to_string())
    }
}
