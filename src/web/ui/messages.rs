//! Errors as sentences for the visitor.

use crate::error::{ColumnRole, Error, Foreign, Quantity};
use crate::pack::Kind;
use crate::web::failure::{Failure, Need};
use crate::wording::language;

pub fn describe(failure: &Failure) -> String {
    match failure {
        Failure::Core(error) => describe_error(error),
        Failure::InFile { name, cause } => say!("{name}: {}", "{name}：{}", describe_error(cause)),
        Failure::UnreadableFile(name) => {
            say!("{name}: the browser could not read it.", "{name}：ブラウザから読み込めませんでした。")
        }
        Failure::DamagedLink => say!("The link is damaged.", "リンクが壊れています。"),
        Failure::Offline(need) => say!(
            "You seem to be offline. {} needs a connection the first time.",
            "オフラインのようです。{}には、初回だけ通信が必要です。",
            describe_need(*need)
        ),
        Failure::Download(status) => {
            say!("The download failed (HTTP {status}).", "ダウンロードできませんでした（HTTP {status}）。")
        }
        Failure::DamagedDownload => {
            say!("The download arrived cut off or altered.", "ダウンロードしたデータが壊れていました。")
        }
        Failure::WorkerStopped => {
            say!("A part of Hee stopped or could not be loaded.", "Hee の一部が止まったか、読み込めませんでした。")
        }
        Failure::OutOfMemory => say!(
            "The job stopped, most likely because the browser ran out of memory. Try fewer rows, or Hee's command line.",
            "処理が止まりました。ブラウザのメモリが足りなくなったようです。行を減らすか、コマンドライン版を使ってください。"
        ),
        Failure::Updated => {
            say!("Hee has been updated since this page was opened.", "このページを開いたあとに Hee が更新されました。")
        }
        Failure::Storage => {
            say!("The browser's storage is full or blocked.", "ブラウザの保存領域がいっぱいか、使えない設定です。")
        }
        Failure::Cancelled => say!("Cancelled.", "中止しました。"),
    }
}

fn describe_need(need: Need) -> String {
    match need {
        Need::Scoring(Some(lang)) => say!("Scoring {}", "{}の採点", language(lang)),
        Need::Scoring(None) => say!("Scoring", "採点"),
        Need::Synonyms(lang) => say!("Rewording {}", "{}の言い換え", language(lang)),
        Need::Tools => say!("This tool", "この機能"),
        Need::Game => say!("Five a day", "「今日の5問」"),
        Need::List => say!("The show's list", "番組のトリビア一覧の取得"),
    }
}

