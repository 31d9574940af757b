//! Seeded random inputs. `HEE_FUZZ_ROUNDS` multiplies their number, for a longer hunt.

use std::io::Cursor;

use hee::augment::{Mode, Rules, Seen};
use hee::link;
use hee::pack::{Kind, Section};
use hee::score::{Model, Scorer};
use hee::table::export::{Export, Format};
use hee::table::{Cell, Row, Table, TableChoice};
use hee::text::{Lang, normalize};
use hee::words::{Lexicon, Neighbours, Vectors, vector_file};
use hee::work::{self, Rng};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::*;

const PIECES: &str = "a|An|error|cheap|bought|n't|’s|İ|ß|ǅ|é|e\u{301}|値段|買っ|た|選ん|だ|高く|ｶﾞ|゛|𠮷|😀|\u{200d}|\u{3000}| | | |\n|\r\n|\t|\"|「|」|{|}|<|,|;|.|。|%|#|=|-1|3.5|https://|\u{feff}|\u{85}";

fn rounds(count: u64) -> impl Iterator<Item = Rng> {
    let factor = std::env::var("HEE_FUZZ_ROUNDS").map_or(1, |factor| factor.parse().unwrap());
    (0..count * factor).map(|seed| work::rng(seed, 0))
}

fn text(rng: &mut Rng) -> String {
    let pieces: Vec<&str> = PIECES.split('|').collect();
    (0..rng.random_range(0..16)).map(|_| *pieces.choose(rng).unwrap()).collect()
}

fn mutate(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.random_range(1..5) {
        // Half of the changes fall near the start, where lengths and headers are.
        let end = if rng.random() { bytes.len() } else { bytes.len().min(200) };
        let at = rng.random_range(0..end.max(1)).min(bytes.len());
        let removed = at..(at + [0, 1, 1, 1, 4].choose(rng).unwrap()).min(bytes.len());
        let choices: [&[u8]; 7] =
            [&[rng.random()], &[0], &[0xff], b"", b" \n", &f32::MAX.to_le_bytes(), &f32::NAN.to_le_bytes()];
        bytes.splice(removed, choices.choose(rng).unwrap().iter().copied());
    }
    bytes
}

#[test]
fn tokens_are_slices_in_order_that_cover_all_but_spaces() {
    for (mut rng, lang) in rounds(2_000).zip(Lang::ALL.into_iter().cycle()) {
        let (text, mut end) = (text(&mut rng), 0);
        for token in lexicon(lang).tokenize(&text) {
            assert!(text[end..token.start].trim().is_empty() && &text[token.span()] == token.surface, "{text:?}");
            end = token.end();
        }
        assert!(text[end..].trim().is_empty(), "{text:?}");
    }
}

#[test]
fn any_text_gets_a_bounded_score_or_a_reason() {
    for (mut rng, lang) in rounds(2_000).zip(Lang::ALL.into_iter().cycle()) {
        let text = text(&mut rng);
        match scorer(lang).explain(&text) {
            Ok((score, parts)) => assert!(
                score.hee <= Some(100) && (0.0..=100.0).contains(&score.estimate) && parts.style.is_finite(),
                "{text:?}"
            ),
            Err(_) => assert!(normalize(&text).is_err(), "{text:?}"),
        }
    }
}

#[test]
fn undoing_the_swaps_gives_the_text_back() {
    let mut swapped = 0;
    for (mut rng, lang) in rounds(2_000).zip(Lang::ALL.into_iter().cycle()) {
        let rules = Rules {
            mode: *[Mode::Safe, Mode::Raw].choose(&mut rng).unwrap(),
            protected: vec![text(&mut rng)],
            ..Rules::default()
        };
        let text = text(&mut rng);
        for variant in
            augmenter(lang).under(&rules).plan(&text).unwrap().variants(3, rules.keep, &Seen::default(), &mut rng)
        {
            assert!(variant.text != text && crate::augmenting::undo(&variant) == text, "{text:?}");
            swapped += 1;
        }
    }
    assert!(swapped > 500);
}

fn exported(format: Format, rows: &[Vec<Cell>]) -> (Vec<u8>, usize) {
    let mut bytes = Vec::new();
    let mut export = Export::new(&mut bytes, format, &[], &["text", "label", "note"]).unwrap();
    for row in rows {
        export.write(row.iter().copied()).unwrap();
    }
    let escaped = export.finish().unwrap();
    (bytes, escaped)
}

