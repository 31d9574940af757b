use std::rc::Rc;

use yew::prelude::*;

use crate::score::similar::Matches;
use crate::table::aired::Aired;
use crate::web::page::i18n::t;
use crate::web::page::platform::client::Client;
use crate::web::page::task::use_task;
use crate::web::page::widgets::{card, group, line};
use crate::web::protocol::FindSimilar;

fn real_score(aired: &Aired) -> String {
    say!("{} of {} hee", "{} へぇ／{}", aired.hee, aired.max_hee)
}

/// The panel's real score, if the text aired, and the aired trivia most like it.
#[hook]
pub fn use_matches(text: Option<String>) -> Option<Rc<Matches>> {
    let task = use_task::<Matches>();
    use_effect_with(text, {
        let task = task.clone();
        move |text| match text.clone() {
            Some(text) => task.start(async move { Client::Infer.ask(&FindSimilar { text }).await }),
            None => task.clear(),
        }
    });
    task.value()
}

pub fn aired_banner(matches: Option<&Matches>) -> Html {
    let banner = |aired: &Aired| {
        line(
            "aired",
            say!(
                "This one aired! The real panel gave it {}.",
                "これは放送されたトリビアです！ 実際は {}。",
                real_score(aired)
            ),
        )
    };
    matches.and_then(|matches| matches.same.as_ref()).map(banner).unwrap_or_default()
}

pub fn view(matches: Option<&Matches>) -> Html {
    let Some(Matches { similar, .. }) = matches.filter(|matches| !matches.similar.is_empty()) else {
        return Html::default();
    };
    let entry =
        |aired: &Aired| html! { <p class="choice"><span lang="ja">{&aired.text}</span><b>{real_score(aired)}</b></p> };
    let credit = t(
        "From Japanese Wikipedia's contributors, CC BY-SA 3.0.",
        "出典：日本語版ウィキペディアの執筆者（CC BY-SA 3.0）",
    );
    card(
        "similar",
        t("Like these, from the show", "番組で放送された似たトリビア"),
        vec![group("choices", similar.iter().map(entry).collect()), line("hint", credit)],
    )
}
