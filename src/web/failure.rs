//! Why something in the page did not work.

use crate::{Error, Lang};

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
    /// With the HTTP status.
    Download(u16),
    Offline(Need),
    DamagedDownload,
    WorkerStopped,
    /// A job brought its worker down, which only running out of memory is known to do.
    OutOfMemory,
    Updated,
    Storage,
    Cancelled,
}

/// What a download is for, as the visitor would put it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    Scoring(Option<Lang>),
    Synonyms(Lang),
    Tools,
    Game,
    List,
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
