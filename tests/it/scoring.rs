use std::process::Command;

use hee::error::Error;
use hee::score::{Doubt, Passage, Regressor};
use hee::text::Lang;

use crate::support::cli::{cli_path, run};
use crate::support::*;

#[test]
fn other_languages_get_no_number() {
    let foreign: Vec<String> =
        std::fs::read_to_string("tests/data/foreign.txt").unwrap().lines().map(str::to_owned).collect();
    let score = |text: &String| engine().score(text);
    assert!(share(&foreign, |text| score(text) == Err(Error::UnknownLanguage)) >= 0.95);
    assert!(foreign.iter().all(|text| score(text).ok().is_none_or(|score| score.hee <= Some(30))));
    assert!(column("data/statements.csv", "en").iter().all(|text| score(text).is_ok()));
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
fn the_parts_of_an_explanation_add_up_to_the_estimate() {
    for lang in Lang::ALL {
        for text in column("tests/data/heldout.csv", lang.code()) {
            let (score, parts) = scorer(lang).explain(&text).unwrap();
            let sum = parts.start + parts.style + parts.words.iter().map(|(_, part)| part).sum::<f32>();
            assert!((sum - score.estimate).abs() < 0.001, "{text}: {sum} against {}", score.estimate);
            assert!(score.low < score.estimate && score.estimate < score.high);
        }
    }
}

#[test]
fn the_trees_carry_real_weight_in_the_shipped_models() {
    for lang in Lang::ALL {
        let model = hee::Model::open(&pack(lang, "model")).unwrap();
        let Regressor::Blend(blend) = model.regressor() else { panic!("not the default recipe") };
        let features: Vec<_> = column("data/starter.csv", lang.code())
            .iter()
            .map(|text| Passage::new(lexicon(lang), text).features())
            .collect();
        let spread = |values: Vec<f32>| hee::fit::metrics::deviation(&values);
        let trees = spread(features.iter().map(|row| blend.forest_weight * blend.forest.predict(&row.dense)).collect());
        let whole = spread(features.iter().map(|row| blend.predict(row)).collect());
        assert!(trees > 0.2 * whole, "{trees} of {whole}");
    }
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
