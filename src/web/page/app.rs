//! The frame: header, tabs, download bar and footer.

use gloo::events::EventListener;
use gloo::utils::window;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::daily::DailyTab;
use super::infer::InferTab;
use super::workshop_door::WorkshopDoor;
use crate::text::Lang;
use crate::web::ui::language;
use crate::web::ui::platform::place::{self, Place};
use crate::web::ui::platform::{downloads, is_online, store};
use crate::web::ui::state::{Action, App, Tab, use_shared_state};
use crate::web::ui::widgets::{DownloadBar, status};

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
    let render = use_force_update();
    use_effect_with((), move |()| {
        load_what_is_stored();
        EventListener::new(&window(), "popstate", |_| Action::Open(Place::current().tab).send()).forget();
        for event in ["online", "offline"] {
            let render = render.clone();
            EventListener::new(&window(), event, move |_| render.force_update()).forget();
        }
    });
    use_effect_with(app.tab, |&tab| place::note_tab(tab));
    let offline = (!is_online()).then(|| {
        say!(
            "You are offline. What you have used before still works.",
            "オフラインです。一度使った機能は、そのまま使えます。"
        )
    });

    let other = if app.interface == Lang::En { Lang::Ja } else { Lang::En };
    let switch = move |_| {
        language::remember(other);
        Action::Interface(other).send();
    };
    let tab = |tab: Tab, id: &'static str, label: String| {
        let onclick = move |_| Action::Open(tab).send();
        html! { <button {id} type="button" aria-current={(app.tab == tab).then_some("page")} {onclick}>{label}</button> }
    };
    // Hidden tabs stay mounted, so that learning goes on while the visitor plays.
    html! {
        <ContextProvider<App> context={app.clone()}>
            <header>
                <h1><span class="logo" lang="ja" aria-hidden="true">{"へぇ"}</span>{"Hee"}</h1>
                <nav class="games" aria-label={say!("Play", "あそぶ")}>
                    {tab(Tab::Infer, "tab-infer", say!("Score a fact", "採点する"))}
                    {tab(Tab::Daily, "tab-daily", say!("Five a day", "今日の5問"))}
                </nav>
                <button id="interface" type="button" class="quiet" lang={other.code()} onclick={switch}>{say!("日本語", "English")}</button>
                <nav class="tools" aria-labelledby="tools-title">
                    <span id="tools-title">{say!("Data tools:", "データ用：")}</span>
                    {tab(Tab::ScoreFile, "tab-file", say!("Score a file", "まとめて採点"))}
                    {tab(Tab::Learn, "tab-learn", say!("Train a model", "モデルを作る"))}
                    {tab(Tab::Augment, "tab-augment", say!("Reword texts", "言い換える"))}
                </nav>
            </header>
            <main>
                <DownloadBar />
                {status("offline", offline.unwrap_or_default())}
                <div hidden={app.tab != Tab::Infer}><InferTab /></div>
                if app.tab == Tab::Daily { <DailyTab /> }
                <WorkshopDoor is_open={app.tab.is_in_workshop()} />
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
