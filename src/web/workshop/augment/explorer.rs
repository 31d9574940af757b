//! A word's neighbours as a cloud.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::state::Props;
use crate::augment::Mode;
use crate::web::protocol::{Cloud, Explore};
use crate::web::ui::platform::client::HELPER;
use crate::web::ui::platform::random_seed;
use crate::web::ui::state::use_app;
use crate::web::ui::task::use_task;
use crate::web::ui::widgets::{button, card, group, is_plain_enter, line, problem, row};
use crate::web::workshop::fields;

#[component]
pub fn Explorer(Props { state }: &Props) -> Html {
    let (app, mode, input) = (use_app(), use_state(|| Mode::Raw), use_node_ref());
    let task = use_task::<_, Cloud>(state.words());
    let lang = task.value().map_or(app.interface, |cloud| cloud.lang);
    // An empty word draws a random one.
    let explore = on!(task, state, input; |(word, mode): (String, Mode)| {
        let (call, input) = (Explore { word, lang, mode, seed: random_seed(), words: state.words() }, input.clone());
        task.start(async move |_| {
            let cloud = HELPER.ask(&call).await?;
            if let Some(input) = input.cast::<HtmlInputElement>() {
                input.set_value(&cloud.word);
            }
            Ok(cloud)
        });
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
    let onkeydown = on!(look_up; |event: KeyboardEvent| if is_plain_enter(&event) { look_up.emit(()) });
    let word_field = html! { <label class="field"><span>{say!("Word", "単語")}</span><input id="word" ref={input} enterkeyhint="search" spellcheck="false" {onkeydown} /></label> };
    let items = vec![
        group("fields", vec![word_field, fields::mode("explorer-mode", current_mode, on_mode)]),
        row([
            button("look-up", "primary", say!("Look up", "調べる"), look_up),
            button(
                "random-word",
                "",
                say!("Random word", "ランダム"),
                explore.reform(move |()| (String::new(), current_mode)),
            ),
        ]),
        problem(&task),
        html! { <div aria-live="polite">{task.value().map(|cloud| view(&cloud, &explore.reform(move |word| (word, current_mode))))}</div> },
    ];
    card("explorer", say!("Synonym explorer", "類義語を探す"), items)
}

fn view(Cloud { word, lang, neighbours }: &Cloud, on_word: &Callback<String>) -> Html {
    let Some(neighbours) = neighbours else {
        return line("hint", say!("“{word}” is not a word that Hee knows.", "「{word}」は、Hee の知らない語です。"));
    };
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
            {line("hint", say!("Numbers are cosine similarity. Raw neighbours are often opposites, which safe swaps never are.", "数値はコサイン類似度です。「自由」には反対語も混じりますが、「安全」では除きます。"))}
        </>
    }
}
