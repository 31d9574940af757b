//! The `hee` command.

mod account;
mod augment;
mod compare;
mod destination;
mod failure;
mod fetch;
mod files;
mod output;
mod pack;
mod score;
mod texts;
mod train;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::BoolishValueParser;
use clap::{Args, Parser, Subcommand};

use crate::Engine;
use crate::table::{Pick, Separator, TableChoice};
use crate::text::Lang;
use failure::Result;

const NOTICES: [&str; 2] = [include_str!("../../NOTICE.txt"), include_str!("../../NOTICE-CRATES.txt")];

/// Scores trivia like the panel of Trivia no Izumi, and augments text with synonyms.
#[derive(Parser)]
#[command(name = "hee", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Score texts from arguments, a table or standard input
    Score(score::Arguments),
    /// Learn a model from a table of texts and scores or classes
    Train(train::Arguments),
    /// Download the show's list
    Fetch(fetch::Arguments),
    /// List the synonyms of words
    Synonyms(augment::SynonymArguments),
    /// Reword texts, or oversample a class of a table
    Augment(augment::Arguments),
    /// Measure whether augmenting a rare class helps
    Compare(compare::Arguments),
    /// Build a pack from GloVe, fastText .vec or word2vec vectors
    Pack(pack::Arguments),
    /// Print the credits and licences of all that this program holds
    Licenses,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
struct Common {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
    /// The language of the texts [default: detected]
    #[arg(long, global = true)]
    lang: Option<Lang>,
    /// Fixes every random choice
    #[arg(long, global = true, default_value_t = 0)]
    seed: u64,
    /// The input's encoding, such as shift_jis [default: detected in files, UTF-8 on standard input]
    #[arg(long, global = true)]
    encoding: Option<String>,
    /// Use these vectors, made by `hee pack`
    #[arg(long, global = true, value_name = "PACK")]
    words: Option<PathBuf>,
    /// The column of texts, by name or number
    #[arg(long, global = true, value_name = "COLUMN")]
    text_column: Option<String>,
    /// The column of scores or classes, by name or number
    #[arg(long, global = true, value_name = "COLUMN")]
    label_column: Option<String>,
    /// A workbook's sheet, by name or number [default: the one that looks like the data]
    #[arg(long, global = true, value_name = "NAME")]
    sheet: Option<String>,
    /// Whether the table's first row names its columns [default: detected]
    #[arg(long, global = true, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    header: Option<bool>,
    /// What separates a text file's cells [default: detected]
    #[arg(long, global = true)]
    separator: Option<Separator>,
}

impl Common {
    fn engine(&self) -> Result<Engine> {
        let mut engine = Engine::embedded();
        if let Some(lang) = self.lang {
            engine = engine.assuming(lang);
        }
        if let Some(path) = &self.words {
            engine = files::read(path, |bytes| engine.with_words(&bytes))?;
        }
        Ok(match engine.own_words_lang() {
            Some(lang) => engine.only(lang)?,
            None => engine,
        })
    }

    fn table_choice(&self) -> TableChoice {
        TableChoice {
            text: self.text_column.as_deref().map(Pick::from),
            label: self.label_column.as_deref().map(Pick::from),
            maximum: None,
            group: None,
            encoding: self.encoding.clone(),
            separator: self.separator,
            sheet: self.sheet.clone(),
            has_header: self.header,
        }
    }
}

fn run(Cli { command, common }: Cli) -> Result<()> {
    match command {
        Command::Score(arguments) => score::run(&arguments, &common),
        Command::Train(arguments) => train::run(&arguments, &common),
        Command::Fetch(arguments) => fetch::run(&arguments, &common),
        Command::Synonyms(arguments) => augment::synonyms(&arguments, &common),
        Command::Augment(arguments) => augment::run(&arguments, &common),
        Command::Compare(arguments) => compare::run(&arguments, &common),
        Command::Licenses => {
            let mut printer = output::Printer::new(false);
            printer.print(&(), || NOTICES.concat())?;
            Ok(printer.flush()?)
        }
        Command::Pack(arguments) => pack::run(&arguments, &common),
    }
}

pub fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::notice(error.to_string());
            ExitCode::FAILURE
        }
    }
}
