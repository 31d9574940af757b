use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{Rated, headline};
use crate::web::ui::platform::card::{self, Card};
use crate::web::ui::platform::share;
use crate::web::ui::state::use_app;
use crate::web::ui::widgets::{button, card as section, line, row, status};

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
           let (text, copied) = (rated.call.text.clone(), copied.clone());
    spawn_local(async move { copied.set(Some((text, share::copy(&address).await))) });
       });
    let send = on!(rated; |()| {
        let score = if !rated.is_by_own_model() { format!(" → {}", headline(&rated.score)) } else { String::new() };
        let (message, address) = (rated.call.text.clone() + &score, share::publish(&rated.call.text));
        spawn_local(async move { share::open_share_sheet(&message, &address).await });
    });
    let save = on!(rated; |()| {
        let caption = match rated.is_by_own_model() {
            true => say!("Predicted with a personal model in Hee. Not fact-checked.", "Hee の自作モデルによる予測です。真偽は確かめていません。"),
            false => say!("Predicted by Hee. Not fact-checked.", "Hee による予測です。真偽は確かめていません。"),
        };
        let _ = card::save(&Card { text: &rated.call.text, score: &headline(&rated.score), caption: &caption });
    });
    let outcome = match copied.as_ref().filter(|(text, _)| *text == rated.call.text) {
        Some((_, true)) => say!("Link copied.", "リンクをコピーしました。"),
        Some((_, false)) => {
            say!("The link is in the address bar; copy it from there.", "アドレスバーのリンクをコピーしてください。")
        }
        None => String::new(),
    };
    let warning = say!(
        "A link opens with the shipped model, so others may see another score than yours.",
        "リンクは標準モデルで開くため、相手には違う点数が表示されることがあります。",
    );
    let items = vec![
        row([
            if share::has_share_sheet() {
                button("share", "", say!("Share…", "共有…"), send)
            } else {
                Html::default()
            },
            button("copy-link", "", say!("Copy link", "リンクをコピー"), copy),
            button("save-card", "", say!("Save as image", "画像を保存"), save),
        ]),
        if rated.is_by_own_model() { line("hint warning", warning) } else { Html::default() },
        status("share-status", outcome),
    ];
    section("sharing", say!("Pass it on", "だれかに教える"), items)
}
