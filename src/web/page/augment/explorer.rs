//! A word's neighbours as a cloud.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Words;
use crate::augment::Mode;
use crate::web::page::When;
use crate::web::page::i18n::t;
use crate::web::page::platform::client::Client;
use crate::web::page::platform::random_seed;
use crate::web::page::state::use_app;
use crate::web::page::task::use_task;
use crate::web::page::widgets::{button, card, fields, group, line, problem, row};
use crate::web::protocol::{Cloud, Explore};

#[component]
pub fn Explorer(Words { words }: &Words) -> Html {
    let (app, task, mode, input) = (use_app(), use_task::<Cloud>(), use_state(|| Mode::Raw), use_node_ref());
    let lang = task.value().map_or(app.interface, |cloud| cloud.lang);
    // An empty word draws a random one.
    let explore = on!(task, words, input; |(word, mode): (String, Mode)| {
        let words = words.clone();
        task.start(later!(input; {

            let cloud = Client::Infer.ask(&Explore { word, lang, mode, seed: random_seed(), words }).await?;
            input.cast::<HtmlInputElement>().inspect(|input| input.set_value(&cloud.word));
            Ok(cloud)
        }));
    });
    let typed = {
        let input = input.clone();
        move || input.cast::<HtmlInputElement>().map(|input| input.value().trim().to_owned()).unwrap_or_default()
    };
    let current_mode = *mode;
    let look_up = on!(explore, typed; |()| explore.emit((typed(), current_mode)));
    let on_mode = on!(explore, mode, typed; |chosen: Mode| {
        mode.set(chosen);
        explore.emit((typed(), chosen));
    });
    let onkeydown = look_up.when(|event: KeyboardEvent| fields::is_plain_enter(&event).then_some(()));
    let word_field = html! { <label class="field"><span>{t("Word", "単語")}</span><input id="word" ref={input} enterkeyhint="search" spellcheck="false" {onkeydown} /></label> };
    let items = vec![
        group("fields", vec![word_field, fields::mode("explorer-mode", current_mode, on_mode)]),
        row([
            button("look-up", "primary", t("Look up", "調べる"), look_up.clone()),
            button(
                "random-word",
                "",
                t("Random word", "ランダム"),
                explore.reform(move |()| (String::new(), current_mode)),
            ),
        ]),
        problem(task.error(), &look_up),
        html! { <div aria-live="polite">{task.value().map(|cloud| view(&cloud, &explore.reform(move |word| (word, current_mode))))}</div> },
    ];
    card("explorer", t("Synonym explorer", "類義語を探す"), items)
}

fn view(Cloud { word, lang, neighbours }: &Cloud, on_word: &Callback<String>) -> Html {
    if neighbours.is_empty() {
        return line(
            "hint",
            say!(
                "Hee has no synonyms for “{word}” in this mode.",
                "この置き換え方では「{word}」の類義語がありません。"
            ),
        );
    }
    let neighbour = |(word, similarity): &(String, Option<f32>)| {
        let size = ["far", "near", "nearer", "nearest"][(((similarity.unwrap_or(0.0) - 0.45) * 9.0) as usize).min(3)];
        html! {
            <button type="button" class={size} onclick={on!(on_word, word; |_| on_word.emit(word.clone()))}>
                {word}<small>{similarity.map(|similarity| format!("{similarity:.2}"))}</small>
            </button>
        }
    };
    // The nearest words sit next to the centre.
    let (before, after) = (neighbours.iter().step_by(2).rev(), neighbours.iter().skip(1).step_by(2));
    html! {
        <>
            <div id="cloud" class="cloud" lang={lang.code()}>{for before.map(neighbour)}<strong>{word}</strong>{for after.map(neighbour)}</div>
            {line("hint", t("Numbers are cosine similarity. Raw neighbours are often opposites, which safe swaps never are.", "数値はコサイン類似度です。raw の近傍には反対語も混じりますが、safe では除きます。"))}
        </>
    }
}
