use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Vectors;
use crate::error::Result;
use crate::pack::{self, Checksum, Kind};
use crate::text::{Lang, Token, english, foreign, japanese};

/// Words within the 12,000 or so most frequent count as everyday English.
const COMMON_RARITY: f32 = 13.5;

/// What a model records of the dictionary and vectors that it was trained with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LexiconId {
    pub lang: Lang,
    dictionary: Option<Checksum>,
    vectors: Checksum,
}

/// All that reading one language takes: its tokeniser and its vectors.
pub struct Lexicon {
    pub id: LexiconId,
    pub vectors: Vectors,
    japanese: Option<Arc<japanese::Tokenizer>>,
}

/// A tokeniser and the checksum of its pack. It takes a while to build, so it is made apart from the vectors.
#[derive(Clone)]
pub struct Dictionary(Arc<japanese::Tokenizer>, Checksum);

impl Dictionary {
    /// # Errors
    /// If the file holds no sound dictionary.
    pub fn open(file: &[u8]) -> Result<Self> {
        let (columns, checksum) = pack::open(Kind::Dictionary, file)?;
        Ok(Self(Arc::new(japanese::Tokenizer::new(columns)?), checksum))
    }
}

impl Lexicon {
    /// Japanese vectors need the `dictionary`; English ones take `None`.
    pub fn new(vectors: Vectors, dictionary: Option<Dictionary>) -> Self {
        let (japanese, dictionary) = dictionary.map(|Dictionary(tokenizer, checksum)| (tokenizer, checksum)).unzip();
        Self { id: LexiconId { lang: vectors.lang, dictionary, vectors: vectors.checksum }, vectors, japanese }
    }

    pub fn lang(&self) -> Lang {
        self.id.lang
    }

    pub fn tokenize<'a>(&self, text: &'a str) -> Vec<Token<'a>> {
        match &self.japanese {
            Some(tokenizer) => tokenizer.tokenize(text),
            None => english::tokenize(text),
        }
    }

    /// Whether a text that passed for English by its script is in some other language.
    pub fn is_foreign(&self, text: &str, tokens: &[Token]) -> bool {
        let is_common = |word: &str| self.vectors.get(word).is_some_and(|word| word.rarity <= COMMON_RARITY);
        self.lang() == Lang::En && foreign::is_foreign(text, tokens, is_common)
    }
}
