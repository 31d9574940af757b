//! Files that users stored with version 1 must open in every later release. Never regenerate `tests/data/v1`.

use hee::error::Error;
use hee::pack::{self, Kind};
use hee::score::Model;
use hee::text::Lang;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::*;

const V1: &str = "tests/data/v1";

#[test]
fn version_1_models_give_the_scores_they_gave() {
    let own_words = ["--words", "tests/data/v1/own.pack"];
    for (name, options) in
        [("ja-default", &[][..]), ("ja-original", &[]), ("en-default", &[]), ("en-own-words", &own_words)]
    {
        let expected: Vec<Value> = std::fs::read_to_string(format!("{V1}/{name}.jsonl"))
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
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
    let mut file = pack::seal(Kind::Model, &0_u8);
    file[6] = 2;
    let checksum = Sha256::new().chain_update(&file[..12]).chain_update(&file[44..]).finalize();
    file[12..44].copy_from_slice(&checksum);
    assert_eq!(Model::open(&file).err(), Some(Error::UnknownVersion(2)));
}

#[test]
fn the_shipped_packs_stay_under_ten_megabytes() {
    let sizes = std::fs::read_dir(pack_path(Lang::En, "model").parent().unwrap())
        .unwrap()
        .map(|file| file.unwrap().metadata().unwrap().len());
    assert!(sizes.sum::<u64>() <= 10_000_000);
}
