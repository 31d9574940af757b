//! Files that users stored with version 1 must open in every later release. Never regenerate `tests/data/v1`.

use hee::error::Error;
use hee::pack::{Kind, Section};
use hee::score::{Model, Passage};
use hee::text::Lang;

use crate::support::*;

const V1: &str = "tests/data/v1";

#[test]
fn version_1_models_give_the_scores_they_gave() {
    let own_words = ["--words", "tests/data/v1/own.pack"];
    for (name, options) in
        [("ja-default", &[][..]), ("ja-original", &[]), ("en-default", &[]), ("en-own-words", &own_words)]
    {
        let expected = json_lines(format!("{V1}/{name}.jsonl"));
        let (model, texts) = (
            format!("{V1}/{name}.model"),
            expected.iter().map(|line| line["text"].as_str().unwrap()).collect::<Vec<_>>(),
        );
        let found = hee(&[&["score", "--json", "--model", &model], options, &texts].concat()).json();
        for field in ["hee", "estimate", "low", "high", "trivia"] {
            assert!(
                found.iter().map(|line| &line[field]).eq(expected.iter().map(|line| &line[field])),
                "{name}: {field}"
            );
        }
    }
}

#[test]
fn a_version_1_pack_gives_its_neighbours() {
    assert!(
        hee(&["synonyms", "--mode", "raw", "--words", &format!("{V1}/own.pack"), "cat"])
            .ok()
            .stdout
            .starts_with("cat\tdog")
    );
}

#[test]
fn a_missing_cut_off_or_altered_model_is_refused() {
    let (folder, good) = (Folder::new(), std::fs::read(format!("{V1}/en-own-words.model")).unwrap());
    for at in (0..good.len()).filter(|at| at < &60 || at % 37 == 0) {
        let mut altered = good.clone();
        altered[at] ^= 0x10;
        assert!(Model::open(&good[..at]).is_err() && Model::open(&altered).is_err(), "byte {at}");
    }
    let score = |model: &str| hee(&["score", "--model", model, "Owls"]);
    score(&folder.path("missing.model")).fails_with("missing.model");
    score(&folder.file("cut.model", &good[..good.len() - 1])).fails_with("cut off or altered");
    score(&folder.file("longer.model", [&good[..], b"x"].concat())).fails_with("cut off or altered");
    score(&folder.file("page.model", "<!doctype html>")).fails_with("not a Hee pack or model");
    score(&format!("{V1}/own.pack")).fails_with("holds no model");
}

#[test]
fn a_later_version_asks_for_an_update() {
    let file = Section { kind: Kind::Model, version: 99, content: vec![0] }.seal();
    assert_eq!(Model::open(&file).err(), Some(Error::UnknownVersion(99)));
}

#[test]
fn version_1_tokens_and_features_hold() {
    for lang in Lang::ALL {
        assert_each(json_lines(format!("{V1}/golden/{}-texts.jsonl", lang.code())), |golden| {
            let text = hee::text::normalize_as_first(golden["text"].as_str().unwrap()).unwrap();
            let passage = Passage::new(lexicon(lang), &text);
            let tokens: Vec<_> = passage.tokens.iter().map(|token| format!("{}/{:?}", token.base, token.pos)).collect();
            let features = passage.features();
            let words = features.dense.iter().map(|value| value.to_bits()).chain(features.terms);
            let digest = twox_hash::XxHash64::oneshot(0, &words.flat_map(u32::to_le_bytes).collect::<Vec<_>>());
            golden["tokens"] == tokens.join(" ") && golden["features"] == format!("{digest:016x}")
        });
    }
}

pub fn golden_texts(lang: Lang) -> Vec<String> {
    let lines = json_lines(format!("{V1}/golden/{}-texts.jsonl", lang.code()));
    lines.iter().map(|line| line["text"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn version_1_models_of_each_recipe_and_scale_give_the_golden_scores_also_when_saved_again() {
    let folder = Folder::new();
    for lang in Lang::ALL {
        let texts = golden_texts(lang);
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        for name in ["shipped", "default-hee", "default-own", "original-hee", "original-own"] {
            let stem = format!("{V1}/golden/{}-{name}", lang.code());
            let stored = format!("{stem}.model");
            let saved_again = folder.file("model", Model::open(&std::fs::read(&stored).unwrap()).unwrap().to_bytes());
            for model in [stored, saved_again] {
                let arguments = ["score", "--json", "--lang", lang.code(), "--model", &model, "--"];
                let found = hee(&[&arguments[..], &texts].concat()).json();
                for field in ["hee", "estimate", "low", "high", "trivia", "rank"] {
                    let golden = column(format!("{stem}.csv"), field);
                    let golden = golden.iter().map(|cell| cell.parse().ok());
                    assert!(found.iter().map(|line| line[field].as_f64()).eq(golden), "{stem}: {field}");
                }
            }
        }
    }
}

#[test]
fn a_model_fits_its_pack_after_that_is_recompressed() {
    let (folder, own) = (Folder::new(), format!("{V1}/own.pack"));
    let (file, model) = (folder.file("own.csv", starter(Lang::En, 40)), folder.path("model"));
    hee(&["train", &file, "--words", &own, "--no-eval", "--out", &model]).ok();
    let tighten = |kind| Section::find(kind, &std::fs::read(&own).unwrap()).unwrap().seal_tightly();
    let tight = folder.file("tight.pack", [Kind::Vectors, Kind::Neighbours].map(tighten).concat());
    let [before, after] = [own, tight].map(|words| hee(&["score", "--words", &words, "--model", &model, "a cat"]).ok());
    assert_eq!(before.stdout, after.stdout);
}

#[test]
fn the_shipped_packs_stay_under_ten_megabytes() {
    let sizes = std::fs::read_dir(pack_path(Lang::En, "model").parent().unwrap())
        .unwrap()
        .map(|file| file.unwrap().metadata().unwrap().len());
    assert!(sizes.sum::<u64>() <= 10_000_000);
}
