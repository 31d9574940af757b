use std::rc::Rc;

use yew::prelude::*;

use crate::show::aired::Aired;
use crate::show::similar::Matches;
use crate::web::failure::{Need, Result};
use crate::web::protocol::FindSimilar;
use crate::web::ui::platform::client::INFER;
use crate::web::ui::platform::downloads::{self, LIST_PATH};
use crate::web::ui::task::use_live;
use crate::web::ui::widgets::{card, group, line};

fn real_score(aired: &Aired) -> String {
    say!("{} of {} hee", "{} へぇ／{}", aired.hee, aired.max_hee)
}

/// The panel's real score, if the text aired, and the aired trivia most like it.
#[hook]
pub fn use_matches(text: Option<String>) -> Option<Rc<Matches>> {
    use_live(text, find).value()
}

async fn find(text: String) -> Result<Matches> {
    let call = FindSimilar { text, list: downloads::start(LIST_PATH, Need::List).await? };
    let found = INFER.ask(&call).await;
    match found {
        Ok(_) => downloads::keep(LIST_PATH, &call.list),
        Err(_) => downloads::reject(LIST_PATH),
    }
    found
}

pub fn aired_banner(matches: Option<&Matches>) -> Html {
    let banner = |aired: &Aired| {
        line(
            "aired",
            say!(
                "This one aired! The real panel gave it {}.",
                "これ、番組で放送されています！ 本当の点数は {}。",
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
    let credit = say!(
        "From Japanese Wikipedia's contributors, CC BY-SA 3.0.",
        "出典：日本語版ウィキペディアの執筆者（CC BY-SA 3.0）",
    );
    card(
        "similar",
        say!("Similar facts from the show", "番組で放送された似たトリビア"),
        vec![group("choices", similar.iter().map(entry).collect()), line("hint", credit)],
    )
}
