//! What Hee knows about a score, and what it does not.

use yew::prelude::*;

use super::Rated;
use crate::Lang;
use crate::score::{Explanation, Score};
use crate::table::Scale;
use crate::web::protocol::Rate;
use crate::web::ui::state::State;
use crate::web::ui::widgets::{card, charts, folded, group, line, titled};
use crate::wording::numbers;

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
    let [middle, from, to] = numbers::forecast(&rated.score);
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
            parts(&rated.explanation, rated.score.lang, hee.is_some()),
        ),
        line("rank", standing),
        chance.unwrap_or_default(),
        line("interval", interval),
    ];
    items.extend(hee.map(|_| charts::gauge(low as f32 / 100.0, high as f32 / 100.0, Some(estimate as f32 / 100.0))));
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

fn parts(Explanation { start, words, style, scale }: &Explanation, lang: Lang, is_hee: bool) -> Html {
    let largest = f64::from(words.iter().fold(style.abs(), |largest, (_, part)| largest.max(part.abs())));
    let spread = if is_hee { 10.0 } else { largest };
    // On a logarithmic scale, parts multiply.
    let written = |part: f32| match scale {
        Scale::Log => format!("×{:.2}", libm::expf(part)),
        _ => format!("{}{}", if part > 0.0 { "+" } else { "−" }, numbers::number(part.abs().into(), spread)),
    };
    let least = if is_hee { 0.05 } else { largest as f32 / 20.0 };
    let start = numbers::number(scale.to_own(*start), spread);
    let mut chips =
        vec![html! { <span class="part base"><span>{say!("start", "基準点")}</span><small>{start}</small></span> }];
    chips.extend(word_chips(words, lang, least, &written));
    chips.push(chip(&say!("(length and style)", "（長さ・文体）"), None, *style, least, &written));
    group("parts", chips)
}

/// A part smaller than `least` counts as none.
pub fn word_chips(words: &[(String, f32)], lang: Lang, least: f32, written: &dyn Fn(f32) -> String) -> Vec<Html> {
    let (listed, others) = words.split_at(words.len().min(SHOWN_WORDS));
    let mut chips: Vec<Html> =
        listed.iter().map(|(word, part)| chip(word, Some(lang), *part, least, written)).collect();
    chips.extend(
        (!others.is_empty()).then(|| chip("…", None, others.iter().map(|(_, part)| part).sum(), least, written)),
    );
    chips
}

fn chip(word: &str, lang: Option<Lang>, part: f32, least: f32, written: &dyn Fn(f32) -> String) -> Html {
    let class = (part.abs() >= least).then_some(if part > 0.0 { "up" } else { "down" });
    let figure = if class.is_some() { written(part) } else { "0".to_owned() };
    html! { <span class={classes!("part", class)}><span lang={lang.map(Lang::code)}>{word}</span><small>{figure}</small></span> }
}
