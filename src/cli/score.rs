//! `hee score`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;

use super::Common;
use super::destination::Output;
use super::failure::{Failure, Result, about};
use super::files;
use super::output::{Printer, note_escapes, notice, one_line, progress_bar};
use super::texts::Texts;
use crate::engine::{Delivery, Tally};
use crate::score::{Best, Record};
use crate::table::Target;
use crate::wording::numbers;
use crate::work::Meter;
use crate::{Answer, Engine, Error, Trained, work};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Texts,
    /// A model from `hee train` or the page [default: the shipped ones]
    #[arg(long)]
    model: Option<PathBuf>,
    /// Write the table with the scores added, as .csv, .tsv, .jsonl or .xlsx; - is standard output
    #[arg(long, requires = "file")]
    out: Option<PathBuf>,
    /// Only the best N, best first; for a classifier, those that it is surest of
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<()> {
    let (engine, top) = (engine(arguments, common)?, arguments.top.map(NonZeroUsize::get));
    if let (Some(path), Some(out)) = (&arguments.input.file, &arguments.out) {
        let output = Output::create(out, [path].into_iter().chain(&arguments.model).chain(&common.words))?;
        return export(&engine, path, common, top, output);
    }
    let mut listing = Listing {
        printer: Printer::new(common.json),
        tally: Tally::default(),
        first_reason: None,
        best: top.map(Best::new),
    };
    match &arguments.input.file {
        Some(path) => {
            let (mut table, columns) = files::table(path, &common.table_choice(), Target::None)?;
            about(path, || {
                engine.score_rows(&mut table, columns, |row, score| listing.add(row.cell(columns.text), score))
            })?;
        }
        None => arguments.input.each_batch(common, |texts| {
            for (text, score) in texts.iter().zip(work::map(texts, |text| engine.answer(text))) {
                listing.add(text, score)?;
            }
            listing.printer.flush()?;
            Ok(!listing.printer.reader_left())
        })?,
    }
    for (text, answer) in listing.best.take().map(Best::in_order).unwrap_or_default() {
        listing.print(&text, &Ok(answer))?;
    }
    listing.printer.flush()?;
    if listing.tally.scored > 0 { Ok(()) } else { Err(Failure::NothingScored { first_reason: listing.first_reason }) }
}

fn engine(arguments: &Arguments, common: &Common) -> Result<Engine> {
    let mut engine = common.engine()?;
    let mut own_lang = engine.own_words_lang();
    if let Some(path) = &arguments.model {
        let model = files::read(path, |bytes| Trained::open(&bytes))?;
        own_lang = Some(model.lang());
        engine = engine.only(model.lang())?.with_model(model);
    }
    // A model that does not fit the vectors is one error for the run, not one for each text.
    if let Some(lang) = own_lang {
        engine.prepare(lang)?;
    }
    Ok(engine)
}

fn export(engine: &Engine, path: &Path, common: &Common, top: Option<usize>, mut output: Output) -> Result<()> {
    let (mut table, columns) = files::table(path, &common.table_choice(), Target::None)?;
    let (delivery, progress) = (Delivery { format: output.table_format(common.json)?, top }, progress_bar("Scoring"));
    let meter = Meter::new(table.reading.rows, &progress);
    let tally = about(path, || {
        engine.export_scores(&mut table, columns, delivery, &mut output, |_, _| meter.advance(1, None))
    })?;
    drop(progress);
    notice(format!("scored {} rows; {} could not be scored", tally.scored, tally.unscored));
    note_escapes(tally.escaped);
    if tally.scored > 0 { output.finish() } else { Err(Failure::NothingScored { first_reason: None }) }
}

/// Prints a line for each text.
struct Listing {
    printer: Printer,
    tally: Tally,
    first_reason: Option<Error>,
    /// Under `--top`, nothing is printed until the end.
    best: Option<Best<String>>,
}

impl Listing {
    /// Whether anyone is still reading.
    fn add(&mut self, text: &str, result: crate::Result<Answer>) -> crate::Result<bool> {
        self.tally.count(&result);
        if let (Err(reason), None) = (&result, &self.first_reason) {
            self.first_reason = Some(reason.clone());
        }
        match &mut self.best {
            Some(best) => best.offer(text.to_owned(), result),
            None => self.print(text, &result)?,
        }
        Ok(!self.printer.reader_left())
    }

    fn print(&mut self, text: &str, result: &crate::Result<Answer>) -> crate::Result<()> {
        let record = Record::new(text, result);
        self.printer.print(&record, || format!("{}\t{}", one_line(&describe(result, record.note)), one_line(text)))
    }
}

fn describe(result: &crate::Result<Answer>, note: Option<&str>) -> String {
    let score = match result {
        Ok(Answer::Score(score)) => score,
        Ok(Answer::Class(found)) => return format!("{} ({:.0}%)", found.label().0, found.label().1 * 100.0),
        Err(reason) => return format!("no score ({reason})"),
    };
    let [estimate, low, high] = numbers::forecast(score);
    match (score.hee, note) {
        (Some(hee), Some(note)) => format!("{hee} hee ({note}; {estimate} if it aired)"),
        (Some(hee), None) => format!("{hee} hee ({low} to {high} if it aired)"),
        (None, _) => format!("{estimate} (likely {low} to {high})"),
    }
}
