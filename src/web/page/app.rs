//! The frame: header, tabs, download bar and footer.

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::augment::AugmentTab;
use super::i18n::{self, t};
use super::infer::InferTab;
use super::learn::LearnTab;
use super::platform::{downloads, store};
use super::state::{Action, App, State, Tab, use_app};
use crate::text::Lang;

#[component]
pub fn Page() -> Html {
    let app: App = use_reducer(|| {
        i18n::apply(i18n::preferred());
        State { interface: i18n::current(), tab: Tab::Infer, models: None, changed_elsewhere: false, has_list: false }
    });
    let dispatcher = app.dispatcher();
    use_effect_with((), move |()| {
        let app = dispatcher.clone();
        spawn_local(async move {
            app.dispatch(Action::Loaded(store::load().await));
            if downloads::has_list().await {
                app.dispatch(Action::HasList);
            }
        });
        store::watch(move || {
            let app = dispatcher.clone();
            spawn_local(async move { app.dispatch(Action::ChangedElsewhere(store::load().await)) });
        });
    });

    let other = t(Lang::Ja, Lang::En);
    let switch = on!(app; |_| {
        i18n::remember(other);
        app.dispatch(Action::Interface(other));
    });
    let tab = |tab: Tab, id: &'static str, label: &'static str| {
        let onclick = on!(app; |_| app.dispatch(Action::Open(tab)));
        html! { <button {id} type="button" aria-current={(app.tab == tab).then_some("page")} {onclick}>{label}</button> }
    };
    // Hidden tabs stay mounted, so that learning goes on while the visitor infers.
    html! {
        <ContextProvider<App> context={app.clone()}>
            <header>
                <h1><span class="logo" lang="ja" aria-hidden="true">{"へぇ"}</span>{"Hee"}</h1>
                <nav aria-label={t("Sections", "メニュー")}>
                    {tab(Tab::Infer, "tab-infer", t("Infer", "採点"))}
                    {tab(Tab::Learn, "tab-learn", t("Learn", "学習"))}
                    {tab(Tab::Augment, "tab-augment", t("Augment", "水増し"))}
                </nav>
                <button id="interface" type="button" class="quiet" lang={other.code()} onclick={switch}>{t("日本語", "English")}</button>
            </header>
            <main>
                <DownloadBar />
                <div hidden={app.tab != Tab::Infer}><InferTab /></div>
                <div hidden={app.tab != Tab::Learn}><LearnTab /></div>
                <div hidden={app.tab != Tab::Augment}><AugmentTab /></div>
            </main>
            <footer>
                {t(
                    "Nothing you type or load leaves this browser. Hee is a fan project, unconnected with the show. ",
                    "入力した文やファイルがブラウザの外に出ることはありません。番組とは無関係のファン作品です。",
                )}
                <a href="NOTICE.txt">{t("Credits and licences", "クレジットとライセンス")}</a>
            </footer>
        </ContextProvider<App>>
    }
}

#[component]
fn DownloadBar() -> Html {
    use_app();
    let share = use_state_eq(|| None);
    let setter = share.setter();
    use_effect_with((), move |()| downloads::watch(Callback::from(move |share| setter.set(share))));
    html! {
        if let Some(share) = *share {
            <label id="download" class="download">
                {t("Downloading word data, just this once", "単語データをダウンロード中（初回のみ）")}
                <progress value={format!("{share:.2}")} />
            </label>
        }
    }
}
