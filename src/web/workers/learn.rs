//! Everything that reads a user's table: learning, scoring a file, oversampling and comparing.

use std::io::Cursor;
use std::rc::Rc;

use super::library::Library;
use super::{Answer, serve};
use crate::augment::Variant;
use crate::augment::oversample::{Job, Pool, Summary};
use crate::error::{Error, Result};
use crate::learn::compare::{Comparison, compare};
use crate::learn::learn;
use crate::score::batch::{self, Tally};
use crate::table::export::Format;
use crate::table::labelled::{Classes, Labelled};
use crate::table::scored::Scored;
use crate::table::{Columns, Table, Target, aired};
use crate::text::Lang;
use crate::web::assets::Asset;
use crate::web::protocol::*;
use crate::work::{OnProgress, Progress};

const STARTER_SET: &[u8] = include_bytes!("../../../data/starter.csv");
const PREVIEW_ROWS: usize = 5;
const PREVIEW_CHARS: usize = 120;
const PREVIEW_VARIANTS: usize = 8;

pub fn main() {
    let mut library = Library::default();
    serve(move |message| {
        let (library, progress) = (&mut library, &message.reporter());
        match message.call.as_str() {
            Supply::NAME => message.answer(|call| Ok(library.supply(&call)?)),
            StarterSet::NAME => message.answer(|StarterSet {}| Ok(bytes(STARTER_SET.to_vec()))),
            UnpackList::NAME => message.answer(|call: UnpackList| Ok(unpack_list(&call.bytes)?)),
            Inspect::NAME => message.answer(|call| Ok(inspect(&call)?)),
            Learn::NAME => message.answer(|call| lesson(library, &call, progress)),
            RateFile::NAME => message.answer(|call| rate_file(library, &call, progress)),
            Preview::NAME => message.answer(|call| preview(library, &call)),
            Oversample::NAME => message.answer(|call| oversample(library, &call, progress)),
            Compare::NAME => message.answer(|call| comparison(library, &call, progress)),
            _ => Err(Error::WorkerStopped.into()),
        }
    });
}

fn bytes(bytes: Vec<u8>) -> Bytes {
    Rc::new(bytes.into())
}

fn unpack_list(pinned: &[u8]) -> Result<Bytes> {
    let mut csv = Vec::new();
    aired::write(&aired::parse_pinned(pinned)?, Format::Csv, &mut csv)?;
    Ok(bytes(csv))
}

impl TableFile {
    fn table(&self) -> Result<Table> {
        Table::open(Cursor::new(self.bytes.to_vec()), &self.choice)
    }

    fn open(&self, target: Target) -> Result<(Table, Columns)> {
        let table = self.table()?;
        table.columns(&self.choice, target).map(|columns| (table, columns))
    }
}

fn inspect(Inspect { table: file, target }: &Inspect) -> Result<Inspection> {
    let mut table = file.table()?;
    let columns = table.columns(&file.choice, *target);
    let content = columns.clone().and_then(|columns| match target {
        Target::None => {
            Ok(Content { rows: table.rows()?.try_fold(0, |rows, row| row.map(|_| rows + 1))?, ..Content::default() })
        }
        Target::Score => {
            let Labelled { examples, skipped, .. } = Scored::read(&mut table, columns, None)?.rows;
            Ok(Content { rows: examples.len(), skipped, classes: Vec::new() })
        }
        Target::Class => {
            let mut classes: Vec<_> = Classes::count(&mut table, columns)?.0.into_iter().collect();
            classes.sort_by_key(|(_, rows)| *rows);
            Ok(Content { rows: classes.iter().map(|(_, rows)| rows).sum(), skipped: Vec::new(), classes })
        }
    });
    let excerpts = |row: &crate::table::Row| {
        (0..table.names.len()).map(|at| row.cell(at).chars().take(PREVIEW_CHARS).collect()).collect()
    };
    let first_rows = table.sample.iter().take(PREVIEW_ROWS).map(excerpts).collect();
    Ok(Inspection { names: table.names, first_rows, columns: columns.ok(), content })
}

