use hee::augment::{Mode, Rules, Seen, Variant};
use hee::text::conjugate::{Stem, VerbClass, stem};
use hee::text::inflect::article;
use hee::text::{Lang, fold};

use crate::support::*;

fn variants_under(text: &str, rules: &Rules) -> Vec<Variant> {
    let plan = augmenter(Lang::of(text).unwrap()).under(rules).plan(text).unwrap();
    plan.variants(200, rules.keep, &Seen::default(), &mut hee::work::rng(1, 0))
}

/// Every safe variant, or 200 of them; there must be one.
#[track_caller]
fn safe(text: &str) -> Vec<String> {
    let texts: Vec<String> = variants_under(text, &Rules::default()).into_iter().map(|variant| variant.text).collect();
    assert!(!texts.is_empty(), "no variant of {text}");
    texts
}

#[track_caller]
fn assert_kept(text: &str, parts: &[&str]) {
    for variant in safe(text) {
        assert!(parts.iter().all(|part| variant.contains(part)), "{variant}");
    }
}

#[track_caller]
fn assert_offers(text: &str, wanted: &str) {
    assert!(safe(text).iter().any(|variant| variant == wanted), "{:?}", safe(text));
}

/// Puts the swapped words back.
pub fn undo(variant: &Variant) -> String {
    let mut text = variant.text.clone();
    for swap in variant.swaps.iter().rev() {
        assert_eq!(&text[swap.start..][..swap.to.len()], swap.to);
        text.replace_range(swap.start..swap.start + swap.to.len(), &swap.from);
    }
    text
}

#[test]
fn every_byte_outside_a_swap_is_unchanged() {
    for text in ["Update 2.10.4 costs $3.50.", "Ready ?  Go (now), please", "新しい USB ケーブル　を買った"]
    {
        let raw = variants_under(text, &Rules { mode: Mode::Raw, ..Rules::default() });
        assert!(
            !raw.is_empty()
                && raw.iter().chain(&variants_under(text, &Rules::default())).all(|variant| undo(variant) == text)
        );
        let kept = hee(&["augment", "--json", "--keep", "1", text]).json();
        assert!(kept.len() == 1 && kept[0]["text"] == text && kept[0]["swaps"] == serde_json::json!([]));
    }
}

#[test]
fn contractions_and_negation_stay() {
    for text in ["I can't open it", "I can’t open it"] {
        assert_kept(&format!("{text} to buy a house"), &[text]);
    }
    assert_kept("I can’t buy it and never did, so no big error", &["can’t", "never", " no "]);
    assert_offers("本を買わなかった", "本を購入しなかった");
}

#[test]
fn placeholders_codes_and_addresses_stay() {
    assert_kept("Hello {user}, order AB-1042-X shipped quickly", &["{user}", "AB-1042-X"]);
    let parts = [
        "{big error}",
        "https://big.example/error?buy=cheap",
        "big.error@example.com",
        "big_error",
        "#cheap",
        "$price",
    ];
    assert_kept(&format!("An error occurred: {}", parts.join(" ")), &parts);
    assert_kept("値段は https://example.com/値段 の {値段} です", &["https://example.com/値段", "{値段}"]);
}

#[test]
fn a_protected_phrase_stays_in_either_mode() {
    let texts = hee(&[
        "augment",
        "--json",
        "--mode",
        "raw",
        "--count",
        "50",
        "--protect",
        "credit card",
        "my Credit  card expired",
    ])
    .json();
    assert!(texts.len() > 5 && texts.iter().all(|line| line["text"].as_str().unwrap().contains("Credit  card")));
    assert_kept("I bought a ticket with my credit card", &["credit card"]);
    let rules = Rules { protected: vec!["an error".to_owned()], ..Rules::default() };
    assert_each(variants_under("An error occurred", &rules), |variant| variant.text.starts_with("An error "));
}

#[test]
fn names_weekdays_and_numbers_stay() {
    assert_kept("The big ferry leaves Dublin on Monday", &[" Dublin on Monday"]);
    assert_kept("Big Ben and Mr Price bought two cheap houses on Monday", &["Big Ben", "Mr Price", "two", "Monday"]);
    assert_kept("田中さんは月曜日に東京で本を3冊買った", &["田中さん", "月曜日", "東京", "3冊"]);
}

