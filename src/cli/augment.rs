use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::Common;
use super::destination::Output;
use super::failure::{Result, about};
use super::files;
use super::output::{Printer, note_escapes, notice, one_line, progress_bar};
use super::texts::Texts;
use crate::augment::oversample::{Amount, Fill, Job, SourceRow, Summary};
use crate::augment::{Mode, Rules, Variant};
use crate::error::Quantity;
use crate::settings::{Keep, Ratio};
use crate::table::export::{Export, Format};
use crate::table::{AUGMENTED, Cell, Columns, SOURCE_ROW, Table, Target};
use crate::wording::remedies;
use crate::{Engine, Error, limits};

const VARIANTS_PER_TEXT: usize = 5;

#[derive(Args)]
pub struct SynonymArguments {
    #[arg(value_name = "WORD", required = true)]
    inputs: Vec<String>,
    #[arg(long, value_enum, default_value_t)]
    mode: Mode,
}

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Texts,
    /// Augment only the rows with this label
    #[arg(long, requires = "file", allow_hyphen_values = true)]
    class: Option<String>,
    /// New texts for each TEXT [default: 5], or in all for a file [default: one for each row]
    #[arg(long)]
    count: Option<usize>,
    /// Grow the class to this multiple of the largest other class
    #[arg(long, requires = "class", conflicts_with = "count")]
    ratio: Option<f64>,
    /// Grow every class toward the largest
    #[arg(long, requires = "file", conflicts_with_all = ["class", "count", "ratio"])]
    balance: bool,
    /// What makes up for variants that cannot be found
    #[arg(long, value_enum, default_value_t, requires = "file")]
    fill: Fill,
    /// The chance that a word with synonyms stays
    #[arg(long, default_value_t = Keep::default().get())]
    keep: f64,
    #[arg(long, value_enum, default_value_t)]
    mode: Mode,
    #[command(flatten)]
    guards: Guards,
    /// Write the original and new rows, as .csv, .tsv, .jsonl or .xlsx; - is standard output
    #[arg(long)]
    out: Option<PathBuf>,
}

#[derive(Args)]
pub struct Guards {
    /// A phrase to leave as it is; may be repeated
    #[arg(long, value_name = "PHRASE")]
    protect: Vec<String>,
    /// A swap never to make, in any form; may be repeated
    #[arg(long, value_name = "FROM=TO", value_parser = pair)]
    reject: Vec<(String, String)>,
    /// A swap of your own, made just as it is written; may be repeated
    #[arg(long, value_name = "FROM=TO", value_parser = pair)]
    swap: Vec<(String, String)>,
}

fn pair(text: &str) -> std::result::Result<(String, String), &'static str> {
    let (from, to) = text.split_once('=').ok_or("a swap must be written FROM=TO")?;
    Ok((from.to_owned(), to.to_owned()))
}

impl Guards {
    pub fn rules(&self, seed: u64) -> Rules {
        Rules {
            protected: self.protect.clone(),
            rejected: self.reject.clone(),
            added: self.swap.clone(),
            seed,
            ..Rules::default()
        }
    }
}

pub fn synonyms(arguments: &SynonymArguments, common: &Common) -> Result<()> {
    let (engine, mut printer) = (common.engine()?, Printer::new(common.json));
    for word in &arguments.inputs {
        let found = engine.augmenter_for(word).ok().and_then(|augmenter| augmenter.synonyms_of(word, arguments.mode));
        if found.is_none() {
            notice(format!("{word:?} is not a word that Hee knows"));
        }
        let synonyms: Vec<String> = found.into_iter().flatten().map(|(synonym, _)| synonym).collect();
        printer.print(&json!({ "word": word, "synonyms": synonyms }), || {
            format!("{}\t{}", one_line(word), one_line(&synonyms.join(", ")))
        })?;
    }
    Ok(printer.flush()?)
}

fn print(printer: &mut Printer, source: &str, source_row: usize, variant: &Variant) -> crate::Result<()> {
    #[derive(Serialize)]
    struct Change<'a> {
        from: &'a str,
        to: &'a str,
    }
    #[derive(Serialize)]
    struct Line<'a> {
        source: &'a str,
        text: &'a str,
        swaps: Vec<Change<'a>>,
        source_row: usize,
    }
    let swaps = variant.swaps.iter().map(|swap| Change { from: &swap.from, to: &swap.to }).collect();
    printer.print(&Line { source, text: &variant.text, swaps, source_row }, || one_line(&variant.text))
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<()> {
    let rules = Rules { mode: arguments.mode, keep: Keep::new(arguments.keep)?, ..arguments.guards.rules(common.seed) };
    let output = arguments
        .out
        .as_ref()
        .map(|out| Output::create(out, arguments.input.file.iter().chain(&common.words)))
        .transpose()?;
    let (engine, mut printer) = (common.engine()?, Output::printer(output.as_ref(), common.json));
    let Some(path) = &arguments.input.file else { return reword(arguments, common, &rules, &engine, output) };

    let target = if arguments.class.is_some() || arguments.balance { Target::Class } else { Target::None };
    let (mut table, columns) = files::table(path, &common.table_choice(), target)?;
    let amount = match (arguments.ratio, arguments.count) {
        _ if arguments.balance => Amount::Balance,
        (Some(ratio), _) => Amount::Ratio(Ratio::new(ratio)?),
        (None, Some(count)) => Amount::Count(count),
        (None, None) => Amount::PerRow(1),
    };
    let job = Job { class: arguments.class.clone(), amount, fill: arguments.fill, rules, weigh_class: None };
    let lists_texts = output.is_none() || common.json;
    let list = |source: &SourceRow, variant: &Variant| {
        if lists_texts {
            print(&mut printer, source.row.cell(columns.text), source.number, variant)?;
        }
        Ok(!printer.reader_left())
    };
    oversample(path, &mut table, columns, &job, &engine, with_format(output, common)?, list)?;
    Ok(printer.flush()?)
}

