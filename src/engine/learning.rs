//! Learning a model from a table.

use super::Engine;
use crate::augment::Augmenter;
use crate::catalog::Pack;
use crate::error::{Error, Result};
use crate::learn::judge::{self, Statement};
use crate::learn::{self, Account, Learned, Material, Options};
use crate::score::{Scorer, Stage, Trained};
use crate::table::classes::Classed;
use crate::table::labelled::Labelled;
use crate::table::scored::Scored;
use crate::table::{Columns, Input, Table, Target};
use crate::text::Lang;
use crate::work::OnProgress;

/// A list of trivia has about 95 in 100 rows that read as facts, and one of reviews or messages far fewer.
const TRIVIA_SHARE: f32 = 0.75;
const SAMPLED_ROWS: usize = 200;

impl Engine {
    /// The table's usable texts with their scores, and the rows left out.
    ///
    /// # Errors
    /// If the table cannot be read, is over the limit or has no usable row.
    pub fn read_scored(&self, table: &mut Table, columns: Columns) -> Result<Scored> {
        let lang = self.lang_of_table(table, columns)?;
        Scored::read(table, columns, self.language(lang)?)
    }

    /// The table's usable texts with their scores or, for [`Target::Class`], their classes.
    ///
    /// # Errors
    /// As for [`Self::read_scored`], or if the classes are too many.
    pub fn read_material(&self, table: &mut Table, columns: Columns, target: Target) -> Result<Material> {
        if target != Target::Class {
            return self.read_scored(table, columns).map(Material::Scores);
        }
        let lang = self.lang_of_table(table, columns)?;
        Classed::read(table, columns, self.language(lang)?).map(Material::Classes)
    }

    /// Learns either kind of model. `statements` are as for [`Self::learn`].
    ///
    /// # Errors
    /// If the rows are too few or too many, or all have the same label, or the options are for scores alone.
    pub fn train(
        &self,
        material: &Material,
        statements: Option<&Labelled<Statement>>,
        options: Options,
        progress: OnProgress,
    ) -> Result<(Trained, Account)> {
        match material {
            Material::Scores(scored) => Ok(self.learn(scored, statements, options, progress)?.with_account(options)),
            Material::Classes(_) if statements.is_some() => Err(Error::NotForClasses),
            Material::Classes(classed) => {
                let lang = classed.rows.lang;
                learn::learn_classes(
                    classed,
                    options,
                    self.lexicon(lang)?,
                    self.augmenter_if_asked(lang, options)?,
                    progress,
                )
            }
        }
    }

    fn augmenter_if_asked(&self, lang: Lang, options: Options) -> Result<Option<Augmenter<'_>>> {
        (options.variants_per_row.get() > 0).then(|| self.augmenter(lang)).transpose()
    }

    /// Whether the shipped judge takes most of the texts for facts. It would give the best of reviews 0.
    fn is_trivia(&self, scored: &Scored) -> Result<bool> {
        let (lang, examples) = (scored.rows.lang, &scored.rows.examples);
        let Ok(shipped) = Scorer::new(self.library.model(lang)?, self.lexicon(lang)?) else { return Ok(false) };
        let sample: Vec<_> = examples.iter().step_by(examples.len().div_ceil(SAMPLED_ROWS)).collect();
        let facts = sample.iter().filter(|row| shipped.score(&row.text).is_ok_and(|score| score.doubt.is_none()));
        Ok(facts.count() as f32 >= TRIVIA_SHARE * sample.len() as f32)
    }

    /// A table shaped like `data/statements.csv`, for [`Self::learn`].
    ///
    /// # Errors
    /// If the table cannot be read, lacks those columns or has too few plain statements.
    pub fn read_statements(&self, input: impl Input + 'static, lang: Lang) -> Result<Labelled<Statement>> {
        judge::statements::read(input, self.language(lang)?)
    }

    /// With `statements`, also trains a judge. Without, a model of hee for trivia keeps the shipped one.
    ///
    /// ```
    /// use hee::table::{Table, Target};
    ///
    /// let engine = hee::Engine::embedded();
    /// let mut csv = "text,rating\n".to_owned();
    /// for day in 1..=20 {
    ///     csv += &format!("Day {day} was wonderful,5\nDay {day} was dreadful,1\n");
    /// }
    /// let mut table = Table::open(std::io::Cursor::new(csv), &Default::default())?;
    /// let columns = table.columns(&Default::default(), Target::Score)?;
    /// let learned = engine.learn(&engine.read_scored(&mut table, columns)?, None, Default::default(), &|_| ())?;
    /// assert!(engine.with_model(learned.model).score("That day was wonderful")?.estimate > 3.0);
    /// # Ok::<(), hee::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rows are too few or too many, or all score the same.
    pub fn learn(
        &self,
        scored: &Scored,
        statements: Option<&Labelled<Statement>>,
        options: Options,
        progress: OnProgress,
    ) -> Result<Learned> {
        let lang = scored.rows.lang;
        self.library.require(Pack::for_reading(lang, &[Pack::Model(lang)]))?;
        let lexicon = self.lexicon(lang)?;
        let augmenter = self.augmenter_if_asked(lang, options)?;
        let mut learned = learn::learn(scored, options, lexicon, augmenter, progress)?;
        if let Some(statements) = statements {
            let judge =
                judge::train(lexicon, &learned.model, &scored.rows.examples, &statements.examples, options.seed)?;
            learned.model.stage = Stage::Judge(judge.into());
        } else if scored.is_hee && self.is_trivia(scored)? {
            learned.model.stage.clone_from(&self.library.model(lang)?.stage);
        }
        Ok(learned)
    }
}
