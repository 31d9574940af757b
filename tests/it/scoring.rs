use std::process::Command;

use hee::error::Error;
use hee::fit::linear::Point;
use hee::fit::metrics::deviation;
use hee::score::{Doubt, Features, Passage, Patterns, Regressor, Stage};
use hee::text::Lang;

use crate::support::cli::{cli_path, run};
use crate::support::*;

#[test]
fn other_languages_get_no_number() {
    let foreign: Vec<String> =
        std::fs::read_to_string("tests/data/foreign.txt").unwrap().lines().map(str::to_owned).collect();
    let score = |text: &String| engine().score(text);
    assert!(share(&foreign, |text| score(text) == Err(Error::UnknownLanguage)) >= 0.9);
    assert!(foreign.iter().all(|text| score(text).ok().is_none_or(|score| score.hee <= Some(30))));
    assert!(column("data/statements.csv", "en").iter().all(|text| score(text).is_ok()));
}

#[test]
fn the_known_scores_are_right() {
    assert_each(Lang::ALL, |&lang| hee::score::self_check(lexicon(lang)).is_ok());
}

#[test]
fn japanese_words_get_their_base_forms() {
    let bases: Vec<_> = lexicon(Lang::Ja).tokenize("高かった本を読んだ").into_iter().map(|token| token.base).collect();
    assert_eq!(bases, ["高い", "た", "本", "を", "読む", "だ"]);
}

#[test]
fn width_marks_and_final_stops_do_not_change_a_score() {
    let clean = scorer(Lang::Ja).score("パンダのDNAはクマに近い");
    for text in ["ﾊﾟﾝﾀﾞのDNAはｸﾏに近い", "パンダのＤＮＡはクマに近い。", "　ハ\u{309a}ンタ゛のDNAはクマに近い． "]
    {
        assert_eq!(scorer(Lang::Ja).score(text), clean, "{text}");
    }
    assert_eq!(
        scorer(Lang::En).score(" Owls  can’t move their ｅｙｅｓ.\n"),
        scorer(Lang::En).score("Owls can't move their eyes")
    );
}

#[test]
fn a_sentence_in_capitals_scores_as_if_spoken() {
    assert_eq!(
        scorer(Lang::En).score("OCTOPUSES HAVE THREE HEARTS"),
        scorer(Lang::En).score("Octopuses have three hearts")
    );
    assert_eq!(hee_of("CAFÉ AU LAIT WAS INVENTED BY A DOCTOR"), hee_of("Café au lait was invented by a doctor"));
    assert_eq!(
        engine().score("葛\u{e0100}飾区には亀有がある").unwrap(),
        engine().score("葛飾区には亀有がある").unwrap()
    );
}

#[test]
fn each_kind_of_non_trivia_is_named_and_lowered() {
    let cases = [
        ("Sunny days are bright", Doubt::Plain),
        ("晴れた日は明るい", Doubt::Plain),
        ("asdfghjkl qwrtyp", Doubt::Noise),
        ("?!", Doubt::Noise),
        ("trivia trivia trivia", Doubt::Repeated),
        ("赤い花と青い空と赤い花と青い空と", Doubt::Repeated),
    ];
    for (text, doubt) in cases {
        let score = scorer(Lang::of(text).unwrap()).score(text).unwrap();
        assert!(score.doubt == Some(doubt) && score.hee <= Some(30) && score.estimate > 55.0, "{text}: {score:?}");
    }
}

#[test]
fn the_parts_add_up_to_hee_and_the_rank_is_that_of_hee() {
    for lang in Lang::ALL {
        let mut ranked = Vec::new();
        for text in column("tests/data/heldout.csv", lang.code()) {
            let (score, parts) = scorer(lang).explain(&text).unwrap();
            let words = parts.words.iter().map(|(_, part)| part).sum::<f32>();
            assert!((parts.start + parts.style + words - f32::from(score.hee.unwrap())).abs() < 0.001, "{text}");
            assert!(score.low < score.estimate && score.estimate < score.high);
            ranked.push((score.hee, score.rank, words.abs() > parts.style.abs()));
        }
        ranked.sort();
        assert!(ranked.is_sorted_by_key(|(_, rank, _)| *rank) && ranked[0].1 == 0 && ranked[ranked.len() - 1].1 > 90);
        // The words, and not the remainder, do most of the explaining.
        assert!(share(&ranked, |(.., words_lead)| *words_lead) > 0.6);
    }
}

