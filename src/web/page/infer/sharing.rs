//! Passing a result on, or the text alone as a challenge.

use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;
use yew::prelude::*;

use super::{Rated, bands, card, headline};
use crate::link;
use crate::web::page::outlets::Outlets;
use crate::web::ui::platform::share;
use crate::web::ui::state::use_app;
use crate::web::ui::task::use_live;
use crate::web::ui::widgets::{card as section, folded, line};

/// Drawing takes a phone a few frames, so it waits for typing to pause.
const PAUSE_MILLISECONDS: u32 = 250;
/// X counts a Japanese character twice, out of 280.
const QUOTED_CHARS: usize = 90;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub rated: Rc<Rated>,
}

#[component]
pub fn Sharing(Props { rated }: &Props) -> Html {
    let app = use_app();
    let drawing = use_live(Some((Rc::clone(rated), app.interface)), async |(rated, _)| {
        TimeoutFuture::new(PAUSE_MILLISECONDS).await;
        Ok(card::draw(&rated).await.ok())
    });
    let picture = drawing.value();
    let picture = picture.as_deref().and_then(Option::as_ref);
    let text = &rated.call.text;
    let mut quoted: String = text.chars().take(QUOTED_CHARS).collect();
    quoted += if quoted.len() < text.len() { "…" } else { "" };
    // The link would show another score than a personal model's.
    let result = if rated.is_by_own_model() {
        String::new()
    } else {
        format!(" → {} {}", headline(&rated.score), bands::of(&rated.score).title)
    };
    let message = say!("“{quoted}”{result}", "「{quoted}」{result}");
    let address = share::home() + &link::fragment(text);
    let publish = on!(text; |()| share::publish(&text));

    let challenge = share::home() + &link::challenge_fragment(text);
    let dare = say!("How many hee would you give this fact?", "このトリビア、あなたなら何へぇ？");
    let challenging = vec![
        line(
            "hint",
            say!(
                "They give it their own score before they see Hee's.",
                "相手は自分で「へぇ」を押してから、Hee の点数を見ます。"
            ),
        ),
        html! { <Outlets message={dare} copied={challenge.clone()} address={challenge} copy_label={say!("Copy link", "リンクをコピー")} /> },
    ];
    let warning = say!(
        "A link opens with the standard model, so others may see another score than yours.",
        "リンクは標準モデルで開くため、相手には違う点数が表示されることがあります。",
    );
    let items = vec![
        html! {
            <Outlets message={message.clone()} copied={address.clone()} {address} on_copy={publish}
                image={picture.map(|picture| picture.file.clone())} copy_label={say!("Copy link", "リンクをコピー")} />
        },
        if rated.is_by_own_model() { line("hint warning", warning) } else { Html::default() },
        folded("dare", say!("Challenge a friend", "友だちに挑戦状を送る"), challenging),
        html! {
            <div class="picture">
                if let Some(picture) = picture { <img id="card" src={picture.address.clone()} alt={message} /> }
            </div>
        },
        html! {
            <p class="hint">
                {say!("Press and hold the picture to save it, or ", "画像は長押しで保存できます。")}
                <a id="save-card" href={picture.map(|picture| picture.address.clone())} download="hee.png">{say!("download it", "ダウンロード")}</a>
            </p>
        },
    ];
    section("sharing", say!("Pass it on", "だれかに教える"), items)
}
