//! Looking into a table, learning from it and scoring it.

use super::{Download, Worker, report};
use crate::engine::Tally;
use crate::learn::Account;
use crate::table::classes::Classes;
use crate::table::{Columns, Row, Table, Target};
use crate::web::parcel::Data;
use crate::web::protocol::{Content, Inspect, Inspection, Learn, Lesson, RateFile};
use crate::web::ranking::Ranking;
use crate::work::Meter;
use crate::{Error, Result, Trained};

const PREVIEW_ROWS: usize = 5;
const PREVIEW_CHARS: usize = 120;

pub fn lesson((model, account): (Trained, Account)) -> Lesson {
    Lesson { model: Data::of_model(&model.to_bytes()), account }
}

impl Worker {
    pub(super) fn inspect(&mut self, Inspect { table: file, target }: Inspect) -> Result<Inspection> {
        let mut table = match self.table(&file) {
            Err(doubt @ (Error::UnclearHeader(_) | Error::UnevenRows(_))) => {
                let (names, first_rows, reading, columns, text_column, task) = Default::default();
                return Ok(Inspection { names, first_rows, reading, columns, text_column, task, content: Err(doubt) });
            }
            table => table?,
        };
        let columns = table.columns(&file.choice, file.task.unwrap_or(target));
        let task = file.task.or_else(|| table.target_of(*columns.as_ref().ok()?));
        let content = columns.clone().and_then(|columns| self.content(&mut table, columns, target, task));
        if let Err(missing @ Error::MissingPacks(_)) = content {
            return Err(missing);
        }
        let excerpt = |row: &Row, at: usize| row.cell(at).chars().take(PREVIEW_CHARS).collect();
        let excerpts = |row: &Row| (0..table.names.len()).map(|at| excerpt(row, at)).collect();
        let first_rows = table.sample.iter().take(PREVIEW_ROWS).map(excerpts).collect();
        let text_column = table.text_column(&file.choice, target).ok();
        Ok(Inspection {
            names: table.names,
            first_rows,
            reading: Some(table.reading),
            columns: columns.ok(),
            text_column,
            task,
            content,
        })
    }

    fn content(&self, table: &mut Table, columns: Columns, target: Target, task: Option<Target>) -> Result<Content> {
        let mut content = Content::default();
        if target == Target::Class {
            content.classes =
                Classes::count(table, columns)?.all.into_iter().map(|class| (class.name, class.rows)).collect();
            content.classes.sort_by_key(|(_, rows)| *rows);
        } else if let Some(task) = task.filter(|_| target != Target::None) {
            content.skipped = self.supplies.engine.read_material(table, columns, task)?.rows().1.to_vec();
        }
        Ok(content)
    }

    pub(super) fn learn(&mut self, Learn { table: file, options }: Learn) -> Result<Lesson> {
        let (mut table, columns) = self.table_for(&file, file.task.unwrap_or(Target::Either))?;
        let (engine, task) = (&self.supplies.engine, file.task.or(table.target_of(columns)).unwrap_or(Target::Score));
        engine.train(&engine.read_material(&mut table, columns, task)?, None, options, &report).map(lesson)
    }

    pub(super) fn rate_file(
        &mut self,
        RateFile { table, models, delivery }: RateFile,
    ) -> Result<(Option<Data>, Tally, Ranking)> {
        let (mut table, columns) = self.table_for(&table, Target::None)?;
        let (engine, meter, mut ranking) =
            (self.supplies.engine_with(&models)?, Meter::new(table.reading.rows, &report), Ranking::default());
        let mut watch = |row: &Row, answer: &Result<_>| {
            meter.advance(1, None);
            ranking.add(row, row.cell(columns.text), answer);
        };
        let mut out = Download::default();
        let tally = match delivery {
            Some(delivery) => engine.export_scores(&mut table, columns, delivery, &mut out, watch)?,
            None => engine.score_rows(&mut table, columns, |row, answer| {
                watch(&row, &answer);
                Ok(true)
            })?,
        };
        Ok((delivery.map(|_| out.finish()), tally, ranking.sorted()))
    }
}
