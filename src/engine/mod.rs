//! The product: scoring, learning, augmenting and comparing over one set of packs. Everything else calls this.

mod augmenting;
mod learning;
mod library;
mod score_table;
mod source;

use std::sync::Arc;

pub use augmenting::{Contest, Rewording};
pub use score_table::{Delivery, Tally};
pub use source::{Embedded, PackSource, Supplied};

use crate::catalog::Pack;
use crate::error::{Error, Result};
use crate::score::{Answer, Classifier, Explanation, Passage, Score, Scorer, Trained};
use crate::table::{Columns, Table};
use crate::text::{Lang, normalize};
use crate::words::{Language, Lexicon, Neighbours, Vectors};
use library::Library;

/// Which languages an engine takes.
#[derive(Clone, Copy, PartialEq)]
enum Languages {
    /// Each text in its own language, and a table in that of most of its rows.
    Both,
    /// Texts in any other are refused.
    Only(Lang),
    /// Every text is taken to be in it.
    Assumed(Lang),
}

/// Vectors from `hee pack`, which stand in for the shipped ones of their language.
struct OwnWords {
    lexicon: Lexicon,
    neighbours: Neighbours,
}

/// Hee itself. Packs are opened on first use, and clones share them, so a clone costs nothing.
#[derive(Clone)]
pub struct Engine {
    library: Arc<Library>,
    languages: Languages,
    own_words: Option<Arc<OwnWords>>,
    own_models: [Option<Trained>; Lang::ALL.len()],
}

impl Engine {
    pub fn new(source: impl PackSource + 'static) -> Self {
        let library = Arc::new(Library::new(Box::new(source)));
        Self { library, languages: Languages::Both, own_words: None, own_models: Default::default() }
    }

    /// With the packs built into the program.
    pub fn embedded() -> Self {
        Self::new(Embedded)
    }

    /// Takes every text to be in `lang`, whatever it looks like.
    pub fn assuming(self, lang: Lang) -> Self {
        Self { languages: Languages::Assumed(lang), ..self }
    }

    /// Refuses texts in any other language than `own`, as befits a user's one model or pack.
    ///
    /// # Errors
    /// If the engine is already bound to the other language.
    pub fn only(self, own: Lang) -> Result<Self> {
        match self.bound_lang() {
            None => Ok(Self { languages: Languages::Only(own), ..self }),
            Some(asked) if asked != own => Err(Error::LanguageConflict { asked, own }),
            Some(_) => Ok(self),
        }
    }

    /// Reads the pack's language with its vectors.
    ///
    /// # Errors
    /// If the bytes are not a pack from `hee pack`.
    pub fn with_words(self, pack: &[u8]) -> Result<Self> {
        let lexicon = Lexicon::new(Vectors::open(pack)?, || self.library.dictionary())?;
        Ok(Self { own_words: Some(Arc::new(OwnWords { lexicon, neighbours: Neighbours::open(pack)? })), ..self })
    }

    /// The language of the pack given to [`Self::with_words`].
    pub fn own_words_lang(&self) -> Option<Lang> {
        self.own_words.as_ref().map(|own| own.lexicon.lang())
    }

    /// Answers the model's language with it. [`Self::prepare`] tells whether it fits the engine's vectors.
    pub fn with_model(mut self, model: impl Into<Trained>) -> Self {
        let model = model.into();
        let lang = model.lang();
        self.own_models[lang as usize] = Some(model);
        self
    }

    /// Opens what a text in this language is read with, if it is not open yet.
    ///
    /// # Errors
    /// If a pack is missing or damaged, as with every method from here on.
    pub fn lexicon(&self, lang: Lang) -> Result<&Lexicon> {
        self.own_words(lang).map_or_else(|| self.library.lexicon(lang), |own| Ok(&own.lexicon))
    }

    /// Opens the Japanese dictionary ahead of its first use, while other packs are still on their way.
    ///
    /// # Errors
    /// See [`Self::lexicon`].
    pub fn open_dictionary(&self) -> Result<()> {
        self.library.dictionary().map(drop)
    }

