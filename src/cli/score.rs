use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::PathBuf;

use clap::Args;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Serialize;

use super::Common;
use super::files::{self, Output};
use super::output::{Printer, note_escapes, notice, one_line};
use super::packs::Packs;
use crate::error::{Error, Result};
use crate::limits;
use crate::score::batch::{self, Tally};
use crate::score::{Model, Score, Scorer};
use crate::table::{Target, encoding_named};
use crate::text::Lang;
use crate::work;

#[derive(Args)]
pub struct Arguments {
    /// The texts [default: the lines of standard input]
    #[arg(value_name = "TEXT", conflicts_with = "file")]
    texts: Vec<String>,
    /// A table, or a text file with one text a line
    #[arg(long)]
    file: Option<PathBuf>,
    /// A model from `hee train` or the page [default: the shipped ones]
    #[arg(long)]
    model: Option<PathBuf>,
    /// Write the table with the scores added, as .csv, .tsv or .jsonl
    #[arg(long, requires = "file")]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Line<'a> {
    text: &'a str,
    lang: Option<Lang>,
    hee: Option<u8>,
    estimate: Option<f32>,
    low: Option<f32>,
    high: Option<f32>,
    trivia: Option<f32>,
    rank: Option<u8>,
    /// Why `hee` is below `estimate`.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    /// Why there is no score.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

fn print(printer: &mut Printer, text: &str, result: &Result<Score>) -> Result<()> {
    let score = result.as_ref().ok();
    let line = Line {
        text,
        lang: score.map(|score| score.lang),
        hee: score.and_then(|score| score.hee),
        estimate: score.map(|score| score.estimate),
        low: score.map(|score| score.low),
        high: score.map(|score| score.high),
        trivia: score.and_then(|score| score.trivia),
        rank: score.map(|score| score.rank),
        note: score.and_then(|score| score.doubt).map(|doubt| doubt.to_string()),
        reason: result.as_ref().err().map(Error::to_string),
    };
    printer.print(&line, || {
        let verdict = match result {
            Ok(Score { hee: Some(hee), doubt: Some(doubt), estimate, .. }) => {
                format!("{hee} hee ({doubt}; {estimate:.0} if it aired)")
            }
            Ok(Score { hee: Some(hee), low, high, .. }) => format!("{hee} hee (likely {low:.0} to {high:.0})"),
            Ok(Score { estimate, low, high, .. }) => format!("{estimate:.3} (likely {low:.3} to {high:.3})"),
            Err(reason) => format!("no score ({reason})"),
        };
        format!("{verdict}\t{}", one_line(text))
    })?;
    if printer.reader_left() { Err(Error::Cancelled) } else { Ok(()) }
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<()> {
    let packs = Packs::new(common)?;
    let own_model = arguments.model.as_ref().map(|path| files::read(path, |bytes| Model::open(&bytes))).transpose()?;
    let model_lang = own_model.as_ref().map(|model| model.lexicon.lang);
    if let Some((asked, own)) = common.lang.zip(model_lang)
        && asked != own
    {
        return Err(Error::bad_option("--lang", format!("{}, the language of --model", own.code())));
    }
    let scorer = |lang: Lang| -> Result<Scorer> {
        let scorer =
            Scorer::new(own_model.as_ref().map_or_else(|| packs.shipped_model(lang), Ok)?, packs.lexicon(lang)?)?;
        Ok(if common.lang.is_some() { scorer.trusting_language() } else { scorer })
    };
    // A model that does not fit is one error for the run, not one for each text.
    let fixed = packs.fixed_lang.or(model_lang).map(scorer).transpose()?;
    let score = |text: &str| fixed.map_or_else(|| scorer(packs.lang_of(text)?), Ok)?.score(text);

    let mut printer = Printer::new(common.json);
    let mut first_refusal = None;
    let mut emit = |printer: &mut Printer, text: &str, score: &Result<Score>| {
        first_refusal = first_refusal.take().or(score.as_ref().err().cloned());
        print(printer, text, score)
    };
    let mut tally = Tally::default();
    let mut score_all = |texts: &[String]| {
        for (text, score) in texts.iter().zip(work::map(texts, |text| score(text))) {
            tally.count(&score);
            emit(&mut printer, text, &score)?;
        }
        printer.flush()
    };
    if let Some(path) = &arguments.file {
        let inputs = [&arguments.file, &arguments.model, &common.words].into_iter().flatten();
        let output = arguments.out.as_ref().map(|out| Output::create(out, inputs)).transpose()?;
        let (mut table, columns) = files::table(path, &common.column_choice(), Target::None)?;
        if let Some(mut output) = output {
            let format = output.table_format()?;
            tally = files::about(path, || batch::export(&mut table, columns, score, format, output.writer(), |_| ()))?;
            notice(format!("scored {} rows; {} could not be scored", tally.scored, tally.unscored));
            note_escapes(tally.escaped);
            if tally.scored > 0 {
                output.finish()?;
            }
        } else {
            let each =
                |row: &crate::table::Row, score: &Result<Score>| emit(&mut printer, row.cell(columns.text), score);
            tally = files::about(path, || batch::each_row(&mut table, columns, score, each))?;
            printer.flush()?;
        }
    } else if arguments.texts.is_empty() {
        read_lines(common, &mut score_all)?;
    } else {
        score_all(&arguments.texts)?;
    }
    match (tally.scored, first_refusal) {
        (0, Some(reason)) => Err(reason.in_file(Error::NothingScored)),
        (0, None) => Err(Error::NothingScored),
        _ => Ok(()),
    }
}

/// Hands over the lines of standard input as they come, so that a person or a program can wait for each answer.
pub fn read_lines(common: &Common, mut each: impl FnMut(&[String]) -> Result<()>) -> Result<()> {
    if io::stdin().is_terminal() {
        notice("type one text a line; end with Ctrl-D");
    }
    let encoding = encoding_named(common.encoding.as_deref().unwrap_or("utf-8"))?;
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .bom_override(true)
        .build_with_buffer(io::stdin(), vec![0; 1 << 18])?;
    let (mut input, mut batch) = (BufReader::with_capacity(1 << 18, decoded), Vec::new());
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(limits::ROW_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        } else if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        batch.push(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned());
        if !input.buffer().contains(&b'\n') {
            each(&std::mem::take(&mut batch))?;
        }
    }
}
