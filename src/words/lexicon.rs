//! All that reading one language takes: its tokeniser and its vectors.

use std::sync::Arc;

use super::Vectors;
use crate::error::{Error, Result};
use crate::pack::{self, Identity, Kind, Names, Section, Stored};
use crate::text::japanese::{DictionaryColumns, Tokenizer, Trie};
use crate::text::{Lang, Token, english, foreign};

/// Words within the 30,000 or so most frequent count as English. Further down, other languages' words abound.
const COMMON_RARITY: f32 = 14.5;

impl Stored for DictionaryColumns {
    const KIND: Kind = Kind::Dictionary;
    const VERSION: u16 = 1;
}

impl Stored for Trie {
    const KIND: Kind = Kind::Trie;
    const VERSION: u16 = 1;
}

/// What a model records of the dictionary and vectors that it was trained with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LexiconId {
    pub lang: Lang,
    pub dictionary: Option<Identity>,
    pub vectors: Identity,
}

/// The Japanese tokeniser. It takes a while to build, so it is made apart from the vectors, and shared.
pub struct Dictionary {
    tokenizer: Tokenizer,
    names: Names,
}

impl Dictionary {
    /// # Errors
    /// If the file holds no sound dictionary.
    pub fn open(file: &[u8]) -> Result<Self> {
        let (columns, names) = pack::open::<DictionaryColumns>(file)?;
        let trie = match Section::find(Kind::Trie, file) {
            Err(Error::MissingSection(_)) => columns.trie()?,
            section => section?.decode()?,
        };
        Ok(Self { tokenizer: Tokenizer::new(columns, trie)?, names })
    }

    /// The same dictionary, uncompressed and with its trie. It opens quickly, but only with this build's lindera.
    ///
    /// # Errors
    /// As for [`Self::open`].
    pub fn unpack(file: &[u8]) -> Result<Vec<u8>> {
        let section = Section::find(Kind::Dictionary, file)?;
        let trie = section.decode::<DictionaryColumns>()?.trie()?;
        Ok([section.seal_loosely(), Section::of(&trie).seal_loosely()].concat())
    }
}

pub struct Lexicon {
    pub vectors: Vectors,
    /// There if and only if the vectors are Japanese.
    dictionary: Option<Arc<Dictionary>>,
}

impl Lexicon {
    /// # Errors
    /// Those of `dictionary`, which is called only for Japanese vectors.
    pub fn new(vectors: Vectors, dictionary: impl FnOnce() -> Result<Arc<Dictionary>>) -> Result<Self> {
        let dictionary = if vectors.lang == Lang::Ja { Some(dictionary()?) } else { None };
        Ok(Self { vectors, dictionary })
    }

    pub fn lang(&self) -> Lang {
        self.vectors.lang
    }

    pub fn id(&self) -> LexiconId {
        let dictionary = self.dictionary.as_ref().map(|dictionary| dictionary.names.identity);
        LexiconId { lang: self.lang(), dictionary, vectors: self.vectors.names.identity }
    }

    /// Whether this is the lexicon that a model names.
    pub fn answers_to(&self, id: LexiconId) -> bool {
        id.lang == self.lang() && id.dictionary == self.id().dictionary && self.vectors.names.include(id.vectors)
    }

    pub fn tokenize<'a>(&self, text: &'a str) -> Vec<Token<'a>> {
        match &self.dictionary {
            Some(dictionary) => dictionary.tokenizer.tokenize(text),
            None => english::tokenize(text),
        }
    }
}

/// The language that a job works in, and whether its texts are checked for being in it.
#[derive(Clone, Copy)]
pub struct Language<'a> {
    pub lexicon: &'a Lexicon,
    pub is_assumed: bool,
}

impl Language<'_> {
    pub fn lang(self) -> Lang {
        self.lexicon.lang()
    }

    /// The one rule for whether a text is in this language, when scoring, learning and augmenting alike.
    ///
    /// # Errors
    /// If its script or its words say otherwise.
    pub fn check(self, text: &str) -> Result<()> {
        if self.is_assumed {
            return Ok(());
        }
        self.lang().check(text)?;
        let is_common = |word: &str| self.lexicon.vectors.get(word).is_some_and(|word| word.rarity <= COMMON_RARITY);
        if self.lang() == Lang::En && foreign::is_foreign(text, &english::tokenize(text), is_common) {
            return Err(Error::UnknownLanguage);
        }
        Ok(())
    }
}
