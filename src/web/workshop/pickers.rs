//! Menus that overrule how a table was read.

use yew::prelude::*;

use super::fields;
use crate::table::{Container, Pick, Separator, TableChoice, Target};
use crate::web::protocol::{Inspection, TableFile};
use crate::web::ui::widgets::group;
use crate::wording;

const ENCODINGS: [&str; 5] = ["utf-8", "shift_jis", "euc-jp", "utf-16le", "windows-1252"];

/// The ids of the file input, the paste box and the three column pickers.
pub type Ids = [&'static str; 5];

pub struct Pickers<'a> {
    pub table: &'a TableFile,
    pub inspection: &'a Inspection,
    pub choose: Callback<TableFile>,
}

impl Pickers<'_> {
    /// A menu whose first option, `unset`, stands for no choice.
    fn menu(
        &self,
        id: &'static str,
        [label, unset]: [String; 2],
        options: Vec<String>,
        chosen: Option<usize>,
        change: impl Fn(&mut TableChoice, Option<usize>) + 'static,
    ) -> Html {
        let table = self.table.clone();
        let on_choose = self.choose.reform(move |at: usize| {
            let mut table = table.clone();
            change(&mut table.choice, at.checked_sub(1));
            table
        });
        fields::select(id, label, [vec![unset], options].concat(), chosen.map_or(0, |at| at + 1), on_choose)
    }

    pub fn of_columns(&self, ids: Ids, target: Target) -> Vec<Html> {
        let Inspection { names, columns, text_column, .. } = self.inspection;
        if names.is_empty() {
            return Vec::new();
        }
        let mut options = names.clone();
        for (at, option) in options.iter_mut().enumerate() {
            if names.iter().filter(|name| *name == option).count() > 1 {
                *option = say!("{option} (column {})", "{option}（{} 列目）", at + 1);
            }
        }
        let unknown = || say!("(choose)", "（選んでください）");
        let set_text = |choice: &mut TableChoice, at: Option<usize>| choice.text = at.map(Pick::At);
        let mut menus = vec![self.menu(
            ids[2],
            [say!("Texts", "テキストの列"), unknown()],
            options.clone(),
            *text_column,
            set_text,
        )];
        if target != Target::None {
            let label = if target == Target::Class {
                say!("Labels", "ラベルの列")
            } else {
                say!("Scores or classes", "点数・ラベルの列")
            };
            let picked = if let Some(Pick::At(at)) = self.table.choice.label { Some(at) } else { None };
            let chosen = columns.and_then(|columns| columns.label).or(picked);
            menus.push(self.menu(ids[3], [label, unknown()], options.clone(), chosen, |choice, at| {
                choice.label = at.map(Pick::At)
            }));
        }
        if target == Target::Either {
            menus.push(self.of_task());
            let (labels, chosen) = (
                [say!("Keep together by", "同じ分割に入れる単位"), say!("(none)", "（なし）")],
                columns.and_then(|columns| columns.group),
            );
            menus.push(
                self.menu("group-column", labels, options.clone(), chosen, |choice, at| {
                    choice.group = at.map(Pick::At)
                }),
            );
        }
        if target == Target::Either && self.inspection.task != Some(Target::Class) {
            let labels = [say!("Maximum", "満点の列"), say!("(none)", "（なし）")];
            let set_maximum = |choice: &mut TableChoice, at: Option<usize>| {
                choice.maximum = Some(at.map_or(Pick::NoColumn, Pick::At))
            };
            menus.push(self.menu(ids[4], labels, options, columns.and_then(|columns| columns.maximum), set_maximum));
        }
        menus
    }

    fn of_task(&self) -> Html {
        const TASKS: [Option<Target>; 3] = [None, Some(Target::Score), Some(Target::Class)];
        let options =
            vec![say!("(scores or classes?)", "（点数？ 分類？）"), say!("scores", "点数"), say!("classes", "分類")];
        let (table, chosen) = (self.table.clone(), TASKS.iter().position(|&task| task == self.inspection.task));
        let on_choose = self.choose.reform(move |at: usize| TableFile { task: TASKS[at], ..table.clone() });
        fields::select("task", say!("The labels are", "ラベルの種類"), options, chosen.unwrap_or(0), on_choose)
    }

    /// The sheet, header, separator and encoding, as far as they apply.
    pub fn of_file(&self) -> Html {
        let (choice, reading) = (&self.table.choice, self.inspection.reading.as_ref());
        let labels = |label: String| [label, say!("(detected)", "（自動）")];
        let mut menus = Vec::new();
        let container = reading.map(|reading| &reading.container);
        if let Some(Container::Workbook { sheet, sheets }) = container {
            let (chosen, names) = (sheets.iter().position(|name| name == sheet), sheets.clone());
            // What was picked for one sheet means nothing on another.
            let set_sheet = move |choice: &mut TableChoice, at: Option<usize>| {
                *choice = TableChoice { sheet: at.map(|at| names[at].clone()), ..TableChoice::default() };
            };
            menus.push(self.menu("", labels(say!("Sheet", "シート")), sheets.clone(), chosen, set_sheet));
        }
        if !matches!(container, Some(Container::Json | Container::JsonLines)) {
            let options = vec![say!("data", "データ"), say!("a header", "見出し")];
            let set_header = |choice: &mut TableChoice, at: Option<usize>| choice.has_header = at.map(|at| at == 1);
            menus.push(self.menu(
                "",
                labels(say!("The first row is", "最初の行")),
                options,
                choice.has_header.map(usize::from),
                set_header,
            ));
        }
        if matches!(container, None | Some(Container::Delimited(_))) {
            let (options, chosen) =
                (Separator::ALL.map(wording::reading::separator), choice.separator.map(|it| it as usize));
            let set_separator = |choice: &mut TableChoice, at: Option<usize>| {
                let (separator, encoding) = (at.map(|at| Separator::ALL[at]), choice.encoding.take());
                *choice = TableChoice { separator, encoding, has_header: choice.has_header, ..TableChoice::default() };
            };
            menus.push(self.menu("", labels(say!("Format", "区切り")), options.into(), chosen, set_separator));
        }
        if !matches!(container, Some(Container::Workbook { .. })) {
            let chosen = ENCODINGS.iter().position(|&name| choice.encoding.as_deref() == Some(name));
            let set_encoding =
                |choice: &mut TableChoice, at: Option<usize>| choice.encoding = at.map(|at| ENCODINGS[at].to_owned());
            menus.push(self.menu(
                "",
                labels(say!("Encoding", "文字コード")),
                ENCODINGS.map(String::from).into(),
                chosen,
                set_encoding,
            ));
        }
        group("fields file-choices", menus)
    }
}