fn lesson(library: &Library, Learn { table, options }: &Learn, progress: OnProgress) -> Answer<Lesson> {
    let (mut table, columns) = table.open(Target::Score)?;
    let scored = Scored::read(&mut table, columns, None)?;
    let lang = scored.rows.lang;
    let lexicon = library.lexicon(lang, &[Asset::Model(lang)])?;
    let augmenter = (options.variants_per_row > 0).then(|| library.augmenter(lang)).transpose()?;
    let mut learned = learn(&scored, *options, lexicon, augmenter, progress)?;
    learned.keep_gate_of(library.shipped_model(lang)?);
    Ok(Lesson {
        lang,
        is_hee: scored.is_hee,
        model: bytes(learned.model.to_bytes()),
        tuned_mse: learned.tuned_mse,
        report: learned.report,
    })
}

fn rate_file(
    library: &mut Library,
    RateFile { table, models, format }: &RateFile,
    progress: OnProgress,
) -> Answer<(Bytes, Tally)> {
    let (mut table, columns) = table.open(Target::None)?;
    // Only the languages that occur are downloaded.
    let (mut occurs, mut rows) = ([false; 2], 0);
    for row in table.rows()? {
        Lang::of(row?.cell(columns.text)).iter().for_each(|&lang| occurs[lang as usize] = true);
        rows += 1;
    }
    Lang::ALL.iter().try_for_each(|&lang| library.use_model(lang, models))?;
    let [ja, en] = Lang::ALL.map(|lang| occurs[lang as usize].then(|| library.scorer(lang)).transpose());
    let scorers = [ja?, en?];
    let score = |text: &str| scorers[Lang::of(text)? as usize].ok_or(Error::UnknownLanguage)?.score(text);
    let mut out = Vec::new();
    let report = |done: usize| progress(Progress { share: done as f32 / rows as f32, relative_error: None });
    let tally = batch::export(&mut table, columns, score, *format, &mut out, report)?;
    Ok((bytes(out), tally))
}

fn pool<'a>(
    library: &'a mut Library,
    file: &TableFile,
    job: &'a Job,
    words: Option<&Bytes>,
) -> Answer<(Table, Columns, Pool<'a>)> {
    let (mut table, columns) = file.open(Target::Class)?;
    library.use_words(words)?;
    let augmenter = library.augmenter(table.lang(columns)?)?;
    let pool = Pool::gather(&mut table, columns, job, augmenter, true)?;
    Ok((table, columns, pool))
}

fn preview(
    library: &mut Library,
    Preview { table, job, words }: &Preview,
) -> Answer<(Vec<(String, Variant)>, Summary)> {
    let (_, columns, pool) = pool(library, table, job, words.as_ref())?;
    let mut pairs: Vec<(String, Variant)> = Vec::new();
    let mut seen = 0;
    let summary = pool.draw(&|_| (), |source, variant| {
        let source = source.row.cell(columns.text);
        if pairs.last().is_none_or(|(last, _)| last != source) {
            pairs.push((source.to_owned(), variant));
        }
        seen += 1;
        Ok(pairs.len() < PREVIEW_VARIANTS && seen < 2_000)
    })?;
    Ok((pairs, summary))
}

fn oversample(library: &mut Library, call: &Oversample, progress: OnProgress) -> Answer<(Bytes, Summary)> {
    let (mut table, _, pool) = pool(library, &call.table, &call.job, call.words.as_ref())?;
    let mut out = Vec::new();
    let summary = pool.export(&mut table, call.format, &mut out, progress, |_, _| Ok(()))?;
    Ok((bytes(out), summary))
}

fn comparison(
    library: &mut Library,
    Compare { table, class, rules, words }: &Compare,
    progress: OnProgress,
) -> Answer<Comparison> {
    let (mut table, columns) = table.open(Target::Class)?;
    let rows = Labelled::one_class(&mut table, columns, None, class)?;
    library.use_words(words.as_ref())?;
    Ok(compare(&rows, library.augmenter(rows.lang)?, rules, progress)?)
}
