//! Why a command failed.

use std::path::{Path, PathBuf};

use crate::error::{ColumnRole, Error, Foreign};

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}{hint}", hint = hint(.0))]
    Core(#[from] Error),
    #[error("{}: {cause}{}", .path.display(), hint(.cause))]
    InFile { path: PathBuf, cause: Error },
    #[error("{option} must be {expected}")]
    BadArgument { option: &'static str, expected: &'static str },
    #[error("no text could be scored{}", .first_reason.as_ref().map(|why| format!(": {why}{}", hint(why))).unwrap_or_default())]
    NothingScored { first_reason: Option<Error> },
    #[error("the download failed: {0}")]
    Download(String),
}

/// Names the file in any error of the work, unless that lies with the output.
pub fn about<T>(path: &Path, work: impl FnOnce() -> crate::Result<T>) -> Result<T> {
    work().map_err(|cause| match cause {
        Error::Write(_) => Failure::Core(cause),
        cause => Failure::InFile { path: path.to_owned(), cause },
    })
}

/// The option that would settle an error.
fn hint(error: &Error) -> &'static str {
    match error {
        Error::UnclearColumn { role: ColumnRole::Text, .. } => " (use --text-column)",
        Error::UnclearColumn { role: ColumnRole::Label, .. } => " (use --label-column)",
        Error::OtherWords => " (give the same --words as in training)",
        Error::TwinColumns { .. } | Error::EmptyColumn(_) => " (use --text-column or --label-column)",
        Error::NoTextColumn { .. } => " (use --text-column)",
        Error::UnclearHeader(_) => " (use --header yes or --header no)",
        Error::UnevenRows(_) => " (use --separator; none reads it as a list)",
        Error::DamagedText | Error::NulByte(_) | Error::Unsupported(Foreign::Binary) => " (use --encoding)",
        _ => "",
    }
}
