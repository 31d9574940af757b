use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// Sorted words, each stored as what it adds to the one before. That halves their compressed size.
#[derive(Clone, Serialize, Deserialize)]
pub struct WordList {
    #[serde(with = "serde_bytes")]
    shared_bytes: Vec<u8>,
    /// One line a word.
    additions: String,
}

impl WordList {
    /// The words must hold no line break.
    pub fn new<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let mut list = Self { shared_bytes: Vec::new(), additions: String::new() };
        let mut previous = "";
        for word in words {
            let same = word.bytes().zip(previous.bytes()).take(u8::MAX.into()).take_while(|(a, b)| a == b).count();
            let shared = word.floor_char_boundary(same);
            list.shared_bytes.push(shared as u8);
            list.additions.extend([&word[shared..], "\n"]);
            previous = word;
        }
        list
    }

    /// # Errors
    /// If the list is inconsistent or does not hold `expected` words.
    pub fn expand(&self, expected: usize) -> Result<Vec<String>> {
        let mut words: Vec<String> = Vec::with_capacity(expected);
        for (&shared, addition) in self.shared_bytes.iter().zip(self.additions.split_terminator('\n')) {
            let prefix = words.last().map_or("", String::as_str).get(..shared.into()).ok_or(Error::DamagedPack)?;
            words.push([prefix, addition].concat());
        }
        if words.len() == expected { Ok(words) } else { Err(Error::DamagedPack) }
    }
}
