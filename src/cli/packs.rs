//! The embedded packs and the user's `--words`, each opened on first use.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::{Common, files};
use crate::augment::{Augmenter, Synonyms, Thesaurus};
use crate::error::{Error, Result};
use crate::score::Model;
use crate::text::Lang;
use crate::words::{Dictionary, Lexicon, Neighbours, Vectors};

macro_rules! embedded {
    ($lang:expr, $part:literal) => {
        match $lang {
            Lang::Ja => &include_bytes!(concat!("../../static/packs/ja-", $part, ".bin"))[..],
            Lang::En => &include_bytes!(concat!("../../static/packs/en-", $part, ".bin"))[..],
        }
    };
}

const DICTIONARY: &[u8] = include_bytes!("../../static/packs/ja-dictionary.bin");

type PerLang<T> = [OnceLock<Result<T>>; 2];

#[derive(Default)]
pub struct Packs {
    /// `--lang`, or else the language of `--words`.
    pub fixed_lang: Option<Lang>,
    own: Option<(PathBuf, Vec<u8>)>,
    lexicons: PerLang<Lexicon>,
    models: PerLang<Model>,
    synonyms: PerLang<Synonyms>,
}

fn once<T>(cells: &PerLang<T>, lang: Lang, open: impl FnOnce() -> Result<T>) -> Result<&T> {
    cells[lang as usize].get_or_init(open).as_ref().map_err(Error::clone)
}

fn lexicon(vectors: Vectors) -> Result<Lexicon> {
    let dictionary = (vectors.lang == Lang::Ja).then(|| Dictionary::open(DICTIONARY)).transpose()?;
    Ok(Lexicon::new(vectors, dictionary))
}

impl Packs {
    pub fn new(common: &Common) -> Result<Self> {
        let mut packs = Self { fixed_lang: common.lang, ..Self::default() };
        if let Some(path) = &common.words {
            let (vectors, bytes) = files::read(path, |bytes| Ok((Vectors::open(&bytes)?, bytes)))?;
            let lang = vectors.lang;
            if common.lang.is_some_and(|asked| asked != lang) {
                return Err(Error::bad_option("--lang", format!("{}, the language of --words", lang.code())));
            }
            once(&packs.lexicons, lang, || lexicon(vectors))?;
            (packs.fixed_lang, packs.own) = (Some(lang), Some((path.clone(), bytes)));
        }
        Ok(packs)
    }

    pub fn lang_of(&self, text: &str) -> Result<Lang> {
        self.fixed_lang.map_or_else(|| Lang::of(text), Ok)
    }

    pub fn lexicon(&self, lang: Lang) -> Result<&Lexicon> {
        once(&self.lexicons, lang, || lexicon(Vectors::open(embedded!(lang, "vectors"))?))
    }

    pub fn shipped_model(&self, lang: Lang) -> Result<&Model> {
        once(&self.models, lang, || Model::open(embedded!(lang, "model")))
    }

    pub fn augmenter(&self, lang: Lang) -> Result<Augmenter<'_>> {
        let synonyms = once(&self.synonyms, lang, || {
            let shipped = embedded!(lang, "synonyms");
            let Some((path, own)) = &self.own else { return Synonyms::open(shipped) };
            Ok(Synonyms {
                neighbours: files::about(path, || Neighbours::open(own))?,
                thesaurus: Thesaurus::open(shipped)?,
            })
        })?;
        Ok(synonyms.augmenter(self.lexicon(lang)?))
    }
}
