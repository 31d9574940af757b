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
    #[error("{found} different usable texts, or groups of them, are too few: at least {needed} are needed")]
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
    #[error("this browser computes wrongly, as iOS 16 can; update the device")]
    WrongArithmetic,
    #[error("the model was trained with another dictionary or other word vectors")]
    OtherWords,
    #[error("this is fastText's own .bin format; use the .vec file published beside it")]
    FastTextBinary,
    #[error("no word vectors found; expected GloVe text, fastText .vec or word2vec, uncompressed")]
    NoVectors,
    #[error("the file is cut off: it holds {found} of the {declared} words that its first line declares")]
    CutOffVectors { found: usize, declared: usize },

    #[error("the table has no rows")]
    EmptyTable,
    #[error("this is {0}, which Hee does not read; save the table as CSV, TSV, JSON Lines or .xlsx")]
    Unsupported(Foreign),
    #[error("the workbook is cut off or damaged")]
    DamagedWorkbook,
    #[error("a sheet was named, but this is no workbook")]
    NotAWorkbook,
    #[error("no sheet is named {name:?}; the sheets are: {sheets}")]
    NoSuchSheet { name: String, sheets: String },
    #[error("line {0} is not valid JSON, or holds no JSON object")]
    BrokenJson(u64),
    #[error(
        "the quote opened on line {0} does not close at the end of its cell; quote the whole cell, and double the quotes inside it"
    )]
    StrayQuote(u64),
    #[error("line {0} holds a NUL byte, so the file is damaged or in another encoding")]
    NulByte(u64),
    #[error("this is neither a plain list nor an even table: line {0} has another number of cells than most")]
    UnevenRows(u64),
    #[error("cannot tell whether line {0} is a header or data")]
    UnclearHeader(u64),
    #[error("unknown encoding {0:?}; try utf-8, shift_jis, utf-16le or windows-1252")]
    UnknownEncoding(String),
    #[error("no column is named {name:?}; the columns are: {columns}")]
    NoSuchColumn { name: String, columns: String },
    #[error("cannot tell which column holds the {role}; choose one of: {columns}")]
    UnclearColumn { role: ColumnRole, columns: String },
    #[error("columns {first} and {second} are both named {name:?}; choose one by its number")]
    TwinColumns { name: String, first: usize, second: usize },
    #[error("no column holds texts; the columns are: {columns}")]
    NoTextColumn { columns: String },
    #[error("no column holds scores or labels; the columns are: {columns}")]
    NoLabelColumn { columns: String },
    #[error("the column {0:?} is empty")]
    EmptyColumn(String),
    #[error("the row is a total or average of the others")]
    TotalRow,
    #[error("the cell is a formula whose result was not saved; open the workbook in a spreadsheet and save it again")]
    Uncalculated,
    #[error("the row has more cells than the header; put quotes around text that holds the separator")]
    ExtraCells,
    #[error("the score {0:?} is not a number")]
    NotAScore(String),
    #[error("the maximum {0:?} is not a number above 0")]
    NotAMaximum(String),
    #[error("the score {score} is outside 0 to {maximum}")]
    ScoreOutOfRange { score: String, maximum: String },
    #[error("line {line}: the mark in {cell:?} may mark decimals or thousands; write the scores without it")]
    AmbiguousNumber { line: u64, cell: String },
    #[error("every row has the same score, so there is nothing to learn")]
    ConstantScores,
    #[error("the score {0} lies far outside all the others")]
    StrayScore(String),
    #[error("every row has the same class, so there is nothing to learn")]
    OneClass,
    #[error("nearly every row has a class of its own, so this column holds no classes")]
    NoSharedClass,
    #[error("the original recipe, and a judge from plain statements, are for scores and not classes")]
    NotForClasses,
    #[error("the model gives a class, not a score")]
    IsClassifier,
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

/// A kind of file that is no table for Hee.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Foreign {
    #[error("an old .xls workbook or one with a password")]
    OldOffice,
    #[error("an OpenDocument (.ods), .xlsb or Numbers spreadsheet")]
    OtherSpreadsheet,
    #[error("a Word or RTF document")]
    Document,
    #[error("a PDF")]
    Pdf,
    #[error("a ZIP, gzip or 7z archive")]
    Archive,
    #[error("a Parquet or SQLite file")]
    Database,
    #[error("HTML or XML")]
    Markup,
    #[error("a Markdown table")]
    Markdown,
    #[error("fastText's __label__ format")]
    FastText,
    #[error("nested JSON, with no list of objects at its top")]
    NestedJson,
    #[error("a binary file, or UTF-16 without a byte-order mark")]
    Binary,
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
    #[error("rows for an .xlsx file")]
    SheetRows,
    #[error("characters in one cell of an .xlsx file")]
    CellChars,
    #[error("rows to learn from")]
    Rows,
    #[error("classes to learn")]
    LearnedClasses,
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
