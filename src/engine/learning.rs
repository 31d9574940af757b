//! Learning a model from a table.

use super::Engine;
use crate::catalog::Pack;
use crate::error::Result;
use crate::learn::judge::{self, Statement};
use crate::learn::{self, Learned, Options};
use crate::score::Stage;
use crate::table::labelled::Labelled;
use crate::table::scored::Scored;
use crate::table::{Columns, Input, Table};
use crate::text::Lang;
use crate::work::OnProgress;

impl Engine {
    /// The table's usable texts with their scores, and the rows left out.
    ///
    /// # Errors
    /// If the table cannot be read, is over the limit or has no usable row.
    pub fn read_scored(&self, table: &mut Table, columns: Columns) -> Result<Scored> {
        let lang = self.lang_of_table(table, columns)?;
        Scored::read(table, columns, self.language(lang)?)
    }

    /// A table shaped like `data/statements.csv`, for [`Self::learn`].
    ///
    /// # Errors
    /// If the table cannot be read, lacks those columns or has too few plain statements.
    pub fn read_statements(&self, input: impl Input + 'static, lang: Lang) -> Result<Labelled<Statement>> {
        judge::statements::read(input, self.language(lang)?)
    }

    /// With `statements`, also trains a judge. Without, a model of hee keeps the shipped one.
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
        let augmenter = if options.variants_per_row.get() > 0 { Some(self.augmenter(lang)?) } else { None };
        let mut learned = learn::learn(scored, options, lexicon, augmenter, progress)?;
        if let Some(statements) = statements {
            let judge =
                judge::train(lexicon, &learned.model, &scored.rows.examples, &statements.examples, options.seed)?;
            learned.model.stage = Stage::Judge(judge.into());
        } else if scored.is_hee {
            let shipped = self.library.model(lang)?;
            if lexicon.answers_to(shipped.lexicon) {
                learned.model.stage.clone_from(&shipped.stage);
            }
        }
        Ok(learned)
    }
}
