use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{Rated, headline};
use crate::web::page::i18n::t;
use crate::web::page::platform::card::{self, Card};
use crate::web::page::platform::share;
use crate::web::page::state::use_app;
use crate::web::page::widgets::{button, card as section, line, row, status};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub rated: Rc<Rated>,
}

#[component]
pub fn Sharing(Props { rated }: &Props) -> Html {
    use_app();
    // The text whose link was made, and whether it reached the clipboard.
    let copied = use_state(|| None::<(String, bool)>);
    let copy = on!(rated, copied; |()| {
        let address = share::publish(&rated.call.text);
        spawn_local(later!(rated, copied; copied.set(Some((rated.call.text.clone(), share::copy(&address).await)))));
    });
    let send = on!(rated; |()| {
        let score = if rated.model_name.is_none() { format!(" → {}", headline(&rated.score)) } else { String::new() };
        let (message, address) = (rated.call.text.clone() + &score, share::publish(&rated.call.text));
        spawn_local(async move { share::open_share_sheet(&message, &address).await });
    });
    let save = on!(rated; |()| {
        let caption = match rated.model_name {
            Some(_) => t("Predicted with a personal model in Hee. Not fact-checked.", "Hee の自作モデルによる予測です。真偽は確かめていません。"),
            None => t("Predicted by Hee. Not fact-checked.", "Hee による予測です。真偽は確かめていません。"),
        };
        let _ = card::save(&Card { text: &rated.call.text, score: &headline(&rated.score), caption });
    });
    let outcome = match copied.as_ref().filter(|(text, _)| *text == rated.call.text) {
        Some((_, true)) => t("Link copied.", "リンクをコピーしました。"),
        Some((_, false)) => {
            t("The link is in the address bar; copy it from there.", "アドレスバーのリンクをコピーしてください。")
        }
        None => "",
    };
    let warning = t(
        "A link opens with the shipped model, so others may see another score than yours.",
        "リンクは標準モデルで開くため、相手には違う点数が表示されることがあります。",
    );
    let items = vec![
        row([
            if share::has_share_sheet() {
                button("share", "", t("Share…", "共有…"), send)
            } else {
                Html::default()
            },
            button("copy-link", "", t("Copy link", "リンクをコピー"), copy),
            button("save-card", "", t("Save as image", "画像を保存"), save),
        ]),
        rated.model_name.as_ref().map(|_| line("hint warning", warning)).unwrap_or_default(),
        status("share-status", outcome.to_owned()),
    ];
    section("sharing", t("Pass it on", "だれかに教える"), items)
}
