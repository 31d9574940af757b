//! Everything but the live score: synonyms, and whatever reads a user's table.

use std::io::Cursor;
use std::rc::Rc;

use rand::seq::IndexedRandom;

use super::download::Download;
use super::{Last, Supplies, answer, post, read, serve};
use crate::augment::oversample::Summary;
use crate::augment::{Mode, Rules, Variant};
use crate::engine::Tally;
use crate::learn::compare::Comparison;
use crate::show::aired;
use crate::table::classes::Classes;
use crate::table::export::Format;
use crate::table::labelled::Labelled;
use crate::table::{Columns, Row, Table, Target};
use crate::web::parcel::{Data, Parcel};
use crate::web::protocol::*;
use crate::work::{self, Progress};
use crate::{Engine, Error, Lang, Model, Result, Score};

const STARTER_SET: &[u8] = include_bytes!("../../../data/starter.csv");
const REWORDINGS: usize = 6;
/// Random words are drawn from these places in the frequency order: past the grammar, short of the obscure.
const INTERESTING_WORDS: std::ops::Range<usize> = 300..8_000;
const PREVIEW_ROWS: usize = 5;
const PREVIEW_CHARS: usize = 120;
const PREVIEW_VARIANTS: usize = 8;
/// A preview wants one variant of each of several rows, and gives up on that after this many.
const PREVIEW_DRAWS: usize = 2_000;

struct Worker {
    supplies: Supplies,
    table: Last<Rc<[u8]>>,
    with_own_words: Last<Engine>,
}

pub fn main() {
    let mut worker = Worker { supplies: Supplies::new(), table: Last::default(), with_own_words: Last::default() };
    serve(move |call| {
        answer::<Jobs, _>(call, |supply| worker.supplies.accept(supply))
            .or_else(|| answer(call, |call| worker.reword(call)))
            .or_else(|| answer(call, |call| worker.explore(call)))
            .or_else(|| answer(call, |call| worker.admit_model(call)))
            .or_else(|| answer(call, |call| worker.admit_words(call)))
            .or_else(|| answer(call, |StarterSet {}| Ok(Data::of_bytes(STARTER_SET))))
            .or_else(|| answer(call, unpack_list))
            .or_else(|| answer(call, |call| worker.inspect(call)))
            .or_else(|| answer(call, |call| worker.learn(call)))
            .or_else(|| answer(call, |call| worker.rate_file(call)))
            .or_else(|| answer(call, |call| worker.preview(call)))
            .or_else(|| answer(call, |call| worker.oversample(call)))
            .or_else(|| answer(call, |call| worker.compare(call)))
    });
}

fn report(progress: Progress) {
    post(&Parcel::new(PROGRESS, &progress));
}

fn unpack_list(UnpackList { pinned }: UnpackList) -> Result<Data> {
    let mut csv = Download::default();
    aired::write(&aired::parse_pinned(&read(&pinned)?)?, Format::Csv, &mut csv)?;
    Ok(csv.finish())
}

impl Worker {
    fn engine_with_words(&mut self, words: Option<&Data>) -> Result<Engine> {
        let engine = self.supplies.engine.clone();
        let Some(words) = words else { return Ok(engine) };
        self.with_own_words.open(words, |pack| engine.with_words(&pack)).cloned()
    }

    fn table(&mut self, TableFile { file, choice }: &TableFile) -> Result<Table> {
        Table::open(Cursor::new(Rc::clone(self.table.open(&file.data, |bytes| Ok(bytes.into()))?)), choice)
    }

    fn table_for(&mut self, file: &TableFile, target: Target) -> Result<(Table, Columns)> {
        let table = self.table(file)?;
        table.columns(&file.choice, target).map(|columns| (table, columns))
    }

    fn reword(&mut self, Reword { rate, seed }: Reword) -> Result<Vec<(Variant, Score)>> {
        let engine = self.supplies.engine_with(&rate.models)?;
        let mut scored = Vec::new();
        for variant in engine.reword(&rate.text, REWORDINGS, &Rules { seed, ..Rules::default() })? {
            match engine.score(&variant.text) {
                Ok(score) => scored.push((variant, score)),
                Err(missing @ Error::MissingPacks(_)) => return Err(missing),
                // A swap may have taken the text over the limit.
                Err(_) => {}
            }
        }
        scored.sort_by(|(_, a), (_, b)| b.hee.cmp(&a.hee).then(b.estimate.total_cmp(&a.estimate)));
        Ok(scored)
    }

    fn explore(&mut self, Explore { mut word, lang, mode, seed, words }: Explore) -> Result<Cloud> {
        let engine = self.engine_with_words(words.as_ref())?;
        if word.is_empty() {
            let augmenter = engine.augmenter(engine.own_words_lang().unwrap_or(lang))?;
            let all = augmenter.neighbours.headwords();
            let mut fit: Vec<&String> = all.get(INTERESTING_WORDS).unwrap_or(all).iter().collect();
            fit.retain(|word| mode == Mode::Raw || augmenter.thesaurus.has_synonyms(word));
            word = fit.choose(&mut work::rng(seed, 0)).copied().cloned().unwrap_or_default();
        }
        let augmenter = engine.augmenter_for(&word)?;
        Ok(Cloud { neighbours: augmenter.synonyms_of(&word, mode), word, lang: augmenter.lexicon.lang() })
    }

