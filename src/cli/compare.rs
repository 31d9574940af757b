use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::Common;
use super::augment::{Guards, oversample, with_format};
use super::destination::Output;
use super::failure::{Result, about};
use super::files;
use super::output::{list_skipped, notice, progress_bar};
use crate::learn::compare::{Arm, ArmResult, Remedy};
use crate::table::Target;
use crate::wording::remedies;

#[derive(Args)]
pub struct Arguments {
    /// A table of texts and labels
    file: PathBuf,
    /// The rare class
    #[arg(long, allow_hyphen_values = true)]
    class: String,
    #[command(flatten)]
    guards: Guards,
    /// Export the table with the winning settings, as .csv, .tsv, .jsonl or .xlsx; - is standard output
    #[arg(long)]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Line {
    arm: Remedy,
    keep: Option<f64>,
    per_row: usize,
    f1: f32,
    f1_spread: f32,
    average_precision: f32,
    average_precision_spread: f32,
    /// The average precision of guessing.
    chance: f32,
    winner: bool,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<()> {
    let Arguments { file, class, guards, out } = arguments;
    let output = out.as_ref().map(|out| Output::create(out, [file].into_iter().chain(&common.words))).transpose()?;
    let (engine, rules) = (common.engine()?, guards.rules(common.seed));
    let (mut table, columns) = files::table(file, &common.table_choice(), Target::Class)?;
    let rows = about(file, || engine.read_class(&mut table, columns, class))?;
    list_skipped(&rows.skipped);
    let comparison = about(file, || engine.compare(&rows, &rules, &progress_bar("Comparing")))?;

    let mut printer = Output::printer(output.as_ref(), common.json);
    for ArmResult { arm, f1, average_precision, .. } in &comparison.results {
        let Arm { remedy, keep, per_row } = *arm;
        let line = Line {
            arm: remedy,
            keep: remedy.swaps_words().then_some(keep.get()),
            per_row,
            f1: f1.overall,
            f1_spread: f1.spread(),
            average_precision: average_precision.overall,
            average_precision_spread: average_precision.spread(),
            chance: comparison.chance(),
            winner: comparison.winner() == Some(*arm),
        };
        printer.print(&line, || {
            let name = remedies::arm(*arm);
            let Line { f1, f1_spread, average_precision, average_precision_spread, .. } = &line;
            format!("{name:<46} F1 {f1:.2} ± {f1_spread:.2}   average precision {average_precision:.2} ± {average_precision_spread:.2}")
        })?;
    }
    printer.flush()?;
    let verdict = remedies::verdict(&comparison);
    notice(format!("{verdict} (Guessing has average precision {:.2}.)", comparison.chance()));
    match (with_format(output, common)?, comparison.winning_job(class, &rules)) {
        (Some(output), Some(job)) => {
            oversample(file, &mut table, columns, &job, &engine, Some(output), |_, _| Ok(true))?
        }
        (Some(_), None) => notice("no setting won, so nothing was written"),
        (None, _) => {}
    }
    Ok(())
}