#[test]
fn no_safe_synonym_is_an_opposite_or_an_obscenity() {
    assert!(safe("売上が増加した").iter().all(|text| text.ends_with("した") && !text.contains('減')));
    assert!(
        safe("Prices increased")
            .iter()
            .all(|text| !["decreased", "fell", "dropped", "risen"].iter().any(|word| text.contains(word)))
    );
    assert_offers("Prices increased", "Prices rose");
    let list = |name: &str| std::fs::read_to_string(format!("data/lexicon/{name}")).unwrap();
    for (word, opposite) in list("ja-opposites.tsv").lines().filter_map(|line| line.split_once('\t')) {
        assert!(
            !augmenter(Lang::Ja).thesaurus.all_of(word).contains(&opposite)
                && !augmenter(Lang::Ja).thesaurus.all_of(opposite).contains(&word)
        );
    }
    for lang in Lang::ALL {
        let (blocked, augmenter) = (list(&format!("{}-blocked.txt", lang.code())), augmenter(lang));
        let blocked: std::collections::HashSet<&str> = blocked.lines().collect();
        let words = lexicon(lang).vectors.words();
        assert_each(words.iter().flat_map(|word| augmenter.thesaurus.all_of(word)), |word| !blocked.contains(word));
    }
}

#[test]
fn articles_plurals_irregular_forms_and_capitals_agree() {
    assert_offers("An error occurred", "A problem happened");
    assert_offers("A (cheap) car", "An (inexpensive) car");
    assert_offers("AN ERROR OCCURRED", "A PROBLEM HAPPENED");
    assert_offers("She bought two houses", "She purchased two homes");
    assert_offers("Houses were purchased", "Homes were bought");
    assert_eq!(
        ["hour", "unit", "uninformed", "error", "European", "one"].map(|word| article(&fold(word))),
        ["an", "a", "an", "an", "a", "a"]
    );
}

#[test]
fn japanese_verbs_are_conjugated_to_fit() {
    for (from, to) in [
        ("買った", "購入した"),
        ("買います", "購入します"),
        ("買えば", "購入すれば"),
        ("使おう", "使用しよう"),
        ("買われた", "購入された"),
    ] {
        assert_offers(&format!("それを{from}"), &format!("それを{to}"));
    }
    assert_offers("それを選んだ", "それを選択した");
    let past = [
        ("書く", VerbClass::Godan),
        ("行く", VerbClass::Iku),
        ("泳ぐ", VerbClass::Godan),
        ("見る", VerbClass::Ichidan),
    ];
    assert_eq!(past.map(|(verb, class)| stem(verb, class, Stem::Ta).unwrap()), ["書い", "行っ", "泳い", "見"]);
}

#[test]
fn the_same_seed_gives_the_same_texts() {
    let texts = |seed| hee(&["augment", "--seed", seed, "A big error occurred quickly at the cheap store"]).ok().stdout;
    assert!(texts("3") == texts("3") && texts("3") != texts("4"));
}

#[test]
fn only_distinct_variants_are_made_and_a_shortfall_is_noted() {
    let run = hee(&["augment", "--count", "60", "cheap"]).ok();
    let mut texts: Vec<&str> = run.stdout.lines().collect();
    texts.sort_unstable();
    assert!(!texts.is_empty() && texts.windows(2).all(|pair| pair[0] != pair[1]) && !texts.contains(&"cheap"));
    assert!(run.stderr.contains(&format!("only {} distinct variants", texts.len())));
}

#[test]
fn swaps_are_drawn_among_words_that_have_candidates() {
    let made =
        variants_under("zzqx vvkp quick", &Rules { keep: hee::settings::Keep::new(0.99).unwrap(), ..Rules::default() });
    assert!(
        !made.is_empty() && made.iter().all(|variant| variant.swaps.len() == 1 && variant.swaps[0].from == "quick")
    );
}

#[test]
fn raw_mode_keeps_words_at_the_stated_rate() {
    let text = "people often think about many different things during long winter nights near small quiet towns";
    let made = variants_under(
        text,
        &Rules { mode: Mode::Raw, keep: hee::settings::Keep::new(0.7).unwrap(), ..Rules::default() },
    );
    let swapped = made.iter().map(|variant| variant.swaps.len()).sum::<usize>() as f32 / (made.len() * 15) as f32;
    assert!((swapped - 0.3).abs() < 0.04, "{swapped}");
}