#[test]
fn the_trees_carry_real_weight_in_the_shipped_models() {
    for lang in Lang::ALL {
        let model = hee::Model::open(&pack(lang, "model")).unwrap();
        let (Regressor::Blend(panel), Stage::Judge(judge)) = (model.regressor(), model.stage()) else { panic!() };
        let texts = column("data/starter.csv", lang.code());
        let passages: Vec<Passage> = texts.iter().map(|text| Passage::new(lexicon(lang), text)).collect();
        for (blend, has_pairs) in [(panel, false), (&judge.surprise.as_ref().unwrap().rating, true)] {
            let (mut trees, mut whole) = (Vec::new(), Vec::new());
            for passage in &passages {
                let Features { dense, terms } = passage.features();
                let terms = if has_pairs { Patterns::of(passage).for_trivia } else { terms };
                trees.push(blend.forest_weight * blend.forest.predict(&dense));
                whole.push(blend.predict(Point { dense: &dense, terms: &terms }));
            }
            assert!(deviation(&trees) > 0.2 * deviation(&whole));
        }
    }
}

fn hee_of(text: &str) -> u8 {
    engine().score(text).unwrap_or_else(|error| panic!("{text}: {error}")).hee.unwrap()
}

#[test]
fn greetings_hearsay_emoji_hashtags_and_politeness_barely_move_a_score() {
    let frames = [
        (
            "タコには心臓が3つある",
            &[
                "タコには心臓が3つあるって知ってた？",
                "こんにちは！タコには心臓が3つあるらしい🐙 #雑学",
                "タコには心臓が3つあります",
            ][..],
        ),
        (
            "Owls cannot move their eyes",
            &["I just learned that owls cannot move their eyes", "owls cannot move their eyes!! 🦉 #facts"],
        ),
    ];
    for (fact, framed) in frames {
        assert_each(framed, |text| hee_of(text).abs_diff(hee_of(fact)) <= 2);
    }
}

#[test]
fn short_facts_are_facts_and_good_ones_beat_dull_ones() {
    let facts =
        ["Vincent van Gogh sold only one painting", "Venus rotates clockwise", "緑茶も紅茶も烏龍茶も同じ葉っぱ"];
    assert_each(facts, |text| engine().score(text).unwrap().doubt.is_none() && hee_of(text) > 25);
    assert!(hee_of("Honey never spoils") > hee_of("Paris is the capital of France"));
    assert!(hee_of("サメは木よりも昔から存在する") > hee_of("日本の首都は東京である"));
    assert_each(
        ["キリンの首は長い", "田中さんは銀行で働いている", "Sarah earns 40,000 dollars"],
        |text| hee_of(text) <= 30,
    );
}

#[test]
fn english_with_borrowed_words_or_slang_is_english() {
    let texts = [
        "Las Vegas casinos lack clocks",
        "Jalapeños contain capsaicin",
        "ok lor wat time u wan go den",
        "In Japanese, sunlight through leaves is called こもれび",
    ];
    assert_each(texts, |text| engine().score(text).is_ok_and(|score| score.lang == Lang::En));
}

#[test]
fn every_input_gets_a_line_and_only_total_failure_is_an_error() {
    let input = format!(
        "Owls cannot move their eyes\r\n\n{}\nСовы не могут двигать глазами\nフクロウは目を動かせない",
        "あ".repeat(10_001)
    );
    let lines =
        run(Command::new(cli_path()).args(["score", "--json"]).current_dir(std::env::temp_dir()), input.as_bytes())
            .json();
    assert_eq!(
        lines.iter().map(|line| line["lang"].as_str()).collect::<Vec<_>>(),
        [Some("en"), None, None, None, Some("ja")]
    );
    for (line, cause) in lines[1..].iter().zip(["empty", "limit is 10000", "not in Japanese or English"]) {
        assert!(
            line["reason"].as_str().unwrap().contains(cause) && line["hee"].is_null() && line["estimate"].is_null()
        );
    }
    assert_eq!(lines[0]["text"], "Owls cannot move their eyes");
    hee(&["score", ""]).fails_with("empty");
    assert_eq!(hee(&["score", "--json", "--lang", "ja", "iPhone"]).json()[0]["lang"], "ja");
}

#[test]
fn a_scored_file_keeps_its_columns() {
    let folder = Folder::new();
    let (file, out) = (
        folder.file("in.csv", "id,text,hee\n7,\"Owls, oddly, cannot move their eyes\",1\n8,,2\n"),
        folder.path("out.csv"),
    );
    hee(&["score", "--file", &file, "--out", &out]).ok();
    assert_eq!(column(&out, "hee"), ["1", "2"]);
    assert_eq!(
        column(&out, "hee_2")[0],
        scorer(Lang::En).score("Owls, oddly, cannot move their eyes").unwrap().hee.unwrap().to_string()
    );
    assert_eq!(column(&out, "reason")[1], "the text is empty");
}
