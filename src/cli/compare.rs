use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::Common;
use super::augment::{Guards, oversample, with_format};
use super::destination::Output;
use super::failure::{Result, about};
use super::files;
use super::output::{list_skipped, notice, progress_bar};
use crate::learn::compare::{Arm, ArmResult, Remedy, Share};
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
    /// Save the winner as a classifier, for `hee score --model`
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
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
    let Arguments { file, class, guards, out, model } = arguments;
    let create = |path: &Option<PathBuf>| {
        path.as_ref().map(|path| Output::create(path, [file].into_iter().chain(&common.words))).transpose()
    };
    let (output, model_output) = (create(out)?, create(model)?);
    let (engine, rules) = (common.engine()?, guards.rules(common.seed));
    let (mut table, columns) = files::table(file, &common.table_choice(), Target::Class)?;
    let mut contest = about(file, || engine.contest(&mut table, columns, class, &rules))?;
    list_skipped(&contest.classed.rows.skipped);
    let comparison = about(file, || contest.compare(Share::All, &progress_bar("Comparing")))?;

    let mut printer = Output::printer(output.as_ref().or(model_output.as_ref()), common.json);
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
    notice(remedies::measures(&comparison));
    notice(verdict);
    let Some(winner) = comparison.winner() else {
        if output.is_some() || model_output.is_some() {
            notice("no setting won, so nothing was written");
        }
        return Ok(());
    };
    if let Some(output) = model_output {
        output.write_whole(&contest.model(winner, &progress_bar("Learning"))?.0.to_bytes())?;
    }
    match with_format(output, common)? {
        None => Ok(()),
        output => oversample(file, &mut table, columns, &winner.job(class, &rules), &engine, output, |_, _| Ok(true)),
    }
}
