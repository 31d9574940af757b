//! The frame: header, tabs, download bar and footer.

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::infer::InferTab;
use super::workshop_door::WorkshopDoor;
use crate::text::Lang;
use crate::web::ui::language;
use crate::web::ui::platform::{downloads, store};
use crate::web::ui::state::{Action, App, Tab, use_shared_state};
use crate::web::ui::widgets::DownloadBar;

fn load_what_is_stored() {
    spawn_local(async {
        Action::Loaded(store::load().await).send();
        if downloads::has_list().await {
            Action::HasList.send();
        }
    });
    // Only that language is taken over: the other may hold a model that could not be stored.
    store::watch(|lang| {
        spawn_local(async move { Action::ChangedElsewhere(lang, store::load().await[lang as usize].take()).send() });
    });
}

#[component]
pub fn Page() -> Html {
    let app = use_shared_state();
    use_effect_with((), |()| load_what_is_stored());

    let other = if app.interface == Lang::En { Lang::Ja } else { Lang::En };
    let switch = move |_| {
        language::remember(other);
        Action::Interface(other).send();
    };
    let tab = |tab: Tab, id: &'static str, label: String| {
        let onclick = move |_| Action::Open(tab).send();
        html! { <button {id} type="button" aria-current={(app.tab == tab).then_some("page")} {onclick}>{label}</button> }
    };
    // Hidden tabs stay mounted, so that learning goes on while the visitor infers.
    html! {
        <ContextProvider<App> context={app.clone()}>
            <header>
                <h1><span class="logo" lang="ja" aria-hidden="true">{"へぇ"}</span>{"Hee"}</h1>
                <nav aria-label={say!("Sections", "メニュー")}>
                    {tab(Tab::Infer, "tab-infer", say!("Infer", "採点"))}
                    {tab(Tab::ScoreFile, "tab-file", say!("File", "ファイル"))}
                    {tab(Tab::Learn, "tab-learn", say!("Learn", "学習"))}
                    {tab(Tab::Augment, "tab-augment", say!("Augment", "水増し"))}
                </nav>
                <button id="interface" type="button" class="quiet" lang={other.code()} onclick={switch}>{say!("日本語", "English")}</button>
            </header>
            <main>
                <DownloadBar />
                <div hidden={app.tab != Tab::Infer}><InferTab /></div>
                <WorkshopDoor is_open={app.tab != Tab::Infer} />
            </main>
            <footer>
                {say!(
                    "Nothing you type or load leaves this browser. Hee is a fan project, unconnected with the show. ",
                    "入力した文やファイルがブラウザの外に出ることはありません。番組とは無関係のファン作品です。",
                )}
                <a href="NOTICE.txt">{say!("Credits and licences", "クレジットとライセンス")}</a>
            </footer>
        </ContextProvider<App>>
    }
}