fn read_rows(bytes: Vec<u8>) -> Vec<Row> {
    let table = Table::open(Cursor::new(bytes.clone()), &TableChoice::default());
    table
        .unwrap_or_else(|error| panic!("{error}: {:?}", String::from_utf8_lossy(&bytes)))
        .rows()
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn a_table_written_read_and_exported_has_the_same_cells_but_for_the_apostrophe() {
    const FORMATS: [Format; 4] = [Format::Csv, Format::Tsv, Format::JsonLines, Format::Xlsx];
    const FIGURES: [&str; 9] = ["7", "007", "1.50", "-3", "-0", "1e5", "12345678901234567890", "2024-03-01", "85%"];
    for (number, mut rng) in rounds(640).enumerate() {
        let (first, second) = (FORMATS[number % 4], FORMATS[number / 4 % 4]);
        let mut rows = Vec::new();
        for _ in 0..rng.random_range(1..6) {
            rows.push([text(&mut rng), format!("x{}", text(&mut rng)), FIGURES.choose(&mut rng).unwrap().to_string()]);
        }
        let cells: Vec<Vec<Cell>> = rows.iter().map(|row| row.iter().map(|cell| Cell::text(cell)).collect()).collect();
        let (bytes, escaped_first) = exported(first, &cells);
        let read = read_rows(bytes);
        let cells: Vec<Vec<Cell>> = read.iter().map(|row| (0..3).map(|at| row.typed(at)).collect()).collect();
        let (bytes, escaped_second) = exported(second, &cells);
        let (again, mut escaped) = (read_rows(bytes), 0);
        assert_eq!(again.len(), rows.len(), "{first:?}, {second:?}: {rows:?}");
        for (again, row) in again.iter().zip(&rows) {
            let is_escaped = again.cell(0) == format!("'{}", row[0]);
            escaped += usize::from(is_escaped);
            assert!(is_escaped || again.cell(0) == row[0], "{first:?}, {second:?}: {again:?}, {row:?}");
            assert_eq!([again.cell(1), again.cell(2)], [&row[1], &row[2]], "{first:?}, {second:?}");
        }
        assert_eq!(escaped, escaped_first + escaped_second);
    }
}

#[test]
fn packs_and_links_round_trip() {
    for mut rng in rounds(300) {
        let value = text(&mut rng);
        let section = |kind, text: &str| Section { kind, version: 1, content: text.into() }.seal();
        let file = [section(Kind::Vectors, "other"), section(Kind::Model, &value)].concat();
        assert_eq!(Section::find(Kind::Model, &file).unwrap().content, value.as_bytes());
        assert_eq!(link::parse(&link::fragment(&value)).unwrap().unwrap().text, value);
        if let Ok(Some(shared)) = link::parse(&format!("#t={}", value)) {
            assert!(shared.text.len() <= value.len());
        }
    }
}

/// Changes a section's content and seals it again, to get past the checksum to the readers behind it.
pub fn resealed(kind: Kind, file: &[u8], rng: &mut Rng) -> Vec<u8> {
    let section = Section::find(kind, file).unwrap();
    Section { content: mutate(&section.content, rng), ..section }.seal()
}

#[test]
fn fuzzed_models_and_packs_are_refused_or_give_finite_scores() {
    let fixture = |name: &str| std::fs::read(format!("tests/data/v1/{name}")).unwrap();
    let (words, mut opened) = (fixture("own.pack"), 0);
    let own = Lexicon::new(Vectors::open(&words).unwrap(), || unreachable!()).unwrap();
    let models = [(fixture("en-own-words.model"), &own), (fixture("ja-original.model"), lexicon(Lang::Ja))];
    for (mut rng, (model, lexicon)) in rounds(600).zip(models.iter().cycle()) {
        if let Ok(model) = Model::open(&resealed(Kind::Model, model, &mut rng))
            && let Ok((score, _)) = Scorer::new(&model, lexicon).and_then(|scorer| scorer.explain("a cat 猫"))
        {
            assert!(score.estimate.is_finite());
            opened += 1;
        }
        if let Ok(vectors) = Vectors::open(&resealed(Kind::Vectors, &words, &mut rng)) {
            assert!(vectors.sum(vectors.words().into_iter()).iter().all(|value| value.is_finite()));
        }
        if let Ok(neighbours) = Neighbours::open(&resealed(Kind::Neighbours, &words, &mut rng)) {
            assert!(
                neighbours
                    .headwords()
                    .iter()
                    .flat_map(|word| neighbours.of(word))
                    .all(|(_, cosine)| cosine.is_finite())
            );
        }
    }
    assert!(opened > 20);
}

#[test]
fn fuzzed_vector_files_are_refused_or_pack() {
    let binary =
        [&b"3 2\na "[..], &[0, 0, 128, 63, 0, 0, 0, 0], b"b ", &[0; 8], b"c ", &[0, 0, 0, 64, 0, 0, 0, 64]].concat();
    for (mut rng, file) in
        rounds(600).zip([&b"4 2\na 1 2\nb 0 0\nc d -1 1e9\nA 0 0\n"[..], &binary].into_iter().cycle())
    {
        if let Ok(file) = vector_file::read(&mutate(file, &mut rng)[..]) {
            let pack = hee::words::build::pack(&file, Lang::En, &|_| ());
            assert!(Vectors::open(&pack).is_ok() && Neighbours::open(&pack).unwrap().headwords() == file.words);
        }
    }
}

#[test]
fn fuzzed_tables_are_refused_or_give_scores_in_range() {
    let (forms, choice) = (crate::tables::forms(), TableChoice::default());
    for (mut rng, (_, bytes)) in rounds(2_000).zip(forms.iter().cycle()) {
        if let Ok(scored) = read_scored(mutate(bytes, &mut rng), &choice) {
            assert!(
                scored
                    .rows
                    .examples
                    .iter()
                    .all(|row| row.label.is_finite() && (!scored.is_hee || (0.0..=1.0).contains(&row.label)))
            );
        }
    }
}
