use hee::error::Error;
use hee::words::nearest::nearest;
use hee::words::vector_file::read;
use hee::work::{self, Meter};
use ndarray::{Array2, s};
use rand::RngExt;

use crate::support::*;

const GLOVE: &str = "frog 1 0 0.5\ntoad 0.9 0.1 0.5\nlorry -1 2e-1 0\n";

fn binary(newlines: bool) -> Vec<u8> {
    let mut bytes = b"3 3\n".to_vec();
    for (word, vector) in [("frog ", [1.0_f32, 0.0, 0.5]), ("toad ", [0.9, 0.1, 0.5]), ("lorry ", [-1.0, 0.2, 0.0])] {
        bytes.extend(
            word.bytes().chain(vector.iter().flat_map(|value| value.to_le_bytes())).chain(newlines.then_some(b'\n')),
        );
    }
    bytes
}

#[test]
fn every_format_reads_alike() {
    let glove = read(GLOVE.as_bytes()).unwrap();
    assert_eq!((glove.words.join(" "), glove.matrix[[2, 1]]), ("frog toad lorry".to_owned(), 0.2));
    let spaced = format!("\u{feff}3 3 \r\n{}", GLOVE.replace('\n', "  \r\n"));
    for bytes in
        [format!("3 3\n{GLOVE}").into(), spaced.into(), GLOVE.replace(' ', "\t").into(), binary(true), binary(false)]
    {
        let file = read(&bytes[..]).unwrap();
        assert_eq!((&file.words, &file.matrix, file.skipped), (&glove.words, &glove.matrix, 0));
    }
}

#[test]
fn the_last_fields_are_the_vector_and_the_rest_is_the_key() {
    let file =
        read("ice tea 0.1 0.2\nno\u{a0}break 1 2\n全\u{3000}角 3 4\n\u{3000} 5 6\nroute 66 7 8\n1999 9 0\n".as_bytes())
            .unwrap();
    assert_eq!(file.words, ["ice tea", "no\u{a0}break", "全\u{3000}角", "\u{3000}", "route 66", "1999"]);
}

#[test]
fn bad_rows_are_skipped_and_counted() {
    let file = read(&[b"short 1 2\n\xff\xfe 1 2 3\nhole 1 NaN 3\n", GLOVE.as_bytes()].concat()[..]).unwrap();
    assert_eq!((file.words.len(), file.skipped), (3, 3));
    assert_eq!(
        read(&b"185 2\nowl 1 2\ncat 3 4\ndog 5"[..]).err(),
        Some(Error::CutOffVectors { found: 3, declared: 185 })
    );
    let cut = binary(true);
    assert_eq!(read(&cut[..cut.len() - 6]).unwrap().skipped, 1);
}

#[test]
fn other_files_are_refused_by_name() {
    let folder = Folder::new();
    let fasttext = folder.file("cc.bin", [&793_712_314_u32.to_le_bytes()[..], &[12, 0, 0, 0]].concat());
    hee(&["pack", &fasttext, "--lang", "en", "--out", &folder.path("out")])
        .fails_with("fastText's own .bin format; use the .vec file");
    assert_eq!(read(&b"text,hee\nowls,5\n"[..]).err(), Some(Error::NoVectors));
}

#[test]
fn neighbours_agree_with_exact_search() {
    let mut rng = work::rng(0, 0);
    // Off centre, and with rows of very different lengths.
    for spread in [0.0, 3.0] {
        let lengths: Vec<f32> = (0..3_001).map(|_| 1.0 + spread * rng.random::<f32>()).collect();
        let base = Array2::from_shape_fn((3_001, 301), |(row, _)| 5.0 + lengths[row] * (rng.random::<f32>() - 0.5));
        let found = nearest(base.slice(s![..101, ..]), base.view(), 6, &Meter::new(0, &|_| ()));
        let agreeing = |(query, found): (usize, &Vec<usize>)| {
            let mut exact: Vec<(f32, usize)> =
                base.rows().into_iter().map(|row| (&row - &base.row(query)).pow2().sum()).zip(0..).collect();
            exact.sort_by(|a, b| a.0.total_cmp(&b.0));
            exact[1..6].iter().filter(|(_, row)| found.contains(row)).count()
        };
        assert!(found.iter().enumerate().map(agreeing).sum::<usize>() >= 500);
    }
}

#[test]
fn an_own_pack_serves_synonyms_and_only_its_own_models() {
    let folder = Folder::new();
    let (pack, model) = (folder.path("own.pack"), folder.path("own.model"));
    let packed =
        hee(&["pack", &folder.file("own.txt", format!("{GLOVE}bad 1\n")), "--lang", "en", "--json", "--out", &pack])
            .json();
    assert_eq!(packed, [serde_json::json!({ "words": 3, "skipped": 1 })]);
    assert_eq!(hee(&["synonyms", "--mode", "raw", "--words", &pack, "frog"]).ok().stdout, "frog\ttoad, lorry\n");
    hee(&["train", &folder.file("own.csv", starter(hee::text::Lang::En, 60)), "--words", &pack, "--out", &model]).ok();
    assert!(
        hee(&["score", "--json", "--words", &pack, "--model", &model, "A frog is not a toad"]).json()[0]["hee"]
            .is_number()
    );
    hee(&["score", "--model", &model, "A frog"]).fails_with("other word vectors");
    hee(&["score", "--words", &pack, "A frog"]).fails_with("other word vectors");
}

#[test]
fn vanishingly_small_vectors_still_pack() {
    let file = read(&b"a 1e-30 0\nb 0 1\nc 1 1\n"[..]).unwrap();
    assert!(hee::words::Vectors::open(&hee::words::build::pack(&file, hee::text::Lang::En, &|_| ())).is_ok());
}
