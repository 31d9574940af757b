//! Getting a table from the visitor, showing how it was read, and letting them correct that.

use std::rc::Rc;

use futures::future::LocalBoxFuture;
use web_sys::File;
use yew::prelude::*;

use super::{fields, folded, group, line, problem, row};
use crate::error::Result;
use crate::table::{ColumnChoice, Skipped, Target};
use crate::web::page::When;
use crate::web::page::i18n::t;
use crate::web::page::messages::describe;
use crate::web::page::platform::client::Client;
use crate::web::page::platform::files;
use crate::web::page::platform::store::Named;
use crate::web::page::task::{Task, use_task};
use crate::web::protocol::{Content, Inspect, Inspection, TableFile};

/// More skipped rows than this are only counted.
const LISTED_SKIPS: usize = 1_000;
const ENCODINGS: [&str; 5] = ["utf-8", "shift_jis", "euc-jp", "utf-16le", "windows-1252"];

/// The ids of the file input, the paste box and the three column pickers.
pub type Ids = [&'static str; 5];

#[derive(Clone)]
pub struct TableInput {
    target: Target,
    task: Task<(TableFile, Result<Inspection>)>,
}

#[hook]
pub fn use_table(target: Target) -> TableInput {
    TableInput { target, task: use_task() }
}

impl TableInput {
    /// Replaces the table with the one that `source` gives.
    pub fn load(&self, source: impl Future<Output = Result<TableFile>> + 'static) {
        self.load_boxed(Box::pin(source));
    }

    fn load_boxed(&self, source: LocalBoxFuture<'static, Result<TableFile>>) {
        let target = self.target;
        self.task.start(async move {
            let call = Inspect { table: source.await?, target };
            let inspection = Client::Tables.ask(&call).await;
            Ok((call.table, inspection))
        });
    }

    /// The table, once it has been read without trouble.
    pub fn ready(&self) -> Option<TableFile> {
        let loaded = self.task.value().filter(|_| !self.task.is_running())?;
        loaded.1.as_ref().is_ok_and(|inspection| inspection.content.is_ok()).then(|| loaded.0.clone())
    }

    pub fn classes(&self) -> Vec<(String, usize)> {
        let classes =
            |loaded: Rc<(_, Result<Inspection>)>| Some(loaded.1.as_ref().ok()?.content.as_ref().ok()?.classes.clone());
        self.task.value().and_then(classes).unwrap_or_default()
    }

    /// `retry_source` repeats a [`Self::load`] that failed before there was a table.
    pub fn view(&self, ids: Ids, retry_source: &Callback<()>) -> Html {
        let input = self;
        let plain = |Named { name, bytes }| TableFile { name, bytes, choice: ColumnChoice::default() };
        let on_file = on!(input; |file: File| input.load(async move { files::read(file).await.map(plain) }));
        let on_paste = on!(input; |text: String| {
            let pasted = Named { name: t("pasted table", "貼り付けた表").to_owned(), bytes: Rc::new(text.into_bytes().into()) };
            let is_new = input.task.value().is_none_or(|loaded| loaded.0.bytes != pasted.bytes);
            if is_new && !pasted.bytes.is_empty() {
                input.load(async move { Ok(plain(pasted)) });
            }
        });
        let ondrop = on_file.when(|event: DragEvent| {
            let file = event.data_transfer()?.files()?.get(0)?;
            event.prevent_default();
            Some(file)
        });
        let loaded = self.task.value();
        html! {
            <>
                <div class="drop" {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
                    {row([
                        fields::file(ids[0], t("Choose a file", "ファイルを選ぶ"), on_file),
                        line("hint", t("or drop one here: CSV, TSV or Excel", "またはここにドロップ（CSV・TSV・Excel）")),
                    ])}
                    {fields::text_area(ids[1], t("Or paste cells", "セルを貼り付けることもできます"), on_paste)}
                </div>
                <div class="reading" aria-live="polite">
                    if self.task.is_running() { {line("hint", t("Reading…", "読み込み中…"))} }
                    {problem(self.task.error(), retry_source)}
                    {loaded.map(|loaded| self.reading(ids, &loaded.0, &loaded.1))}
                </div>
            </>
        }
    }

    fn reading(&self, ids: Ids, file: &TableFile, inspection: &Result<Inspection>) -> Html {
        let input = self;
        let choose = on!(input, file; |choice: ColumnChoice| input.load(std::future::ready(Ok(TableFile { choice, ..file.clone() }))));
        let choice = &file.choice;
        let retry = on!(choose, choice; |()| choose.emit(choice.clone()));
        let inspection = match inspection {
            Ok(inspection) => inspection,
            Err(error) => return problem(Some(error.clone()), &retry),
        };
        let picker = |id,
                      label,
                      none: &str,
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
                [none.to_owned()].iter().chain(names).cloned().collect(),
                column.map_or(0, |at| at + 1),
                on_choose,
            )
        };
        let (columns, unknown) = (inspection.columns, t("(choose)", "（選択）"));
        let mut pickers =
            vec![picker(ids[2], t("Texts", "テキストの列"), unknown, columns.map(|c| c.text), |choice| {
                &mut choice.text
            })];
        if self.target != Target::None {
            let label =
                if self.target == Target::Score { t("Scores", "点数の列") } else { t("Labels", "ラベルの列") };
            pickers.push(picker(ids[3], label, unknown, columns.and_then(|c| c.label), |choice| &mut choice.label));
        }
        if self.target == Target::Score {
            let maximum = columns.and_then(|columns| columns.maximum);
            pickers.push(picker(ids[4], t("Maximum", "満点の列"), t("(none)", "（なし）"), maximum, |choice| {
                &mut choice.maximum
            }));
        }
        let encodings = [t("(detected)", "（自動）")].iter().chain(&ENCODINGS).map(|&name| name.to_owned()).collect();
        let encoding =
            ENCODINGS.iter().position(|&name| choice.encoding.as_deref() == Some(name)).map_or(0, |at| at + 1);
        let on_encoding = on!(choose, choice; |at: usize| {
            choose.emit(ColumnChoice { encoding: at.checked_sub(1).map(|at| ENCODINGS[at].to_owned()), ..choice.clone() });
        });
        pickers.push(fields::select("", t("Encoding", "文字コード"), encodings, encoding, on_encoding));
        let summary = match &inspection.content {
            Ok(content) => summary(&file.name, content),
            Err(error) => problem(Some(error.clone().in_file(&file.name)), &retry),
        };
        group(
            "stack",
            vec![summary, group("fields", pickers), grid(&file.name, &inspection.names, &inspection.first_rows)],
        )
    }
}

fn summary(name: &str, Content { rows, skipped, .. }: &Content) -> Html {
    let skip = |Skipped { line: number, reason }: &Skipped| {
        line("", say!("Line {number}: {}", "{number} 行目：{}", describe(reason)))
    };
    let count = skipped.len();
    html! {
        <>
            {line("loaded", say!("{name}: {rows} {}", "{name}：{rows} {}", t(if *rows == 1 { "row" } else { "rows" }, "行")))}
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