pub fn describe_error(error: &Error) -> String {
    if *error == Error::OtherWords {
        return say!(
            "This model was trained with other word vectors than the page's, so it only works in the CLI with --words.",
            "このモデルは別の単語ベクトルで学習されています。CLI で --words を付けて使ってください。"
        );
    }
    let mut english = error.to_string();
    english.get_mut(..1).map(str::make_ascii_uppercase);
    let japanese = japanese(error);
    say!("{english}.", "{japanese}。")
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
        DamagedWorkbook => "ブックが途中で切れているか、壊れています",
        TotalRow => "合計や平均の行です",
        Uncalculated => "計算結果が保存されていない数式です。表計算ソフトで開いて、保存し直してください",
        ExtraCells => "見出しより列が多い行です。区切り文字を含むテキストは引用符で囲んでください",
        ConstantScores => "すべての行が同じ点数なので、学習できません",
        OneClass => "すべての行が同じクラスなので、学習できません",
        NoSharedClass => "ほとんどの行でラベルが違うため、分類の列ではないようです",
        IsClassifier => "この言語のモデルは分類用なので、点数は出せません",
        EmptyLabel => "ラベルが空です",
        ListAltered => "ダウンロードした一覧が、固定された版と一致しません",
        DamagedList => "番組の一覧を読み込めません",
        NoKnownLanguage => "日本語か英語の行がありません",
        UnknownFeatures(_) => "新しい Hee で作られたモデルです。Hee を更新してください",
        WrongArithmetic => "このブラウザは計算を間違えます（iOS 16 の不具合など）。端末を更新してください",
        ScoreOverflow => "モデルの数値が大きすぎて採点できません",
        MissingSection(Kind::Model) => "このファイルにはモデルが入っていません",
        MissingSection(_) => "このファイルには単語ベクトルが入っていません",
        UnclearColumn { role: ColumnRole::Text, .. } => "どの列がテキストかわかりません。列を選んでください",
        UnclearColumn { role: ColumnRole::Label, .. } => "どの列が点数やラベルかわかりません。列を選んでください",
        TooMany { what, most } => return format!("{}が多すぎます。上限は {most} です", quantity(*what)),
        TooFewTexts { found, needed } => {
            return format!(
                "使える異なるテキスト（またはグループ）が {found} 件しかありません。{needed} 件以上必要です"
            );
        }
        TooFewOthers { found, needed } => {
            return format!("このクラス以外のテキストが {found} 件しかありません。{needed} 件以上必要です");
        }
        TooFewInClass { found, needed } => {
            return format!("このクラスのテキストが {found} 件しかありません。{needed} 件以上必要です");
        }
        UnknownVersion(version) => {
            return format!("形式のバージョン {version} には対応していません。Hee を更新してください");
        }
        Unsupported(format) => {
            return format!(
                "{}は読み込めません。CSV・TSV・JSON Lines・.xlsx のいずれかで保存してください",
                foreign(*format)
            );
        }
        BrokenJson(line) => return format!("{line} 行目が JSON のオブジェクトとして読めません"),
        StrayQuote(line) => {
            return format!(
                "{line} 行目の引用符が、セルの終わりで閉じていません。セル全体を引用符で囲み、中の引用符は2つ重ねてください"
            );
        }
        NulByte(line) => {
            return format!("{line} 行目に NUL 文字があります。ファイルが壊れているか、文字コードが違います");
        }
        UnevenRows(line) => {
            return format!("リストか表かわかりません（{line} 行目だけ列の数が違います）。区切りを選んでください");
        }
        UnclearHeader(line) => return format!("{line} 行目が見出しかデータかわかりません。どちらか選んでください"),
        TwinColumns { name, first, second } => {
            return format!("{first} 列目と {second} 列目がどちらも「{name}」です。使う列を選んでください");
        }
        NoTextColumn { columns } => return format!("テキストの列がありません（列：{columns}）"),
        NoLabelColumn { columns } => return format!("点数やラベルの列がありません（列：{columns}）"),
        EmptyColumn(name) => return format!("「{name}」の列が空です"),
        NotAScore(cell) => return format!("点数「{cell}」は数値ではありません"),
        StrayScore(score) => return format!("点数 {score} だけが、ほかから大きく外れています"),
        NotAMaximum(cell) => return format!("満点「{cell}」は 0 より大きい数値ではありません"),
        ScoreOutOfRange { score, maximum } => return format!("点数 {score} が 0〜{maximum} の範囲外です"),
        AmbiguousNumber { line, cell } => {
            return format!("{line} 行目の「{cell}」の記号が小数点か桁区切りかわかりません");
        }
        NoUsableRow { line, reason } => return format!("使える行がありません。{line} 行目：{}", japanese(reason)),
        // The rest arise in the CLI.
        other => return other.to_string(),
    };
    fixed.to_owned()
}

fn foreign(format: Foreign) -> &'static str {
    match format {
        Foreign::OldOffice => "古い .xls 形式やパスワード付きのブック",
        Foreign::OtherSpreadsheet => ".ods・.xlsb・Numbers のファイル",
        Foreign::Document => "Word や RTF の文書",
        Foreign::Pdf => "PDF ",
        Foreign::Archive => "ZIP などの圧縮ファイル",
        Foreign::Database => "Parquet や SQLite のファイル",
        Foreign::Markup => "HTML や XML ",
        Foreign::Markdown => "Markdown の表",
        Foreign::FastText => "fastText の __label__ 形式",
        Foreign::NestedJson => "入れ子になった JSON ",
        Foreign::Binary => "バイナリや、BOM のない UTF-16 のファイル",
    }
}

fn quantity(what: Quantity) -> &'static str {
    match what {
        Quantity::TextChars => "テキストの文字数",
        Quantity::RowBytes => "1行のバイト数",
        Quantity::Columns => "列",
        Quantity::FileBytes => "ファイルのバイト数",
        Quantity::WorkbookBytes => "展開後のブックのバイト数",
        Quantity::Cells => "シートのセル",
        Quantity::SheetRows => "Excel に書き出す行",
        Quantity::CellChars => "Excel の1セルの文字数",
        Quantity::Rows => "学習する行",
        Quantity::LearnedClasses => "学習するクラス",
        Quantity::Classes => "ラベルの種類",
        Quantity::Variants => "新しいテキスト",
        Quantity::Dimensions => "次元",
    }
}
