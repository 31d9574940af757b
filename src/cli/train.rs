use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::Common;
use super::destination::Output;
use super::failure::{Result, about};
use super::files;
use super::output::{list_skipped, progress_bar};
use crate::learn::{Learned, Options, Recipe};
use crate::settings::{Trials, VariantsPerRow};
use crate::table::{Pick, TableChoice, Target};
use crate::wording;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum RecipeName {
    /// Word vectors and surface features under ridge regression and boosted trees
    #[default]
    Default,
    /// Hee-AI: 11 features, boosted trees and a TPE search
    Original,
}

#[derive(Args)]
pub struct Arguments {
    /// A CSV, TSV, JSON Lines or .xlsx table of texts and scores
    file: PathBuf,
    /// Where to write the model
    #[arg(long)]
    out: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    recipe: RecipeName,
    /// Trials of the original recipe's search
    #[arg(long, default_value_t = Trials::default().get())]
    trials: usize,
    /// Train the judge from this table of plain statements, facts and ratings [default: keep the shipped one]
    #[arg(long, value_name = "FILE")]
    plain: Option<PathBuf>,
    /// Skip the 5-fold report
    #[arg(long)]
    no_eval: bool,
    /// Also train on this many safe variants of each row, and report their effect
    #[arg(long, value_name = "N", default_value_t = 0)]
    augment: usize,
    /// The column of maximum scores, by name or number; "" for none
    #[arg(long, value_name = "COLUMN")]
    max_column: Option<String>,
}

impl Arguments {
    fn options(&self, seed: u64) -> crate::Result<Options> {
        let trials = Trials::new(self.trials)?;
        let recipe = match self.recipe {
            RecipeName::Default => Recipe::Default,
            RecipeName::Original => Recipe::Original(trials),
        };
        Ok(Options { recipe, evaluate: !self.no_eval, variants_per_row: VariantsPerRow::new(self.augment)?, seed })
    }
}

#[derive(Serialize)]
struct Line {
    rows: usize,
    skipped: usize,
    mse: Option<f32>,
    baseline_mse: Option<f32>,
    r2: Option<f32>,
    r2_margin: Option<f32>,
    spearman: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tuned_mse: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mse_without_augmentation: Option<f32>,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<()> {
    let output =
        Output::create(&arguments.out, [&arguments.file].into_iter().chain(&arguments.plain).chain(&common.words))?;
    let (engine, options) = (common.engine()?, arguments.options(common.seed)?);
    let choice = TableChoice { maximum: arguments.max_column.as_deref().map(Pick::from), ..common.table_choice() };
    let (mut table, columns) = files::table(&arguments.file, &choice, Target::Score)?;
    let scored = about(&arguments.file, || engine.read_scored(&mut table, columns))?;
    list_skipped(&scored.rows.skipped);
    let statements = match &arguments.plain {
        Some(path) => Some(about(path, || engine.read_statements(files::source(path)?, scored.rows.lang))?),
        None => None,
    };
    if let Some(statements) = &statements {
        list_skipped(&statements.skipped);
    }
    let learned = engine.learn(&scored, statements.as_ref(), options, &progress_bar("Learning"))?;
    let mut printer = Output::printer(Some(&output), common.json);
    output.write_whole(&learned.model.to_bytes())?;

    let report = learned.report.as_ref();
    let line = Line {
        rows: scored.rows.examples.len(),
        skipped: scored.rows.skipped.len(),
        mse: report.map(|report| report.mse),
        baseline_mse: report.map(|report| report.baseline_mse),
        r2: report.map(|report| report.skill.r2),
        r2_margin: report.map(|report| report.skill.margin),
        spearman: report.map(|report| report.spearman),
        tuned_mse: learned.tuned_mse,
        mse_without_augmentation: report.and_then(|report| Some(report.without_variants?.0)),
    };
    printer.print(&line, || describe(&line, &learned))?;
    Ok(printer.flush()?)
}

fn describe(line: &Line, Learned { model, tuned_mse, report }: &Learned) -> String {
    let error = |mse: f32| {
        if model.is_hee() { format!("{:.2} hee", mse.sqrt() * model.unit()) } else { format!("{:.4}", mse.sqrt()) }
    };
    let mut lines =
        vec![format!("Learned from {} {} rows; skipped {}.", line.rows, wording::language(model.lang()), line.skipped)];
    if let Some(report) = report {
        lines.push(format!(
            "Typical error out of fold: {}, against {} for always guessing the mean.",
            error(report.mse),
            error(report.baseline_mse)
        ));
        lines.push(format!("R² {:.3} ± {:.3}, Spearman {:.2}.", report.skill.r2, report.skill.margin, report.spearman));
        if !report.skill.is_real() {
            lines.push("This model is not measurably better than guessing the mean.".to_owned());
        }
        if let Some((mse, gain)) = report.without_variants {
            lines.push(format!(
                "Without the variants: {}. They change R² by {:+.3} ± {:.3}.",
                error(mse),
                gain.r2,
                gain.margin
            ));
        }
        let features: Vec<String> = report.features.iter().take(5).map(|(factor, _)| wording::factor(factor)).collect();
        lines.extend((!features.is_empty()).then(|| format!("What matters most: {}.", features.join("; "))));
    }
    lines.extend(
        tuned_mse.map(|mse| format!("On the folds it was tuned on, which flatters it: {} (MSE {mse:.5}).", error(mse))),
    );
    lines.join("\n")
}