pub fn with_format(output: Option<Output>, common: &Common) -> Result<Option<(Output, Format)>> {
    output.map(|output| output.table_format(common.json).map(|format| (output, format))).transpose()
}

/// `list` sees each new text. Without an `output`, it can stop the run by returning `false`.
pub fn oversample(
    path: &Path,
    table: &mut Table,
    columns: Columns,
    job: &Job,
    engine: &Engine,
    output: Option<(Output, Format)>,
    mut list: impl FnMut(&SourceRow, &Variant) -> crate::Result<bool>,
) -> Result<()> {
    let pool = about(path, || engine.oversample(table, columns, job))?;
    let progress = progress_bar("Augmenting");
    let Summary { rows, sources, unusable, without_swaps, wanted, made, filled, has_weights, escaped } = match output {
        Some((mut output, format)) => {
            let summary =
                pool.export(table, format, &mut output, &progress, |source, variant| list(source, variant).map(drop))?;
            output.finish().map(|()| summary)?
        }
        None => pool.draw(&|_| (), |source, variant| list(source, &variant))?,
    };
    drop(progress);
    notice(format!("made {made} new texts from {sources} of {rows} rows; {without_swaps} allowed no swap"));
    if unusable > 0 {
        notice(format!("{unusable} rows were left as they are: empty, too long, damaged or in another language"));
    }
    if filled > 0 {
        notice(format!("{filled} of the new texts make up for variants that could not be found"));
    }
    note_shortfall(made, wanted, "the rows");
    if made < wanted && job.fill == Fill::Nothing && !matches!(job.amount, Amount::PerRow(_)) {
        notice("--fill copies, raw or weights makes up the rest");
    }
    if has_weights {
        notice(remedies::weight_column());
    }
    note_escapes(escaped);
    Ok(())
}

fn note_shortfall(made: usize, wanted: usize, subject: &str) {
    if made < wanted {
        notice(format!("only {made} distinct variants of {subject} were found, {} short of {wanted}", wanted - made));
    }
}

fn reword(
    arguments: &Arguments,
    common: &Common,
    rules: &Rules,
    engine: &Engine,
    output: Option<Output>,
) -> Result<()> {
    let count = arguments.count.unwrap_or(if rules.keep < Keep::ALL { VARIANTS_PER_TEXT } else { 1 });
    Quantity::Variants.at_most(count, limits::VARIANTS_OF_ONE_TEXT)?;
    let mut printer = Output::printer(output.as_ref(), common.json);
    let mut output = with_format(output, common)?;
    let mut export = match &mut output {
        Some((output, format)) => Some(Export::new(output, *format, &[], &["text", SOURCE_ROW, AUGMENTED])?),
        None => None,
    };
    let (rewording, mut number) = (engine.rewording(rules), 0);
    arguments.input.each_batch(common, |texts| {
        for text in texts {
            number += 1;
            let source = number.to_string();
            let is_listing = export.is_none() || common.json;
            let mut write = |text: &str, mark: &str| match &mut export {
                Some(export) => export.write([Cell::text(text), Cell::number(&source), Cell::number(mark)]),
                None => Ok(()),
            };
            write(text, "0")?;
            let made = rewording.each(text, count, |variant| {
                write(&variant.text, "1")?;
                if is_listing {
                    print(&mut printer, text, number, &variant)?;
                }
                Ok(!printer.reader_left() || arguments.out.is_some())
            });
            match made {
                Ok(_) if printer.reader_left() && export.is_none() => return Ok(false),
                Ok(made) => note_shortfall(made, count, &format!("text {number}")),
                Err(failed @ Error::Write(_)) => return Err(failed),
                Err(reason) => notice(format!("text {number} was left as it is: {reason}")),
            }
        }
        printer.flush()?;
        Ok(export.is_some() || !printer.reader_left())
    })?;
    note_escapes(export.map_or(Ok(0), Export::finish)?);
    output.map_or(Ok(()), |(output, _)| output.finish())
}
