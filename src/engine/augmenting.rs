//! Rewording texts, oversampling a table, and measuring whether that helps.

use std::sync::OnceLock;

use super::Engine;
use crate::augment::oversample::{Job, Pool};
use crate::augment::{Augmenter, Rewriter, Rules, Seen, Variant};
use crate::catalog::Pack;
use crate::error::{Quantity, Result};
use crate::learn::Account;
use crate::learn::compare::{self, Arm, Comparison, Share};
use crate::score::Trained;
use crate::table::classes::Classed;
use crate::table::labelled::Example;
use crate::table::{Columns, Table};
use crate::text::{Lang, hash, normalize};
use crate::work::OnProgress;
use crate::{limits, work};

pub struct Rewording<'a> {
    engine: &'a Engine,
    rules: &'a Rules,
    /// By language.
    rewriters: [OnceLock<Rewriter<'a>>; Lang::ALL.len()],
}

impl Rewording<'_> {
    /// Hands up to `count` distinct variants to `emit`, until that returns `false`. Gives how many that was.
    ///
    /// # Errors
    /// As for [`Engine::reword`], or those of `emit`.
    pub fn each(&self, text: &str, count: usize, mut emit: impl FnMut(Variant) -> Result<bool>) -> Result<usize> {
        Quantity::Variants.at_most(count, limits::VARIANTS_OF_ONE_TEXT)?;
        let augmenter = self.engine.augmenter_for(text)?;
        let plan =
            self.rewriters[augmenter.lexicon.lang() as usize].get_or_init(|| augmenter.under(self.rules)).plan(text)?;
        let (seen, mut rng, mut made) = (Seen::default(), work::rng(self.rules.seed, hash(text).into()), 0);
        for variant in plan.draws(count, self.rules.keep, &seen, &mut rng) {
            made += 1;
            if !emit(variant)? {
                break;
            }
        }
        Ok(made)
    }
}

/// A table whose rare class is to be told from the rest, under each remedy.
pub struct Contest<'a> {
    engine: &'a Engine,
    table: &'a mut Table,
    columns: Columns,
    class: &'a str,
    /// The seed, protected phrases and the user's own pairs. Each arm sets its own mode and rate.
    rules: &'a Rules,
    pub classed: Classed,
}

impl Contest<'_> {
    /// # Errors
    /// If either side has too few different texts for five folds, or the table cannot be read again.
    pub fn compare(&mut self, share: Share, progress: OnProgress) -> Result<Comparison> {
        let (classed, lexicon) = (self.classed.clone(), self.engine.lexicon(self.classed.rows.lang)?);
        compare::compare(&classed, lexicon, (share, self.rules.seed), |arm| self.new_rows(arm), progress)
    }

    /// The arm's classifier, trained on all the rows.
    ///
    /// # Errors
    /// As for [`Self::compare`].
    pub fn model(&mut self, arm: Arm, progress: OnProgress) -> Result<(Trained, Account)> {
        let (new_rows, lexicon) = (self.new_rows(arm)?, self.engine.lexicon(self.classed.rows.lang)?);
        compare::model(&self.classed, lexicon, (arm, self.rules.seed), &new_rows, progress)
    }

    /// Drawn just as the arm's export draws them.
    fn new_rows(&mut self, arm: Arm) -> Result<Vec<Example<u16>>> {
        let (job, own, mut rows) = (arm.job(self.class, self.rules), &self.classed.rows.examples, Vec::new());
        self.engine.oversample(self.table, self.columns, &job)?.draw(&|_| (), |source, variant| {
            if let (Ok(at), Ok(text)) =
                (own.binary_search_by_key(&source.row.line, |row| row.line), normalize(&variant.text))
            {
                rows.push(compare::new_row(&own[at], text));
            }
            Ok(true)
        })?;
        Ok(rows)
    }
}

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
        let mut variants = Vec::new();
        self.rewording(rules).each(text, count, |variant| {
            variants.push(variant);
            Ok(true)
        })?;
        Ok(variants)
    }

    /// For rewording many texts under one set of rules.
    pub fn rewording<'a>(&'a self, rules: &'a Rules) -> Rewording<'a> {
        Rewording { engine: self, rules, rewriters: Default::default() }
    }

    /// Gathers the rows that the job draws from; the pool then lists or exports the new ones.
    ///
    /// # Errors
    /// If the table cannot be read, lacks the class, or the job is out of bounds.
    pub fn oversample<'a>(&'a self, table: &mut Table, columns: Columns, job: &'a Job) -> Result<Pool<'a>> {
        let lang = self.lang_of_table(table, columns)?;
        Pool::gather(table, columns, job, self.augmenter(lang)?, self.language(lang)?)
    }

    /// Reads the table, to measure whether augmenting this class helps.
    ///
    /// # Errors
    /// If the table cannot be read, is over the limit or lacks the class.
    pub fn contest<'a>(
        &'a self,
        table: &'a mut Table,
        columns: Columns,
        class: &'a str,
        rules: &'a Rules,
    ) -> Result<Contest<'a>> {
        let lang = self.lang_of_table(table, columns)?;
        // Now, so that a missing pack is asked for before any work is done.
        self.augmenter(lang)?;
        let classed = Classed::one_against_rest(table, columns, self.language(lang)?, class)?;
        Ok(Contest { engine: self, table, columns, class, rules, classed })
    }
}
