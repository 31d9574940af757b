//! The three sources of training data.

use yew::prelude::*;

use crate::show::aired;
use crate::table::TableChoice;
use crate::text::Lang;
use crate::web::failure::{Need, Result};
use crate::web::protocol::{Named, StarterSet, TableFile, UnpackList};
use crate::web::ui::platform::client::HELPER;
use crate::web::ui::platform::downloads::{self, LIST_PATH};
use crate::web::ui::state::{Action, State};
use crate::web::ui::widgets::{self, button, line, row};
use crate::web::workshop::table::TableInput;

async fn starter_set(lang: Lang) -> Result<TableFile> {
    let name = say!("starter set, model-labelled", "お試しデータ・モデルが採点");
    let choice = TableChoice { text: Some(lang.code().into()), ..TableChoice::default() };
    Ok(TableFile { file: Named { name, data: HELPER.ask(&StarterSet {}).await? }, choice, task: None })
}

async fn aired_list(is_at_hand: bool) -> Result<TableFile> {
    let data = if is_at_hand {
        downloads::start(LIST_PATH, Need::List).await?
    } else {
        let pinned = downloads::start(aired::PINNED_URL, Need::List).await?;
        let list = HELPER.ask(&UnpackList { pinned }).await.inspect_err(|_| downloads::reject(aired::PINNED_URL))?;
        Action::ListFetched(list.clone()).send();
        list
    };
    downloads::keep(LIST_PATH, &data);
    Ok(Named { name: say!("the show's list", "番組の一覧"), data }.into())
}

pub fn card(app: &State, table: &TableInput) -> Html {
    let has_list = app.has_list;
    let load_list = on!(table; |()| table.load(async move || aired_list(has_list).await));
    let load_starter = |lang: Lang| on!(table; |()| table.load(async move || starter_set(lang).await));
    let list_label = if app.has_list {
        say!("The show's list", "番組の一覧")
    } else {
        say!("Download the show's list", "番組の一覧をダウンロード")
    };
    let origin = if app.has_list {
        String::new()
    } else {
        say!(" It is fetched from GitHub when you ask.", "押すと GitHub から取得します。")
    };
    let items = vec![
        line(
            "",
            say!(
                "Hee already has a model, so this is optional. Teach it your own texts with scores or classes, or watch it learn the show.",
                "標準モデルがあるので、学習しなくても使えます。自分のテキストと点数や分類を教えることも、番組の点数を学び直すこともできます。",
            ),
        ),
        row([
            button("use-list", "", list_label, load_list),
            button("use-starter-en", "", say!("Starter set: English", "お試しデータ：英語"), load_starter(Lang::En)),
            button("use-starter-ja", "", say!("Starter set: Japanese", "お試しデータ：日本語"), load_starter(Lang::Ja)),
        ]),
        line(
            "hint",
            say!(
                "The list is in Japanese, by Wikipedia's contributors (CC BY-SA 3.0).{origin} The starter set is model-written, with model-labelled scores.",
                "一覧はウィキペディアの執筆者によるものです（CC BY-SA 3.0）。{origin}お試しデータは、文も点数も言語モデルが作ったものです。"
            ),
        ),
        table.view(["learn-file", "learn-paste", "learn-text-column", "learn-score-column", "learn-max-column"]),
    ];
    widgets::card("data", say!("1. Choose data", "1. データを選ぶ"), items)
}
