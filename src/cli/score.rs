//! `hee score`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::Common;
use super::destination::Output;
use super::failure::{Failure, Result, about};
use super::files;
use super::output::{Printer, note_escapes, notice, one_line, progress_bar};
use super::texts::Texts;
use crate::engine::Tally;
use crate::score::Record;
use crate::table::Target;
use crate::{Engine, Error, Model, Score, work};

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
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<()> {
    let engine = engine(arguments, common)?;
    if let (Some(path), Some(out)) = (&arguments.input.file, &arguments.out) {
        let output = Output::create(out, [path].into_iter().chain(&arguments.model).chain(&common.words))?;
        return export(&engine, path, common, output);
    }
    let mut listing = Listing { printer: Printer::new(common.json), tally: Tally::default(), first_reason: None };
    match &arguments.input.file {
        Some(path) => {
            let (mut table, columns) = files::table(path, &common.table_choice(), Target::None)?;
            about(path, || {
                engine.score_rows(&mut table, columns, |row, score| listing.add(row.cell(columns.text), score))
            })?;
        }
        None => arguments.input.each_batch(common, |texts| {
            for (text, score) in texts.iter().zip(work::map(texts, |text| engine.score(text))) {
                listing.add(text, &score)?;
            }
            listing.printer.flush()?;
            Ok(!listing.printer.reader_left())
        })?,
    }
    listing.printer.flush()?;
    if listing.tally.scored > 0 { Ok(()) } else { Err(Failure::NothingScored { first_reason: listing.first_reason }) }
}

fn engine(arguments: &Arguments, common: &Common) -> Result<Engine> {
    let mut engine = common.engine()?;
    let mut own_lang = engine.own_words_lang();
    if let Some(path) = &arguments.model {
        let model = files::read(path, |bytes| Model::open(&bytes))?;
        own_lang = Some(model.lang());
        engine = engine.only(model.lang())?.with_model(model);
    }
    // A model that does not fit the vectors is one error for the run, not one for each text.
    if let Some(lang) = own_lang {
        engine.scorer(lang)?;
    }
    Ok(engine)
}

fn export(engine: &Engine, path: &Path, common: &Common, mut output: Output) -> Result<()> {
    let (mut table, columns) = files::table(path, &common.table_choice(), Target::None)?;
    let format = output.table_format(common.json)?;
    let tally =
        about(path, || engine.export_scores(&mut table, columns, format, &mut output, &progress_bar("Scoring")))?;
    notice(format!("scored {} rows; {} could not be scored", tally.scored, tally.unscored));
    note_escapes(tally.escaped);
    if tally.scored > 0 { output.finish() } else { Err(Failure::NothingScored { first_reason: None }) }
}

/// Prints a line for each text.
struct Listing {
    printer: Printer,
    tally: Tally,
    first_reason: Option<Error>,
}

impl Listing {
    /// Whether anyone is still reading.
    fn add(&mut self, text: &str, result: &crate::Result<Score>) -> crate::Result<bool> {
        self.tally.count(result);
        if let (Err(reason), None) = (result, &self.first_reason) {
            self.first_reason = Some(reason.clone());
        }
        let record = Record::new(text, result);
        self.printer.print(&record, || format!("{}\t{}", describe(result, record.note), one_line(text)))?;
        Ok(!self.printer.reader_left())
    }
}

fn describe(result: &crate::Result<Score>, note: Option<&str>) -> String {
    match (result, note) {
        (Ok(Score { hee: Some(hee), estimate, .. }), Some(note)) => {
            format!("{hee} hee ({note}; {estimate:.0} if it aired)")
        }
        (Ok(Score { hee: Some(hee), low, high, .. }), None) => format!("{hee} hee ({low:.0} to {high:.0} if it aired)"),
        (Ok(Score { estimate, low, high, .. }), _) => format!("{estimate:.3} (likely {low:.3} to {high:.3})"),
        (Err(reason), _) => format!("no score ({reason})"),
    }
}
