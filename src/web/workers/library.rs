//! What a worker has been supplied with, opened.

use std::rc::Rc;

use super::Answer;
use crate::augment::{Augmenter, Synonyms};
use crate::error::{Error, Result};
use crate::pack;
use crate::score::{Model, Scorer};
use crate::text::Lang;
use crate::web::assets::Asset;
use crate::web::protocol::{Bytes, Refusal, Supply};
use crate::words::{Dictionary, Lexicon, Neighbours, Vectors};

#[derive(Default)]
struct Shelf {
    lexicon: Option<Lexicon>,
    model: Option<Model>,
    synonyms: Option<Synonyms>,
    /// The user's model last seen, so that it is not opened again at every keystroke.
    own_model: Option<(Bytes, Model)>,
}

struct OwnWords {
    bytes: Bytes,
    lexicon: Lexicon,
    neighbours: Neighbours,
}

#[derive(Default)]
pub struct Library {
    supplied: Vec<Asset>,
    dictionary: Option<Dictionary>,
    shelves: [Shelf; 2],
    own_words: Option<OwnWords>,
}

fn supplied<T>(part: &Option<T>) -> Result<&T> {
    part.as_ref().ok_or(Error::WorkerStopped)
}

impl Library {
    pub fn supply(&mut self, Supply { asset, bytes }: &Supply) -> Result<()> {
        if self.supplied.contains(asset) {
            return Ok(());
        } else if asset.shipped().is_some_and(|shipped| shipped.fingerprint != pack::fingerprint(bytes)) {
            return Err(Error::DamagedPack);
        }
        match *asset {
            Asset::Dictionary => self.dictionary = Some(Dictionary::open(bytes)?),
            Asset::Vectors(lang) => {
                self.shelves[lang as usize].lexicon = Some(self.with_dictionary(Vectors::open(bytes)?)?)
            }
            Asset::Model(lang) => self.shelves[lang as usize].model = Some(Model::open(bytes)?),
            Asset::Synonyms(lang) => self.shelves[lang as usize].synonyms = Some(Synonyms::open(bytes)?),
            Asset::List => {}
        }
        self.supplied.push(*asset);
        Ok(())
    }

    fn with_dictionary(&self, vectors: Vectors) -> Result<Lexicon> {
        let dictionary = (vectors.lang == Lang::Ja).then(|| supplied(&self.dictionary).cloned()).transpose()?;
        Ok(Lexicon::new(vectors, dictionary))
    }

    /// The language's lexicon, once it and `more` are all here.
    pub fn lexicon(&self, lang: Lang, more: &[Asset]) -> Answer<&Lexicon> {
        let mut missing = Asset::for_reading(lang, more);
        missing.retain(|asset| !self.supplied.contains(asset));
        if missing.is_empty() {
            Ok(supplied(&self.shelves[lang as usize].lexicon)?)
        } else {
            Err(Refusal::Needs(missing))
        }
    }

    pub fn shipped_model(&self, lang: Lang) -> Result<&Model> {
        supplied(&self.shelves[lang as usize].model)
    }

    /// Decides which model [`Self::scorer`] gives for `lang`: the user's own, or else the shipped one.
    pub fn use_model(&mut self, lang: Lang, models: &[Option<Bytes>; 2]) -> Result<()> {
        let model = models[lang as usize].as_ref();
        let own = &mut self.shelves[lang as usize].own_model;
        if own.as_ref().map(|(bytes, _)| bytes) != model {
            *own = model.map(|bytes| Model::open(bytes).map(|model| (Rc::clone(bytes), model))).transpose()?;
        }
        Ok(())
    }

    pub fn scorer(&self, lang: Lang) -> Answer<Scorer<'_>> {
        let lexicon = self.lexicon(lang, &[Asset::Model(lang)])?;
        let own = self.shelves[lang as usize].own_model.as_ref();
        Ok(Scorer::new(own.map_or_else(|| self.shipped_model(lang), |(_, model)| Ok(model))?, lexicon)?)
    }

    /// Decides whose vectors [`Self::augmenter`] uses in the pack's language, which it returns.
    pub fn use_words(&mut self, pack: Option<&Bytes>) -> Answer<Option<Lang>> {
        if self.own_words.as_ref().map(|own| &own.bytes) != pack {
            let open = |bytes: &Bytes| -> Answer<OwnWords> {
                let (vectors, neighbours) = (Vectors::open(bytes)?, Neighbours::open(bytes)?);
                self.lexicon(vectors.lang, &[])?;
                Ok(OwnWords { bytes: Rc::clone(bytes), lexicon: self.with_dictionary(vectors)?, neighbours })
            };
            self.own_words = pack.map(open).transpose()?;
        }
        Ok(self.own_words.as_ref().map(|own| own.lexicon.lang()))
    }

    pub fn augmenter(&self, lang: Lang) -> Answer<Augmenter<'_>> {
        let lexicon = self.lexicon(lang, &[Asset::Synonyms(lang)])?;
        let shipped = supplied(&self.shelves[lang as usize].synonyms)?.augmenter(lexicon);
        let own = self.own_words.as_ref().filter(|own| own.lexicon.lang() == lang);
        Ok(own.map_or(shipped, |own| Augmenter { lexicon: &own.lexicon, neighbours: &own.neighbours, ..shipped }))
    }
}
