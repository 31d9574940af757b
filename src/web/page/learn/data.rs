//! The three sources of training data.

use yew::prelude::*;

use crate::error::Result;
use crate::table::{ColumnChoice, aired};
use crate::text::Lang;
use crate::web::assets::Asset;
use crate::web::page::When;
use crate::web::page::i18n::t;
use crate::web::page::platform::client::Client;
use crate::web::page::platform::downloads;
use crate::web::page::state::{Action, App, use_app};
use crate::web::page::widgets::table::TableInput;
use crate::web::page::widgets::{button, card, line, row};
use crate::web::protocol::{StarterSet, TableFile, UnpackList};

#[derive(Clone, Copy)]
enum Source {
    List,
    Starter(Lang),
}

async fn fetch(source: Source, app: App) -> Result<TableFile> {
    let (name, bytes, text) = match source {
        Source::Starter(lang) => (
            t("starter set, model-labelled", "お試しデータ・モデルが採点"),
            Client::Tables.ask(&StarterSet {}).await?,
            Some(lang.code().to_owned()),
        ),
        Source::List => {
            if !app.has_list {
                let bytes = downloads::start(aired::PINNED_URL, None).await?;
                let list = Client::Tables
                    .ask(&UnpackList { bytes })
                    .await
                    .inspect_err(|_| downloads::reject(aired::PINNED_URL))?;
                downloads::adopt_list(list);
                app.dispatch(Action::HasList);
            }
            let bytes = downloads::asset(Asset::List).await?;
            downloads::keep(&downloads::url(Asset::List), &bytes);
            (t("the show's list", "番組の一覧"), bytes, None)
        }
    };
    Ok(TableFile { name: name.to_owned(), bytes, choice: ColumnChoice { text, ..ColumnChoice::default() } })
}

#[hook]
pub fn use_data_card(table: &TableInput) -> Html {
    let (app, last) = (use_app(), use_mut_ref(|| None));
    let load = on!(app, table, last; |source: Source| {
        last.replace(Some(source));
        table.load(fetch(source, app.clone()));
    });
    let retry = load.when(move |()| *last.borrow());
    let list_label = if app.has_list {
        t("The show's list", "番組の一覧")
    } else {
        t("Download the show's list", "番組の一覧をダウンロード")
    };
    let origin = if app.has_list {
        ""
    } else {
        t(" It is fetched from GitHub when you ask.", "押すと GitHub から取得します。")
    };
    let items = vec![
        line(
            "",
            t(
                "Hee already has a model, so this is optional. Teach it your own texts and scores, or watch it learn the show.",
                "標準モデルがあるので、学習しなくても使えます。自分のテキストと点数を教えることも、番組の点数を学び直すこともできます。",
            ),
        ),
        row([
            button("use-list", "", list_label, load.reform(|()| Source::List)),
            button(
                "use-starter-en",
                "",
                t("Starter set: English", "お試しデータ：英語"),
                load.reform(|()| Source::Starter(Lang::En)),
            ),
            button(
                "use-starter-ja",
                "",
                t("Starter set: Japanese", "お試しデータ：日本語"),
                load.reform(|()| Source::Starter(Lang::Ja)),
            ),
        ]),
        line(
            "hint",
            say!(
                "The list is in Japanese, by Wikipedia's contributors (CC BY-SA 3.0).{origin} The starter set is model-written, with model-labelled scores.",
                "一覧はウィキペディアの執筆者によるものです（CC BY-SA 3.0）。{origin}お試しデータは、文も点数も言語モデルが作ったものです。"
            ),
        ),
        table
            .view(["learn-file", "learn-paste", "learn-text-column", "learn-score-column", "learn-max-column"], &retry),
    ];
    card("data", t("1. Choose data", "1. データを選ぶ"), items)
}
