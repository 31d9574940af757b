use std::path::PathBuf;

use clap::Args;

use super::Common;
use super::account;
use super::destination::Output;
use super::failure::{Result, about};
use super::files;
use super::output::{list_skipped, notice, progress_bar};
use crate::learn::{Material, Options, Recipe};
use crate::settings::{Trials, VariantsPerRow};
use crate::table::{Pick, TableChoice, Target};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum RecipeName {
    /// Word vectors and surface features under ridge regression and boosted trees
    #[default]
    Default,
    /// Hee-AI: 11 features, boosted trees and a TPE search
    Original,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Task {
    Scores,
    Classes,
}

#[derive(Args)]
pub struct Arguments {
    /// A CSV, TSV, JSON Lines or .xlsx table of texts and scores or classes
    file: PathBuf,
    /// Where to write the model
    #[arg(long)]
    out: PathBuf,
    /// What the labels are [default: scores if they are numbers, else classes]
    #[arg(long, value_enum)]
    task: Option<Task>,
    /// Rows with the same value in this column share a fold
    #[arg(long, value_name = "COLUMN")]
    group_column: Option<String>,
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

pub fn run(arguments: &Arguments, common: &Common) -> Result<()> {
    let output =
        Output::create(&arguments.out, [&arguments.file].into_iter().chain(&arguments.plain).chain(&common.words))?;
    let (engine, options) = (common.engine()?, arguments.options(common.seed)?);
    let [maximum, group] = [&arguments.max_column, &arguments.group_column].map(|name| name.as_deref().map(Pick::from));
    let asked = match arguments.task {
        Some(Task::Scores) => Target::Score,
        Some(Task::Classes) => Target::Class,
        None => Target::Either,
    };
    let (mut table, columns) =
        files::table(&arguments.file, &TableChoice { maximum, group, ..common.table_choice() }, asked)?;
    let target = if asked == Target::Either { table.target_of(columns) } else { Some(asked) };
    if target.is_none() {
        notice(
            "the labels are numbers, so they were taken as scores; if they are codes of classes, use --task classes",
        );
    }
    let material =
        about(&arguments.file, || engine.read_material(&mut table, columns, target.unwrap_or(Target::Score)))?;
    let (_, skipped) = material.rows();
    list_skipped(skipped);
    let statements = match (&arguments.plain, &material) {
        (Some(path), Material::Scores(scored)) => {
            Some(about(path, || engine.read_statements(files::source(path)?, scored.rows.lang))?)
        }
        (Some(_), Material::Classes(_)) => return Err(crate::Error::NotForClasses.into()),
        (None, _) => None,
    };
    if let Some(statements) = &statements {
        list_skipped(&statements.skipped);
    }
    let (model, account) = engine.train(&material, statements.as_ref(), options, &progress_bar("Learning"))?;
    let mut printer = Output::printer(Some(&output), common.json);
    output.write_whole(&model.to_bytes())?;
    printer.print(&account::Line::new(&account, skipped.len()), || {
        account::describe(&account, &arguments.file, skipped.len())
    })?;
    Ok(printer.flush()?)
}
