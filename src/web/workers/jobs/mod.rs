//! Everything but the live score: synonyms, and whatever reads a user's table.

mod augmenting;
mod tables;

use std::io::Cursor;
use std::rc::Rc;

use super::download::Download;
use super::{Last, Supplies, answer, post, read, serve};
use crate::show::aired;
use crate::table::export::Format;
use crate::table::{Columns, Table, Target};
use crate::web::parcel::{Data, Parcel};
use crate::web::protocol::*;
use crate::work::Progress;
use crate::{Engine, Error, Lang, Result, Trained};

const STARTER_SET: &[u8] = include_bytes!("../../../../data/starter.csv");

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
            .or_else(|| answer(call, |call| worker.try_out(call)))
            .or_else(|| answer(call, |call| worker.forecast(call)))
            .or_else(|| answer(call, |call| worker.compare(call)))
            .or_else(|| answer(call, |call| worker.learn_arm(call)))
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

    fn table(&mut self, TableFile { file, choice, .. }: &TableFile) -> Result<Table> {
        Table::open(Cursor::new(Rc::clone(self.table.open(&file.data, |bytes| Ok(bytes.into()))?)), choice)
    }

    fn table_for(&mut self, file: &TableFile, target: Target) -> Result<(Table, Columns)> {
        let table = self.table(file)?;
        table.columns(&file.choice, target).map(|columns| (table, columns))
    }

    fn admit_model(&self, AdmitModel { model }: AdmitModel) -> Result<(Lang, Data)> {
        let bytes = read(&model)?;
        let model = Trained::open(&bytes)?;
        let lang = model.lang();
        self.supplies.engine.clone().with_model(model).prepare(lang)?;
        Ok((lang, Data::of_model(&bytes)))
    }

    fn admit_words(&mut self, AdmitWords { words }: AdmitWords) -> Result<Lang> {
        self.engine_with_words(Some(&words))?.own_words_lang().ok_or(Error::NotAPack)
    }
}