    /// # Errors
    /// If the language's model was trained with other vectors, or is a classifier.
    pub fn scorer(&self, lang: Lang) -> Result<Scorer<'_>> {
        let model = match &self.own_models[lang as usize] {
            Some(Trained::Scores(model)) => Ok(model.as_ref()),
            Some(Trained::Classes(_)) => Err(Error::IsClassifier),
            None => self.library.model(lang),
        };
        if let Err(Error::MissingPacks(missing)) = &model {
            self.library.require(Pack::for_reading(lang, missing))?;
        }
        Scorer::new(model?, self.lexicon(lang)?)
    }

    fn classifier(&self, lang: Lang) -> Option<&Classifier> {
        match &self.own_models[lang as usize] {
            Some(Trained::Classes(classifier)) => Some(classifier),
            _ => None,
        }
    }

    /// Opens all that answering the language takes.
    ///
    /// # Errors
    /// If the language's model was trained with other vectors.
    pub fn prepare(&self, lang: Lang) -> Result<()> {
        match self.classifier(lang) {
            Some(classifier) if self.lexicon(lang)?.answers_to(classifier.lexicon) => Ok(()),
            Some(_) => Err(Error::OtherWords),
            None => self.scorer(lang).map(drop),
        }
    }

    /// A score or, from a classifier, a class.
    ///
    /// # Errors
    /// If the text is empty, too long, damaged or in a language that the engine does not take.
    pub fn answer(&self, text: &str) -> Result<Answer> {
        self.assess(text, None)
    }

    /// # Errors
    /// As for [`Self::answer`], or if the model is a classifier.
    pub fn score(&self, text: &str) -> Result<Score> {
        match self.answer(text)? {
            Answer::Score(score) => Ok(score),
            Answer::Class(_) => Err(Error::IsClassifier),
        }
    }

    /// The answer, and each word's part in it.
    ///
    /// # Errors
    /// As for [`Self::answer`].
    pub fn explain(&self, text: &str) -> Result<(Answer, Explanation)> {
        let mut explanation = Explanation::default();
        Ok((self.assess(text, Some(&mut explanation))?, explanation))
    }

    fn assess(&self, text: &str, explanation: Option<&mut Explanation>) -> Result<Answer> {
        let normalized = normalize(text)?;
        let lang = self.lang_of(&normalized)?;
        self.prepare(lang)?;
        self.language(lang)?.check(&normalized)?;
        let Some(classifier) = self.classifier(lang) else {
            return self.scorer(lang)?.assess(text, &normalized, explanation).map(Answer::Score);
        };
        let found = classifier.classify(&Passage::new(self.lexicon(lang)?, &normalized), explanation);
        if found.label().1.is_finite() { Ok(Answer::Class(found)) } else { Err(Error::ScoreOverflow) }
    }

    /// The language to read a normalised text in. One without letters counts as English.
    fn lang_of(&self, text: &str) -> Result<Lang> {
        self.bound_lang().map_or_else(|| Ok(Lang::detect(text)?.unwrap_or(Lang::En)), Ok)
    }

    fn lang_of_table(&self, table: &mut Table, columns: Columns) -> Result<Lang> {
        self.bound_lang().map_or_else(|| table.lang(columns), Ok)
    }

    fn bound_lang(&self) -> Option<Lang> {
        match self.languages {
            Languages::Both => None,
            Languages::Only(lang) | Languages::Assumed(lang) => Some(lang),
        }
    }

    fn language(&self, lang: Lang) -> Result<Language<'_>> {
        // A user's vectors may hold too few words to tell English by.
        let lexicon = self.library.lexicon(lang)?;
        Ok(Language { lexicon, is_assumed: self.languages == Languages::Assumed(lang) })
    }

    fn own_words(&self, lang: Lang) -> Option<&OwnWords> {
        self.own_words.as_deref().filter(|own| own.lexicon.lang() == lang)
    }
}
