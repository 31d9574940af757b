//! What Hee knows about a score, and what it does not.

use yew::prelude::*;

use super::Rated;
use crate::score::{Explanation, Score};
use crate::web::ui::widgets::{card, charts, group, line, number, titled};

const SHOWN_WORDS: usize = 80;

fn caveat() -> Html {
    line(
        "hint",
        say!(
            "The panel is hard to predict, so Hee only just beats guessing the average, and it does not check facts.",
            "パネラーの反応は読みにくく、Hee は平均点を答えるより少しましな程度です。内容の真偽も確かめません。",
        ),
    )
}

pub fn introduction() -> Html {
    let about = say!(
        "On the TV show Trivia no Izumi, five panelists pressed a “hee” button, up to 20 times each, when a fact surprised them. Hee learned from the scores that they gave.",
        "テレビ番組「トリビアの泉」では、5人のパネラーが感心した分だけ「へぇ」ボタン（1人20回まで）を押しました。Hee はその点数から学習しています。",
    );
    card("introduction", say!("What is this?", "これは何？"), vec![line("", about), caveat()])
}

pub fn view(rated: &Rated, own_model: Option<&crate::web::protocol::Named>) -> Html {
    let Score { lang, hee, estimate, low, high, trivia, doubt, rank } = rated.score;
    let shown = |value: f32| if hee.is_some() { format!("{value:.0}") } else { number(value) };
    let (middle, from, to, language) = (shown(estimate), shown(low), shown(high), crate::wording::language(lang));
    let interval = match hee {
        Some(_) => say!(
            "If it aired: {middle} hee, and 8 times in 10 between {from} and {to}.",
            "放送されたら {middle} へぇ。8割の確率で {from}〜{to} に収まります。"
        ),
        None => say!(
            "Estimate: {middle}, and 8 times in 10 between {from} and {to}.",
            "予測は {middle}。8割の確率で {from}〜{to} に収まります。"
        ),
    };
    let (standing, model) = match own_model.filter(|_| rated.is_by_own_model()).map(|model| &model.name) {
        Some(name) => (
            say!(
                "That is above its estimates for {rank}% of the texts it learned from.",
                "学習したテキストの {rank}% より高い予測です。"
            ),
            say!("Model: your own {language} model ({name}).", "モデル：あなたの{language}モデル（{name}）"),
        ),
        None => (
            say!(
                "That is above Hee's estimates for {rank}% of the trivia that aired.",
                "放送されたトリビアの {rank}% より高い予測です。"
            ),
            say!("Model: the shipped {language} model.", "モデル：標準の{language}モデル")
                + &if own_model.is_some() {
                    say!(" Shared links always use it.", "（共有リンクは常に標準モデルで開きます）")
                } else {
                    String::new()
                },
        ),
    };
    let chance = trivia.map(|chance| {
        let percent = (chance * 100.0) as u32;
        let effect = if doubt.is_some() {
            say!(", so the score is lowered.", "。そのため点数を下げています。")
        } else {
            say!(".", "。")
        };
        line(
            "chance",
            say!("Chance that it is trivia at all: {percent}%{effect}", "トリビアである確率は {percent}%{effect}"),
        )
    });
    let items = vec![
        line("interval", interval),
        hee.map(|_| charts::gauge(low / 100.0, high / 100.0, Some(estimate / 100.0))).unwrap_or_default(),
        line("rank", standing),
        chance.unwrap_or_default(),
        titled(
            say!("What pushed the estimate up and down", "予測を上げた語・下げた語"),
            parts(&rated.explanation, lang.code(), hee.is_some()),
        ),
        if rated.is_by_own_model() {
            line("hint", say!("Hee does not check facts.", "Hee は内容の真偽を確かめません。"))
        } else {
            caveat()
        },
        line("hint model", model),
    ];
    card("details", say!("Behind the score", "点数の内訳"), items)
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
        html! { <span class="part base"><span>{say!("average", "基準")}</span><small>{amount(*start)}</small></span> },
    ];
    chips.extend(listed.iter().map(|(word, part)| chip(word, Some(lang), *part)));
    chips.extend((!others.is_empty()).then(|| chip("…", None, others.iter().map(|(_, part)| part).sum())));
    chips.push(chip(&say!("(length and style)", "（長さ・文体）"), None, *style));
    group("parts", chips)
}
