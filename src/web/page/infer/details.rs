//! What Hee knows about a score, and what it does not.

use yew::prelude::*;

use super::Rated;
use crate::Lang;
use crate::score::{Explanation, Score};
use crate::web::protocol::Rate;
use crate::web::ui::state::State;
use crate::web::ui::widgets::{card, charts, folded, group, line, number, titled};

const SHOWN_WORDS: usize = 80;

/// What the score is, and is not.
fn caveat() -> Html {
    line(
        "hint",
        say!(
            "The score is a guess, from the words alone, at how surprising a fact sounds; it does not say whether the fact is true.",
            "点数は、言葉づかいから「どれだけ意外に聞こえるか」を予想したもので、内容が本当かどうかは表しません。",
        ),
    )
}

pub fn introduction() -> Html {
    let about = say!(
        "On the Japanese TV show Trivia no Izumi, viewers sent in useless facts, and five celebrities pressed a button for as long as they were amazed. Hee learned from about a thousand of their scores.",
        "テレビ番組「トリビアの泉」では、視聴者から届いたムダ知識に、5人が感心した分だけボタンを押しました。Hee は、その約1000件の点数から学んでいます。",
    );
    card("introduction", say!("What is this?", "Hee とは"), vec![line("", about), caveat()])
}

pub fn view(rated: &Rated, app: &State) -> Html {
    let Score { hee, estimate, low, high, trivia, rank, .. } = rated.score;
    let shown = |value: f32| if hee.is_some() { format!("{value:.0}") } else { number(value) };
    let (middle, from, to) = (shown(estimate), shown(low), shown(high));
    let interval = match hee {
        Some(_) => say!(
            "If it aired, the real panel would give it about {middle} hee: 8 times in 10, from {from} to {to}.",
            "もし放送されたら、本物の審査員は {middle} へぇくらい（10回中8回は {from}〜{to}）。"
        ),
        None => say!(
            "About {middle}: 8 times in 10, from {from} to {to}.",
            "予測は {middle} くらい（10回中8回は {from}〜{to}）。"
        ),
    };
    let standing = match rated.is_by_own_model() && hee.is_none() {
        true => say!(
            "That is more than it gives {rank}% of the texts it learned from.",
            "学習した文の {rank}% より高い予測です。"
        ),
        false => say!(
            "Hee scores it above {rank}% of the facts that aired.",
            "Hee の採点では、放送されたトリビアの {rank}% より上です。"
        ),
    };
    let chance = trivia.filter(|_| hee.is_some()).map(|chance| {
        let percent = (chance * 100.0) as u32;
        line(
            "chance",
            say!(
                "Chance that it is a fact, and not small talk: {percent}%.",
                "雑談ではなく豆知識らしい度合いは {percent}%。"
            ),
        )
    });
    let hard = say!(
        "The real panel is hard to predict: there, Hee only just beats guessing the average.",
        "本物の審査員の反応は読みにくく、平均点を答えるより少しまし、という程度です。",
    );
    let mut items = vec![
        titled(
            say!("What raised and lowered it", "点数を上げた言葉・下げた言葉"),
            parts(&rated.explanation, rated.score.lang.code(), hee.is_some()),
        ),
        line("rank", standing),
        chance.unwrap_or_default(),
        line("interval", interval),
    ];
    items.extend(hee.map(|_| charts::gauge(low / 100.0, high / 100.0, Some(estimate / 100.0))));
    items.extend((hee.is_some() && !rated.is_by_own_model()).then(|| line("hint", hard)));
    let caveat = hee.map(|_| caveat()).unwrap_or_default();
    group(
        "card",
        vec![
            caveat,
            model_in_use(&rated.call, rated.score.lang, app),
            folded("details", say!("Why this score?", "どうしてこの点数？"), items),
        ],
    )
}

/// Says nothing unless the visitor has a model of their own for the language.
pub fn model_in_use(call: &Rate, lang: Lang, app: &State) -> Html {
    let Some(model) = app.own_model(lang) else { return Html::default() };
    let (name, language) = (&model.name, crate::wording::language(lang));
    let text = match call.models[lang as usize] {
        Some(_) => {
            say!("Scored by your own {language} model ({name}).", "あなたの{language}モデル（{name}）で採点しました。")
        }
        None => say!(
            "Scored by the standard model, as shared links always are.",
            "共有リンクなので、標準モデルで採点しました。"
        ),
    };
    line("hint model", text)
}

fn parts(Explanation { start, words, style }: &Explanation, lang: &'static str, is_hee: bool) -> Html {
    let amount = |value: f32| if is_hee { format!("{value:.1}") } else { number(value) };
    let largest = words.iter().fold(style.abs(), |largest, (_, part)| largest.max(part.abs()));
    let chip = |word: &str, lang: Option<&'static str>, part: f32| {
        let is_notable = part.abs() >= if is_hee { 0.05 } else { largest / 20.0 };
        let (class, sign) = if part > 0.0 { ("up", "+") } else { ("down", "−") };
        let figure = if is_notable { format!("{sign}{}", amount(part.abs())) } else { "0".to_owned() };
        html! { <span class={classes!("part", is_notable.then_some(class))}><span {lang}>{word}</span><small>{figure}</small></span> }
    };
    let (listed, others) = words.split_at(words.len().min(SHOWN_WORDS));
    let mut chips = vec![
        html! { <span class="part base"><span>{say!("start", "基準点")}</span><small>{amount(*start)}</small></span> },
    ];
    chips.extend(listed.iter().map(|(word, part)| chip(word, Some(lang), *part)));
    chips.extend((!others.is_empty()).then(|| chip("…", None, others.iter().map(|(_, part)| part).sum())));
    chips.push(chip(&say!("(length and style)", "（長さ・文体）"), None, *style));
    group("parts", chips)
}
