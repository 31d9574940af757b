//! Says in one line how a file was read.

use crate::table::{Columns, Container, Reading, Separator};

pub fn separator(separator: Separator) -> String {
    match separator {
        Separator::Comma => say!("CSV", "CSV"),
        Separator::Semicolon => say!("CSV with semicolons", "セミコロン区切り"),
        Separator::Tab => say!("TSV", "タブ区切り"),
        Separator::Pipe => say!("CSV with pipes", "縦線（|）区切り"),
        Separator::None => say!("a list, one text a line", "1行1件のリスト"),
    }
}

/// Such as `40 rows; CSV; header on line 1; texts in column 2 "comment"`.
pub fn describe(reading: &Reading, names: &[String], columns: Option<Columns>) -> String {
    let (rows, plural) = (reading.rows, if reading.rows == 1 { "" } else { "s" });
    let mut parts = vec![say!("{rows} row{plural}", "{rows} 行")];
    parts.push(match &reading.container {
        Container::Delimited(kind) => separator(*kind),
        Container::JsonLines => "JSON Lines".to_owned(),
        Container::Json => "JSON".to_owned(),
        Container::Workbook { sheet, .. } => say!("Excel workbook, sheet \"{sheet}\"", "Excel のシート「{sheet}」"),
    });
    match reading.header_line {
        Some(0) => {}
        Some(line) => parts.push(say!("header on line {line}", "見出しは {line} 行目")),
        None => parts.push(say!("no header", "見出しなし")),
    }
    if let Some(columns) = columns {
        let roles = [
            (Some(columns.text), say!("texts", "テキスト")),
            (columns.label, say!("labels", "点数・ラベル")),
            (columns.maximum, say!("maximum", "満点")),
            (columns.group, say!("groups", "グループ")),
        ];
        for (column, role) in roles {
            let Some(column) = column else { continue };
            let name = reading.header_line.map(|_| say!(" \"{}\"", "「{}」", names[column])).unwrap_or_default();
            parts.push(say!("{role} in column {}{name}", "{role}は {} 列目{name}", column + 1));
        }
    }
    let left_out = left_out(reading);
    if !left_out.is_empty() {
        parts.push(say!("left out: {}", "読んでいないもの：{}", left_out.join(&say!(", ", "・"))));
    }
    parts.join(&say!("; ", "、"))
}

fn left_out(reading: &Reading) -> Vec<String> {
    let (mut left_out, above) = (Vec::new(), reading.rows_above);
    if above > 0 {
        let plural = if above == 1 { "" } else { "s" };
        left_out.push(say!("{above} line{plural} above the header", "見出しより上の {above} 行"));
    }
    if let Container::Workbook { sheet, sheets } = &reading.container {
        for other in sheets.iter().filter(|other| *other != sheet) {
            left_out.push(say!("sheet \"{other}\"", "シート「{other}」"));
        }
    }
    left_out
}
