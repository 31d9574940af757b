//! Getting a table from the visitor, showing how it was read, and letting them correct that.

use std::rc::Rc;

use js_sys::Array;
use web_sys::File;
use yew::prelude::*;

use super::fields;
use super::pickers::{Ids, Pickers};
use crate::table::{Skipped, Target};
use crate::web::failure::{Failure, Result};
use crate::web::parcel::Data;
use crate::web::protocol::{Content, Inspect, Inspection, Named, TableFile};
use crate::web::ui::messages::describe_error;
use crate::web::ui::platform::client::HELPER;
use crate::web::ui::platform::files;
use crate::web::ui::task::{Task, use_task};
use crate::web::ui::widgets::{alert, folded, group, line, problem, row, titled};
use crate::wording;

/// More skipped rows than this are only counted.
const LISTED_SKIPS: usize = 1_000;

#[derive(Clone, Default)]
struct Tables {
    pasted: String,
    /// The table being read.
    coming: Option<TableFile>,
    /// The last one that could be opened. It stays if the next cannot.
    opened: Option<(TableFile, Rc<Inspection>)>,
}

enum Change {
    Paste(String),
    Read(TableFile),
    Opened(TableFile, Inspection),
}

impl Reducible for Tables {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut tables = Rc::unwrap_or_clone(self);
        match change {
            Change::Paste(text) => tables.pasted = text,
            Change::Read(table) => tables.coming = Some(table),
            Change::Opened(table, inspection) => {
                (tables.coming, tables.opened) = (None, Some((table, inspection.into())))
            }
        }
        tables.into()
    }
}

#[derive(Clone)]
pub struct TableInput {
    target: Target,
    tables: UseReducerHandle<Tables>,
    reading: Task<()>,
}

#[hook]
pub fn use_table(target: Target) -> TableInput {
    TableInput { target, tables: use_reducer(Tables::default), reading: use_task(()) }
}

impl TableInput {
    /// Replaces the table with the one that `source` gives.
    pub fn load(&self, source: impl AsyncFnOnce() -> Result<TableFile> + Clone + 'static) {
        let (target, tables) = (self.target, self.tables.dispatcher());
        self.reading.start(async move |_| {
            let call = Inspect { table: source().await?, target };
            tables.dispatch(Change::Read(call.table.clone()));
            let inspection = HELPER.ask(&call).await.map_err(|failure| failure.in_file(&call.table.file.name))?;
            tables.dispatch(Change::Opened(call.table, inspection));
            Ok(())
        });
    }

    /// The table to work on. That need not wait for it to be read, so no click is lost meanwhile.
    pub fn ready(&self) -> Option<TableFile> {
        let (opened, _) = self.tables.opened.as_ref().filter(|(_, inspection)| inspection.content.is_ok())?;
        Some(self.tables.coming.as_ref().filter(|_| self.reading.is_running()).unwrap_or(opened).clone())
    }

    /// Whether the labels are scores or classes, once that is known.
    pub fn task(&self) -> Option<Target> {
        self.tables.opened.as_ref()?.1.task
    }

    /// Rarest first.
    pub fn classes(&self) -> &[(String, usize)] {
        let content = self.tables.opened.as_ref().and_then(|(_, inspection)| inspection.content.as_ref().ok());
        content.map_or(&[], |content| &content.classes)
    }

    pub fn view(&self, ids: Ids) -> Html {
        let input = self;
        let on_file = on!(input; |file: File| input.load(async move || files::read(&file).await.map(TableFile::from)));
        let on_paste = on!(input; |text: String| {
            if !text.trim().is_empty() {
                let data = Data::of_parts(&Array::of1(&text.as_str().into()));
                input.load(async move || Ok(Named { name: say!("pasted table", "貼り付けた表"), data }.into()));
            }
            input.tables.dispatch(Change::Paste(text));
        });
        let ondrop = on!(on_file; |event: DragEvent| {
            if let Some(file) = event.data_transfer().and_then(|dropped| dropped.files()?.get(0)) {
                event.prevent_default();
                on_file.emit(file);
            }
        });
        html! {
            <>
                <div class="drop" {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
                    {row([
                        fields::file(ids[0], say!("Choose a file", "ファイルを選ぶ"), on_file),
                        line("hint", if self.reading.is_running() { say!("Reading…", "読み込み中…") } else { say!("or drop one here: CSV, Excel, JSON or a list", "またはここにドロップ（CSV・Excel・JSON・リスト）") }),
                    ])}
                    {fields::text_area(ids[1], say!("Or paste cells", "セルを貼り付けることもできます"), &self.tables.pasted, &on_paste)}
                </div>
                <div class="reading" aria-live="polite">
                    {problem(&self.reading)}
                    {self.tables.opened.as_ref().map(|(table, inspection)| self.reading(ids, table, inspection))}
                </div>
            </>
        }
    }

    fn reading(&self, ids: Ids, table: &TableFile, inspection: &Inspection) -> Html {
        let (input, file) = (self, &table.file);
        let choose = on!(input; |table: TableFile| input.load(async move || Ok(table)));
        let summary = match &inspection.content {
            Ok(content) => summary(&file.name, inspection, content),
            Err(error) => alert(&Failure::Core(error.clone()).in_file(&file.name), Callback::noop()),
        };
        let pickers = Pickers { table, inspection, choose };
        let mut items = vec![summary, group("fields", pickers.of_columns(ids, self.target)), pickers.of_file()];
        if inspection.reading.is_some() {
            items.push(grid(&file.name, &inspection.names, &inspection.first_rows));
        }
        group("stack", items)
    }
}

fn summary(name: &str, inspection: &Inspection, Content { skipped, .. }: &Content) -> Html {
    let skip = |Skipped { line: number, reason }: &Skipped| {
        line("", say!("Line {number}: {}", "{number} 行目：{}", describe_error(reason)))
    };
    let count = skipped.len();
    let reading = inspection
        .reading
        .as_ref()
        .map(|reading| wording::reading::describe(reading, &inspection.names, inspection.columns))
        .unwrap_or_default();
    html! {
        <>
            {line("loaded", say!("{name}: {reading}", "{name}：{reading}"))}
            if count > 0 {
                {folded("skipped", say!("Skipped rows: {count}", "読み飛ばした行：{count}"), skipped.iter().take(LISTED_SKIPS).map(skip).collect())}
            }
        </>
    }
}

pub fn titled_grid(title: String, names: &[String], rows: &[Vec<String>]) -> Html {
    if rows.is_empty() { Html::default() } else { titled(title.clone(), grid(&title, names, rows)) }
}

/// A table that scrolls sideways by itself, so that the page never does.
pub fn grid(label: &str, names: &[String], rows: &[Vec<String>]) -> Html {
    html! {
        <div class="scroll" tabindex="0" role="group" aria-label={label.to_owned()}>
            <table>
                <thead><tr>for name in names { <th scope="col">{name}</th> }</tr></thead>
                <tbody>for row in rows { <tr>for cell in row { <td class={(cell.len() > 24).then_some("long")}>{cell}</td> }</tr> }</tbody>
            </table>
        </div>
    }
}
