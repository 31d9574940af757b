//! Errors as sentences for the visitor.

use super::i18n::{self, t};
use crate::error::{ColumnRole, Error, Quantity};
use crate::text::Lang;

pub fn describe(error: &Error) -> String {
    match (error, i18n::current()) {
        (Error::InFile { file, cause }, _) => format!("{file}: {}", describe(cause)),
        (Error::OtherWords, _) => t(
            "This model was trained with other word vectors than the page's, so it only works in the CLI with --words.",
            "このモデルは別の単語ベクトルで学習されています。CLI で --words を付けて使ってください。",
        )
        .to_owned(),
        (_, Lang::Ja) => japanese(error) + "。",
        (_, Lang::En) => {
            let mut sentence = error.to_string() + ".";
            sentence.get_mut(..1).map(str::make_ascii_uppercase);
            sentence
        }
    }
}

fn japanese(error: &Error) -> String {
    use Error::*;
    let fixed = match error {
        EmptyText => "テキストが空です",
        UnknownLanguage => "Hee がわかるのは日本語と英語だけです",
        OtherLanguage(_) => "ほかの行と言語が違います",
        DamagedText => "文字コードとして正しくないバイトを含んでいます",
        NotAPack => "Hee のパックやモデルではありません",
        DamagedPack => "パックまたはモデルが途中で切れているか、書き換えられています",
        EmptyTable => "表に行がありません",
        NotATable => "CSV・TSV・JSON Lines・.xlsx の表ではありません。いずれかの形式で保存してください",
        ExtraCells => "見出しより列が多い行です。区切り文字を含むテキストは引用符で囲んでください",
        ConstantScores => "すべての行が同じ点数なので、学習できません",
        EmptyLabel => "ラベルが空です",
        ListAltered => "ダウンロードした一覧が、固定された版と一致しません",
        DamagedLink => "リンクが壊れています",
        DamagedDownload => "ダウンロードしたファイルが見つからないか、途中で切れているか、書き換えられています",
        WorkerStopped => "Hee の一部が停止したか、読み込めませんでした",
        Updated => "このページを開いたあとに Hee が更新されました",
        Storage => "ブラウザの保存領域がいっぱいか、使えない設定です",
        Cancelled => "中止しました",
        UnclearColumn { role: ColumnRole::Text, .. } => "どの列がテキストかわかりません。列を選んでください",
        UnclearColumn { role: ColumnRole::Label, .. } => "どの列が点数やラベルかわかりません。列を選んでください",
        TooMany { what, most } => return format!("{}が多すぎます。上限は {most} です", quantity(*what)),
        TooFewTexts { found, needed } => {
            return format!("使える異なるテキストが {found} 件しかありません。{needed} 件以上必要です");
        }
        TooFewOthers { found, needed } => {
            return format!("このクラス以外のテキストが {found} 件しかありません。{needed} 件以上必要です");
        }
        MissingSection(kind) => return format!("このファイルには {kind} が入っていません"),
        UnknownVersion(version) => {
            return format!("形式のバージョン {version} には対応していません。Hee を更新してください");
        }
        BrokenTable(cause) => return format!("表を読めません（{cause}）"),
        UnclosedQuote(line) => return format!("{line} 行目の引用符が閉じられていません"),
        NotAScore(cell) => return format!("点数「{cell}」は数値ではありません"),
        NotAMaximum(cell) => return format!("満点「{cell}」は 0 より大きい数値ではありません"),
        ScoreOutOfRange { score, maximum } => return format!("点数 {score} が 0〜{maximum} の範囲外です"),
        AmbiguousNumber { line, cell } => {
            return format!("{line} 行目の「{cell}」のコンマが小数点か桁区切りかわかりません");
        }
        NoUsableRow { line, reason } => return format!("使える行がありません。{line} 行目：{}", japanese(reason)),
        BadOption { name, expected } => return format!("{name} の値が正しくありません（{expected}）"),
        Download(what) => return format!("ダウンロードに失敗しました：{what}"),
        // The rest arise in the CLI.
        other => return other.to_string(),
    };
    fixed.to_owned()
}

fn quantity(what: Quantity) -> &'static str {
    match what {
        Quantity::TextChars => "テキストの文字数",
        Quantity::RowBytes => "1行のバイト数",
        Quantity::Columns => "列",
        Quantity::FileBytes => "ファイルのバイト数",
        Quantity::WorkbookBytes => "展開後のブックのバイト数",
        Quantity::Cells => "シートのセル",
        Quantity::Rows => "学習する行",
        Quantity::Classes => "ラベルの種類",
        Quantity::Variants => "新しいテキスト",
        Quantity::Dimensions => "次元",
    }
}
