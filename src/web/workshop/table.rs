//! Getting a table from the visitor, showing how it was read, and letting them correct that.

use std::rc::Rc;

use js_sys::Array;
use web_sys::File;
use yew::prelude::*;

use super::fields;
use crate::table::{ColumnChoice, Skipped, Target};
use crate::web::failure::{Failure, Result};
use crate::web::parcel::Data;
use crate::web::protocol::{Content, Inspect, Inspection, Named, TableFile};
use crate::web::ui::messages::describe_error;
use crate::web::ui::platform::client::HELPER;
use crate::web::ui::platform::files;
use crate::web::ui::task::{Task, use_task};
use crate::web::ui::widgets::{alert, folded, group, line, problem, row};

/// More skipped rows than this are only counted.
const LISTED_SKIPS: usize = 1_000;
const ENCODINGS: [&str; 5] = ["utf-8", "shift_jis", "euc-jp", "utf-16le", "windows-1252"];

/// The ids of the file input, the paste box and the three column pickers.
pub type Ids = [&'static str; 5];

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

    /// Rarest first.
    pub fn classes(&self) -> &[(String, usize)] {
        let content = self.tables.opened.as_ref().and_then(|(_, inspection)| inspection.content.as_ref().ok());
        content.map_or(&[], |content| &content.classes)
    }

    pub fn view(&self, ids: Ids) -> Html {
        let input = self;
        let plain = |file: Named| TableFile { file, choice: ColumnChoice::default() };
        let on_file = on!(input; |file: File| input.load(async move || files::read(&file).await.map(plain)));
        let on_paste = on!(input; |text: String| {
            if !text.trim().is_empty() {
                let data = Data::of_parts(&Array::of1(&text.as_str().into()));
                input.load(async move || Ok(plain(Named { name: say!("pasted table", "貼り付けた表"), data })));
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
                        line("hint", if self.reading.is_running() { say!("Reading…", "読み込み中…") } else { say!("or drop one here: CSV, TSV or Excel", "またはここにドロップ（CSV・TSV・Excel）") }),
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

    fn reading(&self, ids: Ids, TableFile { file, choice }: &TableFile, inspection: &Inspection) -> Html {
        let input = self;
        let choose = on!(input, file; |choice: ColumnChoice| {
            let table = TableFile { file: file.clone(), choice };
            input.load(async move || Ok(table));
        });
        let picker = |id,
                      label,
                      none: String,
                      column: Option<usize>,
                      field: fn(&mut ColumnChoice) -> &mut Option<String>| {
            let names = &inspection.names;
            let column =
                column.or_else(|| names.iter().position(|name| field(&mut choice.clone()).as_ref() == Some(name)));
            let on_choose = on!(choose, choice, names; |at: usize| {
                let mut choice = choice.clone();
                // For the maximum the first option means "none"; for the others, "guess".
                *field(&mut choice) = at.checked_sub(1).map(|at| names[at].clone()).or((id == ids[4]).then(String::new));
                choose.emit(choice);
            });
            fields::select(
                id,
                label,
                [none].iter().chain(names).cloned().collect(),
                column.map_or(0, |at| at + 1),
                on_choose,
            )
        };
        let (columns, unknown) = (inspection.columns, say!("(choose)", "（選択）"));
        let mut pickers = vec![picker(
            ids[2],
            say!("Texts", "テキストの列"),
            unknown.clone(),
            columns.map(|c| c.text),
            |choice| &mut choice.text,
        )];
        if self.target != Target::None {
            let label = if self.target == Target::Score {
                say!("Scores", "点数の列")
            } else {
                say!("Labels", "ラベルの列")
            };
            pickers.push(picker(ids[3], label, unknown, columns.and_then(|c| c.label), |choice| &mut choice.label));
        }
        if self.target == Target::Score {
            let maximum = columns.and_then(|columns| columns.maximum);
            pickers.push(picker(
                ids[4],
                say!("Maximum", "満点の列"),
                say!("(none)", "（なし）"),
                maximum,
                |choice| &mut choice.maximum,
            ));
        }
        let encodings = [say!("(detected)", "（自動）")].into_iter().chain(ENCODINGS.map(String::from)).collect();
        let encoding =
            ENCODINGS.iter().position(|&name| choice.encoding.as_deref() == Some(name)).map_or(0, |at| at + 1);
        let on_encoding = on!(choose, choice; |at: usize| {
            choose.emit(ColumnChoice { encoding: at.checked_sub(1).map(|at| ENCODINGS[at].to_owned()), ..choice.clone() });
        });
        pickers.push(fields::select("", say!("Encoding", "文字コード"), encodings, encoding, on_encoding));
        let summary = match &inspection.content {
            Ok(content) => summary(&file.name, content),
            Err(error) => alert(&Failure::Core(error.clone()).in_file(&file.name), Callback::noop()),
        };
        group(
            "stack",
            vec![summary, group("fields", pickers), grid(&file.name, &inspection.names, &inspection.first_rows)],
        )
    }
}

fn summary(name: &str, Content { rows, skipped, .. }: &Content) -> Html {
    let skip = |Skipped { line: number, reason }: &Skipped| {
        line("", say!("Line {number}: {}", "{number} 行目：{}", describe_error(reason)))
    };
    let count = skipped.len();
    let plural = if *rows == 1 { "" } else { "s" };
    html! {
        <>
            {line("loaded", say!("{name}: {rows} row{plural}", "{name}：{rows} 行"))}
            if count > 0 {
                {folded("skipped", say!("Skipped rows: {count}", "読み飛ばした行：{count}"), skipped.iter().take(LISTED_SKIPS).map(skip).collect())}
            }
        </>
    }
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
