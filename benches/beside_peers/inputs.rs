//! Large inputs, made from a seed.

use std::fmt::Write;

use hee::text::Lang;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{column, csv_of, lexicon};

/// GloVe text of 300 random numbers a word, which no search can prune. Everyday words come first.
pub fn random_vectors(count: usize) -> String {
    let vectors = &lexicon(Lang::En).vectors;
    let mut words = vectors.words();
    words.sort_by(|a, b| vectors.get(a).unwrap().rarity.total_cmp(&vectors.get(b).unwrap().rarity));
    let (mut rng, mut text) = (hee::work::rng(0, 0), String::new());
    for word in words.into_iter().map(str::to_owned).chain((0..).map(|number| format!("word{number}"))).take(count) {
        text += &word;
        for _ in 0..300 {
            write!(text, " {:.5}", (0..4).map(|_| rng.random::<f32>() - 0.5).sum::<f32>()).unwrap();
        }
        text += "\n";
    }
    text
}

/// `id,text,label,score`: each text joins two statements; one row in sixteen is `rare`.
pub fn table(lang: Lang, rows: usize) -> Vec<u8> {
    let statements: Vec<_> =
        column("data/statements.csv", lang.code()).into_iter().zip(column("data/statements.csv", "kind")).collect();
    let mut rng = hee::work::rng(1, 0);
    let row = |id: usize| {
        let [first, second] = [(); 2].map(|()| statements.choose(&mut rng).unwrap());
        let trivia = [first, second].iter().filter(|(_, kind)| kind == "trivia").count();
        let label = if trivia == 2 && rng.random_bool(0.6) { "rare" } else { "common" };
        vec![
            id.to_string(),
            format!("{} {}", first.0, second.0),
            label.to_owned(),
            (trivia as f32 + rng.random::<f32>()).to_string(),
        ]
    };
    csv_of(&["id", "text", "label", "score"], (0..rows).map(row))
}
