//! Rewording a text or a table, and comparing the remedies.

use rand::seq::IndexedRandom;

use super::tables::lesson;
use super::{Download, Worker, report};
use crate::augment::oversample::{Pool, Summary};
use crate::augment::{Mode, Rules, Variant};
use crate::engine::Contest;
use crate::learn::compare::Comparison;
use crate::table::{Table, Target};
use crate::web::parcel::Data;
use crate::web::protocol::*;
use crate::{Error, Result, Score, work};

const REWORDINGS: usize = 6;
const TRIED_VARIANTS: usize = 4;
/// Random words are drawn from these places in the frequency order: past the grammar, short of the obscure.
const INTERESTING_WORDS: std::ops::Range<usize> = 300..8_000;
const PREVIEW_VARIANTS: usize = 8;
/// A preview wants one variant of each of several rows, and gives up on that after this many.
const PREVIEW_ROWS_TRIED: usize = 2_000;

impl Worker {
    pub(super) fn reword(&mut self, Reword { rate, seed }: Reword) -> Result<Vec<(Variant, Score)>> {
        let engine = self.supplies.engine_with(&rate.models)?;
        let mut scored = Vec::new();
        for variant in engine.reword(&rate.text, REWORDINGS, &Rules { seed, ..Rules::default() })? {
            match engine.score(&variant.text) {
                Ok(score) => scored.push((variant, score)),
                Err(missing @ Error::MissingPacks(_)) => return Err(missing),
                // A swap may have taken the text over the limit.
                Err(_) => {}
            }
        }
        scored.sort_by(|(_, a), (_, b)| b.hee.cmp(&a.hee).then(b.estimate.total_cmp(&a.estimate)));
        Ok(scored)
    }

    pub(super) fn explore(&mut self, Explore { mut word, lang, mode, seed, words }: Explore) -> Result<Cloud> {
        let engine = self.engine_with_words(words.as_ref())?;
        if word.is_empty() {
            let augmenter = engine.augmenter(engine.own_words_lang().unwrap_or(lang))?;
            let all = augmenter.neighbours.headwords();
            let mut fit: Vec<&String> = all.get(INTERESTING_WORDS).unwrap_or(all).iter().collect();
            fit.retain(|word| mode == Mode::Raw || augmenter.thesaurus.has_synonyms(word));
            word = fit.choose(&mut work::rng(seed, 0)).copied().cloned().unwrap_or_default();
        }
        let augmenter = engine.augmenter_for(&word)?;
        Ok(Cloud { neighbours: augmenter.synonyms_of(&word, mode), word, lang: augmenter.lexicon.lang() })
    }

    pub(super) fn try_out(&mut self, TryOut { text, rules, words }: TryOut) -> Result<[Trial; 2]> {
        let engine = self.engine_with_words(words.as_ref())?;
        let trial = |mode: Mode| -> Result<Trial> {
            let rules = Rules { mode, ..rules.clone() };
            let prospects = engine.augmenter_for(&text)?.under(&rules).prospects(&text)?;
            Ok(Trial { prospects, variants: engine.reword(&text, TRIED_VARIANTS, &rules)? })
        };
        Ok([trial(Mode::Safe)?, trial(Mode::Raw)?])
    }

    fn with_pool<T>(
        &mut self,
        Preview { table, job, words }: &Preview,
        work: impl FnOnce(Pool, &mut Table) -> Result<T>,
    ) -> Result<T> {
        let (mut table, columns) = self.table_for(table, Target::Class)?;
        let engine = self.engine_with_words(words.as_ref())?;
        work(engine.oversample(&mut table, columns, job)?, &mut table)
    }

    pub(super) fn preview(&mut self, call: Preview) -> Result<Vec<(String, Variant)>> {
        self.with_pool(&call, |pool, _| Ok(pool.examples(PREVIEW_VARIANTS, PREVIEW_ROWS_TRIED)))
    }

    pub(super) fn forecast(&mut self, Forecast { of }: Forecast) -> Result<Summary> {
        self.with_pool(&of, |pool, _| Ok(pool.forecast()))
    }

    pub(super) fn oversample(
        &mut self,
        Oversample { table, job, words, format }: Oversample,
    ) -> Result<(Data, Summary)> {
        let mut out = Download::default();
        let summary = self.with_pool(&Preview { table, job, words }, |pool, table| {
            pool.export(table, format, &mut out, &report, |_, _| Ok(()))
        })?;
        Ok((out.finish(), summary))
    }

    fn with_contest<T>(&mut self, question: &Question, work: impl FnOnce(Contest) -> Result<T>) -> Result<T> {
        let (mut table, columns) = self.table_for(&question.table, Target::Class)?;
        let engine = self.engine_with_words(question.words.as_ref())?;
        work(engine.contest(&mut table, columns, &question.class, &question.rules)?)
    }

    pub(super) fn compare(&mut self, Compare { question, share }: Compare) -> Result<Comparison> {
        self.with_contest(&question, |mut contest| contest.compare(share, &report))
    }

    pub(super) fn learn_arm(&mut self, LearnArm { question, arm }: LearnArm) -> Result<Lesson> {
        self.with_contest(&question, |mut contest| contest.model(arm, &report).map(lesson))
    }
}