#[test]
fn synonyms_prints_a_line_for_each_word() {
    let lines = hee(&["synonyms", "--json", "--mode", "raw", "Frog", "増加", "zzqx", ""]).json();
    assert_eq!(lines.iter().map(|line| line["synonyms"].as_array().unwrap().len()).collect::<Vec<_>>(), [5, 5, 0, 0]);
    assert!(
        lines[1]["synonyms"].to_string().contains("減少") && !hee(&["synonyms", "増加"]).ok().stdout.contains("減少")
    );
    hee(&["augment", "--keep", "1.5", "cheap"]).fails_with("keep must be 0 to 1");
}

fn all_safe(text: &str, rules: &Rules) -> Vec<String> {
    variants_under(text, rules).into_iter().map(|variant| variant.text).collect()
}

#[test]
fn a_letter_is_no_article_and_a_swap_needs_its_sense_and_register() {
    assert_offers("Grade A cheap beef", "Grade A inexpensive beef");
    let cases = [
        ("Call free on this line to buy a house", "Call free on"),
        ("The sales are in for the big store", "are in"),
        ("It rose over five sessions after a big error", "over five"),
        ("設備や人材への投資で売上が増加した", "や"),
        ("値段が高くてやばいって", "やばいって"),
    ];
    for (text, part) in cases {
        assert_kept(text, &[part]);
    }
    assert_each(safe("売上は大きく増加した"), |text| !text.contains("でかく"));
}

#[test]
fn paths_placeholders_and_quotations_stay_in_any_width() {
    for part in ["共有/価格/方法.xlsx", "［価格］", "%価格%", "％価格％", "｛価格｝"] {
        assert_kept(&format!("本を{part}で買った"), &[part]);
    }
    for quoted in ["‘big problem’", "'big problem'"] {
        assert_kept(&format!("She bought the {quoted} book"), &[quoted]);
    }
}

#[test]
fn protected_phrases_and_kana_work_however_they_are_written() {
    let protecting = |phrase: &str| Rules { protected: vec![phrase.to_owned()], ..Rules::default() };
    for phrase in ["Tom's cheap car", "ＴＯＭ’Ｓ　cheap  car"] {
        assert_each(all_safe("She bought Tom’s cheap car", &protecting(phrase)), |text| text.ends_with("cheap car"));
    }
    assert_each(all_safe("パンの値段が増加した", &protecting("ﾊﾟﾝの値段")), |text| {
        text.contains("値段")
    });
    let decomposed = safe("それを選んた\u{3099}");
    assert!(decomposed.contains(&"それを選択した".to_owned()), "{decomposed:?}");
}

#[test]
fn a_rejected_pair_goes_in_every_form() {
    for (from, to) in [("buy", "purchase"), ("bought", "purchased"), ("Buying", "purchasing")] {
        let rules = Rules { rejected: vec![(from.to_owned(), to.to_owned())], ..Rules::default() };
        for text in ["She bought a cheap car", "He is buying a cheap car", "We buy cheap cars"] {
            assert!(safe(text).iter().any(|variant| variant.contains("purchas")));
            assert_each(all_safe(text, &rules), |variant| !variant.contains("purchas"));
        }
    }
    let rules = Rules { rejected: vec![("買った".to_owned(), "購入した".to_owned())], ..Rules::default() };
    assert_each(all_safe("この値段で本を買います", &rules), |variant| !variant.contains("購入"));
}

#[test]
fn inflected_words_and_other_spellings_have_neighbours() {
    let words = ["見る", "行く", "できる", "きれい", "ねこ", "食べた", "ﾈｺ", "Mice"];
    let run = hee(&[&["synonyms", "--json", "--mode", "raw"][..], &words].concat());
    assert_each(run.json(), |line| line["synonyms"].as_array().unwrap().len() == 5);
    assert!(hee(&["synonyms", "zzqx"]).ok().stderr.contains("not a word that Hee knows"));
}

#[cfg(unix)]
#[test]
fn endless_input_ends_when_its_reader_leaves() {
    let script = "yes 'An error' | timeout 60 \"$0\" augment | head -1; exit ${PIPESTATUS[1]}";
    assert_eq!(
        cli::run(std::process::Command::new("bash").args(["-c", script, &cli::cli_path()]), b"")
            .ok()
            .stdout
            .lines()
            .count(),
        1
    );
}

#[test]
fn a_casual_potential_or_a_conditional_is_not_taken_for_a_passive() {
    assert_each(safe("今パリにいることができればいいのに"), |text| !text.contains("られ"));
}
