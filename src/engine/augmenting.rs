//! Rewording texts, oversampling a table, and measuring whether that helps.

use super::Engine;
use crate::augment::oversample::{Job, Pool};
use crate::augment::{Augmenter, Rules, Seen, Variant};
use crate::catalog::Pack;
use crate::error::{Quantity, Result};
use crate::learn::compare::{self, Comparison};
use crate::table::labelled::Labelled;
use crate::table::{Columns, Table};
use crate::text::{Lang, hash, normalize};
use crate::work::OnProgress;
use crate::{limits, work};

impl Engine {
    /// # Errors
    /// If a pack is missing or damaged.
    pub fn augmenter(&self, lang: Lang) -> Result<Augmenter<'_>> {
        self.library.require(Pack::for_reading(lang, &[Pack::Synonyms(lang)]))?;
        let neighbours =
            self.own_words(lang).map_or_else(|| self.library.neighbours(lang), |own| Ok(&own.neighbours))?;
        Ok(Augmenter { lexicon: self.lexicon(lang)?, neighbours, thesaurus: self.library.thesaurus(lang)? })
    }

    /// The augmenter for the language of a word or text.
    ///
    /// # Errors
    /// If the text is empty, too long, damaged or in a language that the engine does not take.
    pub fn augmenter_for(&self, text: &str) -> Result<Augmenter<'_>> {
        let normalized = normalize(text)?;
        let lang = self.lang_of(&normalized)?;
        let augmenter = self.augmenter(lang)?;
        self.language(lang)?.check(&normalized)?;
        Ok(augmenter)
    }

    /// Up to `count` distinct variants of a text.
    ///
    /// ```
    /// let variants = hee::Engine::embedded().reword("She bought a car", 1, &Default::default())?;
    /// assert!(variants[0].text.starts_with("She ") && !variants[0].swaps.is_empty());
    /// # Ok::<(), hee::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::augmenter_for`], or if `count` is over the limit.
    pub fn reword(&self, text: &str, count: usize, rules: &Rules) -> Result<Vec<Variant>> {
        Quantity::Variants.at_most(count, limits::VARIANTS_OF_ONE_TEXT)?;
        let plan = self.augmenter_for(text)?.plan(text, rules)?;
        Ok(plan.variants(count, rules.keep, &Seen::default(), &mut work::rng(rules.seed, hash(text).into())))
    }

    /// Gathers the rows that the job draws from; the pool then lists or exports the new ones.
    ///
    /// # Errors
    /// If the table cannot be read, lacks the class, or the job is out of bounds.
    pub fn oversample<'a>(&'a self, table: &mut Table, columns: Columns, job: &'a Job) -> Result<Pool<'a>> {
        let lang = self.lang_of_table(table, columns)?;
        Pool::gather(table, columns, job, self.augmenter(lang)?, self.language(lang)?)
    }

    /// The table's usable texts, each labelled by whether it has this class.
    ///
    /// # Errors
    /// If the table cannot be read, is over the limit or lacks the class.
    pub fn read_class(&self, table: &mut Table, columns: Columns, class: &str) -> Result<Labelled<bool>> {
        let lang = self.lang_of_table(table, columns)?;
        Labelled::one_class(table, columns, self.language(lang)?, class)
    }

    /// `rules` gives the seed, protected phrases and rejected pairs; each arm sets its own mode and rate.
    ///
    /// # Errors
    /// If either side has too few different texts for five folds.
    pub fn compare(&self, rows: &Labelled<bool>, rules: &Rules, progress: OnProgress) -> Result<Comparison> {
        compare::compare(rows, self.augmenter(rows.lang)?, rules, progress)
    }
}
