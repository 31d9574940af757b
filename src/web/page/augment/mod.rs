//! The Augment tab: explore synonyms, and oversample a rare class of a table.

mod explorer;
mod preview;
mod settings;
mod verdict;
mod workflow;

use web_sys::File;
use yew::prelude::*;

use super::i18n::{name_of, t};
use super::platform::client::Client;
use super::platform::files;
use super::platform::store::Named;
use super::state::use_app;
use super::task::use_task;
use super::widgets::{button, fields, folded, group, line, problem, row, status};
use crate::text::Lang;
use crate::web::page::When;
use crate::web::protocol::{Admit, Bytes};

/// The visitor's own pack, if one is loaded.
#[derive(Properties)]
pub struct Words {
    pub words: Option<Bytes>,
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        self.words.as_ref().map(std::rc::Rc::as_ptr) == other.words.as_ref().map(std::rc::Rc::as_ptr)
    }
}

#[component]
pub fn AugmentTab() -> Html {
    use_app();
    let (task, last_file) = (use_task::<(Named, Lang)>(), use_mut_ref(|| None));
    let load = on!(task, last_file; |file: File| {
        last_file.replace(Some(file.clone()));
        task.start(async move {
            let pack = files::read(file).await?;
            Client::Infer.ask(&Admit { bytes: pack.bytes.clone(), is_model: false }).await.map(|lang| (pack, lang))
        });
    });
    let loaded = task.value();
    let words = loaded.as_ref().map(|loaded| loaded.0.bytes.clone());
    let in_use = loaded.as_ref().map(|loaded| {
        say!("Using {} for {} on this tab.", "このタブでは {} を{}に使います。", loaded.0.name, name_of(loaded.1))
    });
    let forget = button(
        "forget-pack",
        "",
        t("Back to the shipped vectors", "標準のベクトルに戻す"),
        on!(task; |()| task.clear()),
    );
    let own_pack = vec![
        line(
            "hint",
            t(
                "Turn any GloVe, fastText or word2vec file into a pack with `hee pack`, then load it here.",
                "GloVe・fastText・word2vec のファイルを `hee pack` でパックにすると、ここで読み込めます。",
            ),
        ),
        row([
            fields::file("pack", t("Load a pack", "パックを読み込む"), load.clone()),
            loaded.map(|_| forget).unwrap_or_default(),
        ]),
        problem(task.error(), &load.when(move |()| last_file.borrow().clone())),
        status("pack-status", in_use.unwrap_or_default()),
    ];
    let cards = vec![
        html! { <explorer::Explorer words={words.clone()} /> },
        html! { <workflow::Workflow {words} /> },
        group(
            "card",
            vec![folded("own-vectors", t("Use your own word vectors", "自分の単語ベクトルを使う"), own_pack)],
        ),
    ];
    group("stack narrow", cards)
}