    fn admit_model(&self, AdmitModel { model }: AdmitModel) -> Result<Lang> {
        let model = Model::open(&read(&model)?)?;
        let lang = model.lang();
        self.supplies.engine.clone().with_model(model).scorer(lang).map(|_| lang)
    }

    fn admit_words(&mut self, AdmitWords { words }: AdmitWords) -> Result<Lang> {
        self.engine_with_words(Some(&words))?.own_words_lang().ok_or(Error::NotAPack)
    }

    fn inspect(&mut self, Inspect { table: file, target }: Inspect) -> Result<Inspection> {
        let mut table = match self.table(&file) {
            Err(doubt @ (Error::UnclearHeader(_) | Error::UnevenRows(_))) => {
                let (names, first_rows) = Default::default();
                return Ok(Inspection {
                    names,
                    first_rows,
                    reading: None,
                    columns: None,
                    text_column: None,
                    content: Err(doubt),
                });
            }
            table => table?,
        };
        let columns = table.columns(&file.choice, target);
        let content = columns.clone().and_then(|columns| self.content(&mut table, columns, target));
        if let Err(missing @ Error::MissingPacks(_)) = content {
            return Err(missing);
        }
        let excerpt = |row: &Row, at: usize| row.cell(at).chars().take(PREVIEW_CHARS).collect();
        let excerpts = |row: &Row| (0..table.names.len()).map(|at| excerpt(row, at)).collect();
        let first_rows = table.sample.iter().take(PREVIEW_ROWS).map(excerpts).collect();
        let text_column = table.text_column(&file.choice, target).ok();
        Ok(Inspection {
            names: table.names,
            first_rows,
            reading: Some(table.reading),
            columns: columns.ok(),
            text_column,
            content,
        })
    }

    fn content(&self, table: &mut Table, columns: Columns, target: Target) -> Result<Content> {
        Ok(match target {
            Target::None => Content { rows: table.reading.rows, ..Content::default() },
            Target::Score => {
                let Labelled { examples, skipped, .. } = self.supplies.engine.read_scored(table, columns)?.rows;
                Content { rows: examples.len(), skipped, classes: Vec::new() }
            }
            Target::Class => {
                let mut classes: Vec<_> =
                    Classes::count(table, columns)?.all.into_iter().map(|class| (class.name, class.rows)).collect();
                classes.sort_by_key(|(_, rows)| *rows);
                Content { rows: classes.iter().map(|(_, rows)| rows).sum(), skipped: Vec::new(), classes }
            }
        })
    }

    fn learn(&mut self, Learn { table, options }: Learn) -> Result<Lesson> {
        let (mut table, columns) = self.table_for(&table, Target::Score)?;
        let engine = &self.supplies.engine;
        let learned = engine.learn(&engine.read_scored(&mut table, columns)?, None, options, &report)?;
        Ok(Lesson {
            lang: learned.model.lang(),
            is_hee: learned.model.is_hee(),
            model: Data::of_bytes(&learned.model.to_bytes()),
            tuned_mse: learned.tuned_mse,
            report: learned.report,
        })
    }

    fn rate_file(&mut self, RateFile { table, models, format }: RateFile) -> Result<(Data, Tally)> {
        let (mut table, columns) = self.table_for(&table, Target::None)?;
        let mut out = Download::default();
        let tally =
            self.supplies.engine_with(&models)?.export_scores(&mut table, columns, format, &mut out, &report)?;
        Ok((out.finish(), tally))
    }

    fn preview(&mut self, Preview { table, job, words }: Preview) -> Result<(Vec<(String, Variant)>, Summary)> {
        let (mut table, columns) = self.table_for(&table, Target::Class)?;
        let engine = self.engine_with_words(words.as_ref())?;
        let mut pairs: Vec<(String, Variant)> = Vec::new();
        let mut draws = 0;
        let summary = engine.oversample(&mut table, columns, &job)?.draw(&|_| (), |source, variant| {
            let source = source.row.cell(columns.text);
            if pairs.last().is_none_or(|(last, _)| last != source) {
                pairs.push((source.to_owned(), variant));
            }
            draws += 1;
            Ok(pairs.len() < PREVIEW_VARIANTS && draws < PREVIEW_DRAWS)
        })?;
        Ok((pairs, summary))
    }

    fn oversample(&mut self, Oversample { table, job, words, format }: Oversample) -> Result<(Data, Summary)> {
        let (mut table, columns) = self.table_for(&table, Target::Class)?;
        let engine = self.engine_with_words(words.as_ref())?;
        let pool = engine.oversample(&mut table, columns, &job)?;
        let mut out = Download::default();
        let summary = pool.export(&mut table, format, &mut out, &report, |_, _| Ok(()))?;
        Ok((out.finish(), summary))
    }

    fn compare(&mut self, Compare { table, class, rules, words }: Compare) -> Result<Comparison> {
        let (mut table, columns) = self.table_for(&table, Target::Class)?;
        let engine = self.engine_with_words(words.as_ref())?;
        engine.compare(&engine.read_class(&mut table, columns, &class)?, &rules, &report)
    }
}
