//! Checks that the compact dictionary splits text as the full one does.

use std::collections::BTreeSet;

use hee::text::japanese::{Tokenizer, Trie, segmenter};
use hee::text::normalize;

use crate::dictionary;
use crate::sources::{Fallible, Sources};

const LEAST_F1: f64 = 0.99;

/// Entries are chosen by wordfreq alone, so none of these texts had a say in them.
pub fn check(sources: &Sources, compact: &Tokenizer) -> Fallible<()> {
    let mut entries = dictionary::entries(sources)?;
    entries.sort_by(|a, b| a.surface.cmp(&b.surface));
    let trie = Trie::new(entries.iter().map(|entry| entry.surface.clone()))?;
    let entries = entries.iter().map(|entry| (entry.cost, entry.context));
    let (side, connections) = dictionary::connections(sources)?;
    let connections: Vec<_> = connections.into_iter().map(i16::to_le_bytes).collect();
    let full = segmenter(trie, entries, side, &connections, &dictionary::unknown_words(sources)?)?;

    let data = std::env::var("HEE_DATA").unwrap_or_else(|_| "../shared/data".to_owned());
    let files = [
        ("data/statements.csv".to_owned(), 1),
        (format!("{data}/trivia-ja.csv"), 1),
        (format!("{data}/chabsa-ja.csv"), 0),
    ];
    for (path, column) in files {
        let Ok(table) = csv::Reader::from_path(&path) else { continue };
        let (mut shared, mut found) = (0, 0);
        for row in table.into_records() {
            let text = normalize(&row?[column])?;
            let inner =
                |ends: Vec<usize>| -> BTreeSet<usize> { ends.into_iter().filter(|&end| end < text.len()).collect() };
            let own = inner(compact.tokenize(&text).iter().map(|token| token.end()).collect());
            let wanted = inner(full.segment(text.as_str().into())?.iter().map(|token| token.byte_end).collect());
            (shared, found) = (shared + own.intersection(&wanted).count(), found + own.len() + wanted.len());
        }
        let f1 = 2.0 * shared as f64 / found as f64;
        println!("boundary F1 on {path}: {f1:.4}");
        if f1 < LEAST_F1 {
            return Err(format!("that is below {LEAST_F1}").into());
        }
    }
    Ok(())
}
