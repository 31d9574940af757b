//! The Augment tab: explore synonyms, and oversample a rare class of a table.

mod comparison;
mod explorer;
mod preview;
mod sentence;
mod settings;
mod state;
mod workflow;

use web_sys::File;
use yew::prelude::*;

use super::fields;
use crate::web::protocol::AdmitWords;
use crate::web::ui::platform::client::HELPER;
use crate::web::ui::platform::files;
use crate::web::ui::state::use_app;
use crate::web::ui::task::use_task;
use crate::web::ui::widgets::{button, folded, group, line, problem, row, status};
use state::{Augmenting, Change};

#[component]
pub fn AugmentTab() -> Html {
    use_app();
    let (state, loading) = (use_reducer(Augmenting::default), use_task(()));
    let load = on!(loading, state; |file: File| {
        let state = state.dispatcher();
        loading.start(async move |_| {
            let pack = files::read(&file).await?;
            let lang = HELPER.ask(&AdmitWords { words: pack.data.clone() }).await.map_err(|failure| failure.in_file(&pack.name))?;
            state.dispatch(Change::OwnWords(Some((pack, lang))));
            Ok(())
        });
    });
    let loaded = state.own_words.as_ref();
    let in_use = loaded.map(|loaded| {
        say!(
            "Using {} for {} on this tab.",
            "このタブでは {} を{}に使います。",
            loaded.0.name,
            crate::wording::language(loaded.1)
        )
    });
    let forget = button(
        "forget-pack",
        "",
        say!("Back to the standard vectors", "標準のベクトルに戻す"),
        on!(state; |()| state.dispatch(Change::OwnWords(None))),
    );
    let own_pack = vec![
        line(
            "hint",
            say!(
                "Turn any GloVe, fastText or word2vec file into a pack with `hee pack`, then load it here.",
                "GloVe・fastText・word2vec のファイルを `hee pack` でパックにすると、ここで読み込めます。",
            ),
        ),
        row([
            fields::file("pack", say!("Load a pack", "パックを読み込む"), load),
            loaded.map(|_| forget).unwrap_or_default(),
        ]),
        problem(&loading),
        status("pack-status", in_use.unwrap_or_default()),
    ];
    let cards = vec![
        html! { <sentence::Sentence state={state.clone()} /> },
        html! { <workflow::Workflow state={state.clone()} /> },
        html! { <explorer::Explorer state={state.clone()} /> },
        group(
            "card",
            vec![folded("own-vectors", say!("Use your own word vectors", "自分の単語ベクトルを使う"), own_pack)],
        ),
    ];
    group("stack narrow", cards)
}
