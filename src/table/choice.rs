//! What the user says about a file, and what Hee then made of it.

use serde::{Deserialize, Serialize};

/// Each field overrules what Hee would find by itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableChoice {
    pub text: Option<Pick>,
    pub label: Option<Pick>,
    pub maximum: Option<Pick>,
    /// Rows with the same value there share a fold.
    pub group: Option<Pick>,
    pub encoding: Option<String>,
    pub separator: Option<Separator>,
    /// By name, or by number from 1.
    pub sheet: Option<String>,
    pub has_header: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pick {
    /// A header's name or else a number from 1, as a user types it.
    Named(String),
    /// From 0.
    At(usize),
    NoColumn,
}

impl From<&str> for Pick {
    fn from(name: &str) -> Self {
        if name.is_empty() { Self::NoColumn } else { Self::Named(name.to_owned()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Separator {
    Comma,
    Semicolon,
    Tab,
    Pipe,
    /// One text a line
    None,
}

impl Separator {
    pub const ALL: [Self; 5] = [Self::Comma, Self::Semicolon, Self::Tab, Self::Pipe, Self::None];

    pub(super) fn byte(self) -> u8 {
        match self {
            Self::Comma => b',',
            Self::Semicolon => b';',
            Self::Tab => b'\t',
            Self::Pipe => b'|',
            // No UTF-8 text holds this byte.
            Self::None => 0xff,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Container {
    Delimited(Separator),
    JsonLines,
    Json,
    /// The sheet that was read, and the visible ones with any cells.
    Workbook {
        sheet: String,
        sheets: Vec<String>,
    },
}

/// How a file was read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub container: Container,
    /// 0 where the names are JSON's keys.
    pub header_line: Option<u64>,
    /// Titles and notes above the header, which are left out.
    pub rows_above: usize,
    pub rows: usize,
}
