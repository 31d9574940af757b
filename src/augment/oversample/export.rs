//! Writes a table with its new rows, each marked with its source.

use std::io::Write;

use super::{Amount, Fill, Pool, SourceRow, Summary};
use crate::augment::Variant;
use crate::error::Result;
use crate::table::export::{Export, Format};
use crate::table::{AUGMENTED, Cell, Row, SOURCE_ROW, Table};
use crate::work::OnProgress;

impl Pool<'_> {
    /// Writes every row of the table and then the new ones. `also` sees the new ones.
    ///
    /// # Errors
    /// If the table cannot be read again or `out` refuses a write.
    pub fn export(
        &self,
        table: &mut Table,
        format: Format,
        out: impl Write,
        progress: OnProgress,
        mut also: impl FnMut(&SourceRow, &Variant) -> Result<()>,
    ) -> Result<Summary> {
        let weights = self.weights()?;
        let marks = if self.marks().is_some() { &[][..] } else { &[SOURCE_ROW, AUGMENTED] };
        let added: Vec<&str> = marks.iter().copied().chain(weights.as_ref().map(|_| "weight")).collect();
        let mut export = Export::new(out, format, &table.headings, &added)?;
        for (number, row) in (1..).zip(table.rows()?) {
            self.write(&mut export, number, &row?, None, weights.as_deref())?;
        }
        let summary = self.draw(progress, |source, variant| {
            self.write(&mut export, source.number, &source.row, Some(&variant), weights.as_deref())?;
            also(source, &variant).map(|()| true)
        })?;
        Ok(Summary { escaped: export.finish()?, has_weights: weights.is_some(), ..summary })
    }

    /// The columns of the source and the mark, if the table is an earlier export.
    fn marks(&self) -> Option<(usize, usize)> {
        self.columns.source_row.zip(self.columns.augmented)
    }

    fn write(
        &self,
        export: &mut Export<impl Write>,
        number: usize,
        row: &Row,
        variant: Option<&Variant>,
        weights: Option<&[String]>,
    ) -> Result<()> {
        let (columns, marks) = (self.columns, self.marks());
        // A row added to an earlier export has no source yet, and gets a number that no other has.
        let number = (number + marks.map_or(0, |_| self.last_source)).to_string();
        let (source, mark) = (Cell::number(&number), Cell::number(if variant.is_some() { "1" } else { "0" }));
        let cell = |column: usize| match (variant, marks, row.typed(column)) {
            (Some(variant), ..) if column == columns.text => Cell::text(&variant.text),
            (_, Some((at, _)), own) if column == at && own.text.trim().is_empty() => source,
            (_, Some((_, at)), own) if column == at && (variant.is_some() || own.text.trim().is_empty()) => mark,
            (.., own) => own,
        };
        let weight =
            weights.map(|weights| Cell::number(self.classes.of_row(row, columns).map_or("1", |class| &weights[class])));
        let added = [source, mark].into_iter().filter(|_| marks.is_none()).chain(weight);
        export.write((0..columns.width).map(cell).chain(added).chain(row.beyond(columns.width)))
    }

    /// By class, if the job asks for any. They depend on how many rows can be made, so those are drawn once ahead.
    fn weights(&self) -> Result<Option<Vec<String>>> {
        let job = self.job;
        if job.weigh_class.is_none() && (job.fill != Fill::Weights || self.classes.all.is_empty()) {
            return Ok(None);
        }
        let mut sizes: Vec<usize> = self.classes.all.iter().map(|class| class.rows).collect();
        self.draw(&|_| (), |source, _| {
            if let Some(class) = self.classes.of_row(&source.row, self.columns) {
                sizes[class] += 1;
            }
            Ok(true)
        })?;
        let mut targets = sizes.clone();
        match (&job.weigh_class, &job.class) {
            (Some(name), _) => {
                let class = self.classes.named(name)?;
                targets[class] = sizes.iter().sum::<usize>() - sizes[class];
            }
            (None, Some(name)) if job.amount != Amount::Balance => {
                let class = self.classes.named(name)?;
                targets[class] = self.classes.all[class].rows + self.summary.wanted;
            }
            (None, _) => targets.fill(self.classes.largest(None)),
        }
        let weight = |(target, size): (usize, usize)| {
            if target == size { "1".to_owned() } else { format!("{:.4}", target as f64 / size as f64) }
        };
        Ok(Some(targets.into_iter().zip(sizes).map(weight).collect()))
    }
}
