//! Turns full vectors into the sections of a pack.

use std::collections::BTreeMap;

use foldhash::HashMap;
use nalgebra::DMatrix;
use ndarray::{Array2, ArrayView2, Axis, s};

use super::nearest::nearest;
use super::neighbours::StoredNeighbours;
use super::vector_file::VectorFile;
use super::vectors::{MIDDLE_LEVEL, StoredVectors};
use super::{DIMENSIONS, cosine};
use crate::pack;
use crate::text::{Lang, WordList};
use crate::work::{self, Meter, OnProgress};

const HEADWORDS: usize = 20_000;
const NEIGHBOURS: usize = 5;
/// The size of a level in standard deviations. It leaves the outer levels rare, so a code compresses to about 3 bits.
const STEP: f32 = 0.5;
/// Below this, squares underflow and a length is no longer true.
const SHORTEST_ROW: f32 = 1e-15;
/// The main axes are fitted to this many of the most frequent words.
const AXIS_SAMPLE: usize = 24_000;

/// A user's pack: every word of the file for scoring, and the neighbours for `raw` swaps.
pub fn pack(file: &VectorFile, lang: Lang, progress: OnProgress) -> Vec<u8> {
    let keys: Vec<(&str, usize)> = file.words.iter().map(String::as_str).zip(0..).collect();
    let (vectors, neighbours) = work::both(|| vectors(lang, &keys, file.matrix.view()), || neighbours(file, progress));
    [vectors, neighbours].concat()
}

/// `keys` name rows of `matrix`, most frequent first; several may share a row. Keys are stored in lower case.
pub fn vectors(lang: Lang, keys: &[(&str, usize)], matrix: ArrayView2<f32>) -> Vec<u8> {
    let reduced = reduce(matrix);
    let steps: Vec<f32> = reduced.std_axis(Axis(0), 0.0).iter().map(|deviation| deviation * STEP).collect();
    let mut sorted: BTreeMap<String, (usize, usize)> = BTreeMap::new();
    for (rank, (key, row)) in keys.iter().enumerate() {
        sorted.entry(key.to_lowercase()).or_insert((*row, rank));
    }
    let (mut borrowed_rows, mut rarities, mut codes) = (Vec::new(), Vec::new(), Vec::new());
    let mut stored_at: HashMap<usize, u32> = HashMap::default();
    for &(row, rank) in sorted.values() {
        rarities.push((2.0 * libm::log2f(rank as f32 + 2.0)).round() as u8);
        borrowed_rows.push(stored_at.get(&row).map_or(0, |at| at + 1));
        if !stored_at.contains_key(&row) {
            stored_at.insert(row, stored_at.len() as u32);
            let level = |at: usize| (reduced[[row, at]] / steps[at] + MIDDLE_LEVEL).round().clamp(0.0, 15.0) as u8;
            codes.extend((0..DIMENSIONS).step_by(2).map(|at| level(at) | level(at + 1) << 4));
        }
    }
    let keys = WordList::new(sorted.keys().map(String::as_str));
    pack::seal(&StoredVectors { lang, keys, borrowed_rows, rarities, steps, codes })
}

pub fn unit_rows(matrix: ArrayView2<f32>) -> Array2<f32> {
    let mut unit = matrix.to_owned();
    for mut row in unit.rows_mut() {
        row /= row.dot(&row).sqrt().max(SHORTEST_ROW);
    }
    unit
}

/// Unit rows, centred and projected on their main axes. A narrower file is padded with zeros.
fn reduce(matrix: ArrayView2<f32>) -> Array2<f32> {
    let mut sample = unit_rows(matrix.slice(s![..AXIS_SAMPLE.min(matrix.nrows()), ..]));
    let centre = sample.mean_axis(Axis(0)).unwrap_or_default();
    sample -= &centre;
    let (scatter, width) = (sample.t().dot(&sample), matrix.ncols());
    let eigen = DMatrix::from_fn(width, width, |a, b| f64::from(scatter[[a, b]])).symmetric_eigen();
    let mut order: Vec<usize> = (0..width).collect();
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    let axes = Array2::from_shape_fn((width, DIMENSIONS), |(at, axis)| {
        order.get(axis).map_or(0.0, |&axis| eigen.eigenvectors[(at, axis)] as f32)
    });
    let blocks: Vec<_> = matrix.axis_chunks_iter(Axis(0), 4_096).collect();
    let blocks = work::map(&blocks, |rows| (unit_rows(*rows) - &centre).dot(&axes));
    let views: Vec<_> = blocks.iter().map(|block| block.view()).collect();
    ndarray::concatenate(Axis(0), &views).unwrap_or_default()
}

pub fn neighbours(file: &VectorFile, progress: OnProgress) -> Vec<u8> {
    let headwords = HEADWORDS.min(file.words.len());
    let meter = Meter::new(headwords, progress);
    let found = nearest(file.matrix.slice(s![..headwords, ..]), file.matrix.view(), NEIGHBOURS + 1, &meter);
    let mut words = file.words[..headwords].to_vec();
    let mut stored_at: HashMap<usize, u32> = (0..headwords).zip(0..).collect();
    let vector = |row: usize| file.matrix.row(row).to_slice().unwrap_or_default();
    let mut nearest = Vec::with_capacity(headwords);
    for (headword, rows) in found.into_iter().enumerate() {
        let describe = |row: usize| {
            let at = *stored_at.entry(row).or_insert_with(|| {
                words.push(file.words[row].clone());
                words.len() as u32 - 1
            });
            (at, (cosine(vector(headword), vector(row)) * 100.0).round() as i8)
        };
        nearest.push(rows.into_iter().filter(|&row| row != headword).take(NEIGHBOURS).map(describe).collect());
    }
    pack::seal(&StoredNeighbours { words, nearest })
}
