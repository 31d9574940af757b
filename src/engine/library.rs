//! The shipped packs, each opened on first use.

use std::sync::{Arc, OnceLock};

use super::PackSource;
use crate::augment::Thesaurus;
use crate::catalog::Pack;
use crate::error::{Error, Result};
use crate::score::Model;
use crate::text::Lang;
use crate::words::{Dictionary, Lexicon, Neighbours, Vectors};

type Opened<T> = OnceLock<Result<T>>;

#[derive(Default)]
struct Shelf {
    lexicon: Opened<Lexicon>,
    model: Opened<Model>,
    neighbours: Opened<Neighbours>,
    thesaurus: Opened<Thesaurus>,
}

pub(super) struct Library {
    source: Box<dyn PackSource>,
    dictionary: Opened<Arc<Dictionary>>,
    shelves: [Shelf; Lang::ALL.len()],
}

impl Library {
    pub fn new(source: Box<dyn PackSource>) -> Self {
        Self { source, dictionary: OnceLock::new(), shelves: Default::default() }
    }

    /// Names all that is missing at once, so that it can be fetched side by side.
    pub fn require(&self, mut packs: Vec<Pack>) -> Result<()> {
        packs.retain(|&pack| self.source.bytes(pack).is_none());
        if packs.is_empty() { Ok(()) } else { Err(Error::MissingPacks(packs)) }
    }

    fn open<'a, T>(&self, cell: &'a Opened<T>, pack: Pack, open: impl FnOnce(&[u8]) -> Result<T>) -> Result<&'a T> {
        let bytes = self.source.bytes(pack).ok_or_else(|| Error::MissingPacks(vec![pack]))?;
        cell.get_or_init(|| open(bytes)).as_ref().map_err(Error::clone)
    }

    pub fn dictionary(&self) -> Result<Arc<Dictionary>> {
        self.open(&self.dictionary, Pack::Dictionary, |bytes| Dictionary::open(bytes).map(Arc::new)).cloned()
    }

    pub fn lexicon(&self, lang: Lang) -> Result<&Lexicon> {
        let cell = &self.shelves[lang as usize].lexicon;
        if cell.get().is_none() {
            // Or a dictionary that is merely late would be remembered as a failure.
            self.require(Pack::for_reading(lang, &[]))?;
        }
        self.open(cell, Pack::Vectors(lang), |bytes| Lexicon::new(Vectors::open(bytes)?, || self.dictionary()))
    }

    pub fn model(&self, lang: Lang) -> Result<&Model> {
        self.open(&self.shelves[lang as usize].model, Pack::Model(lang), Model::open)
    }

    pub fn neighbours(&self, lang: Lang) -> Result<&Neighbours> {
        self.open(&self.shelves[lang as usize].neighbours, Pack::Synonyms(lang), Neighbours::open)
    }

    pub fn thesaurus(&self, lang: Lang) -> Result<&Thesaurus> {
        self.open(&self.shelves[lang as usize].thesaurus, Pack::Synonyms(lang), Thesaurus::open)
    }
}
