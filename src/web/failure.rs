//! Why something in the page did not work.

use crate::Error;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    Core(Error),
    InFile {
        name: String,
        cause: Error,
    },
    /// The browser would not hand over the file of this name.
    UnreadableFile(String),
    DamagedLink,
    /// With the HTTP status, if the host answered at all.
    Download(Option<u16>),
    DamagedDownload,
    WorkerStopped,
    Updated,
    Storage,
    Cancelled,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Core(error)
    }
}

impl Failure {
    /// Names the file, if the fault lies in it.
    pub fn in_file(self, name: &str) -> Self {
        match self {
            Self::Core(cause) => Self::InFile { name: name.to_owned(), cause },
            other => other,
        }
    }
}
