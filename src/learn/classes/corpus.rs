//! Texts read once, and the rows of numbers that any part of them makes.

use foldhash::HashMap;

use crate::fit::svm::SparseRow;
use crate::score::grams::{self, Grams, POOLED};
use crate::score::{Passage, block_scales};
use crate::table::labelled::Example;
use crate::words::Lexicon;
use crate::work;

/// With more rows than this, a gram of only one row adds size and no accuracy.
const ROWS_KEEPING_EVERY_GRAM: usize = 4_000;
/// The length of the pooled vectors in a row, where each block of grams has 1.
const POOLED_LENGTH: f32 = 0.7;
const LEAST_SPREAD: f32 = 1e-3;
/// The first columns are the pooled vectors, and then a constant for the intercept.
pub(super) const FIRST_GRAM: usize = POOLED + 1;

/// Numbering the grams learns nothing from them, so it is done once, before any split.
#[derive(Clone, Default)]
pub(crate) struct Corpus {
    /// Each text's grams by number, and its pooled vectors.
    texts: Vec<(Vec<u32>, Vec<f32>)>,
    hashes: Vec<u32>,
    numbers: HashMap<u32, u32>,
}

impl Corpus {
    pub fn add(&mut self, lexicon: &Lexicon, rows: &[Example<u16>]) {
        for Grams { mut hashes, pooled } in work::map(rows, |row| Grams::of(&Passage::new(lexicon, &row.text))) {
            for gram in &mut hashes {
                *gram = *self.numbers.entry(*gram).or_insert_with(|| {
                    self.hashes.push(*gram);
                    self.hashes.len() as u32 - 1
                });
            }
            self.texts.push((hashes, pooled));
        }
    }

    pub fn grams(&self, text: usize) -> Grams {
        let (numbers, pooled) = &self.texts[text];
        Grams { hashes: numbers.iter().map(|&number| self.hashes[number as usize]).collect(), pooled: pooled.clone() }
    }
}

/// The vocabulary and scaling of one set of training texts.
pub(super) struct Space<'a> {
    corpus: &'a Corpus,
    /// By a gram's number: its column and rarity. A rarity of 0 marks one that is left out.
    columns: Vec<(u32, u8)>,
    /// By column, from [`FIRST_GRAM`] on: its hash and rarity.
    pub grams: Vec<(u32, u8)>,
    pub means: Vec<f32>,
    pub scales: Vec<f32>,
}

impl<'a> Space<'a> {
    pub fn new(corpus: &'a Corpus, texts: &[usize]) -> Self {
        let count = texts.len().max(1) as f32;
        let (mut holders, mut means, mut squares) =
            (vec![0_u32; corpus.hashes.len()], vec![0.0; POOLED], vec![0.0; POOLED]);
        for (numbers, pooled) in texts.iter().map(|&text| &corpus.texts[text]) {
            for &number in numbers {
                holders[number as usize] += 1;
            }
            for (at, value) in pooled.iter().enumerate() {
                means[at] += value / count;
                squares[at] += value * value / count;
            }
        }
        let spread = |at: usize| f32::max(squares[at] - means[at] * means[at], 0.0).sqrt() + LEAST_SPREAD;
        let scales = (0..POOLED).map(|at| POOLED_LENGTH / (POOLED as f32).sqrt() / spread(at)).collect();

        let fewest = if texts.len() > ROWS_KEEPING_EVERY_GRAM { 2 } else { 1 };
        let (mut columns, mut grams) = (vec![(0, 0); holders.len()], Vec::new());
        for (number, holders) in holders.into_iter().enumerate().filter(|(_, holders)| *holders >= fewest) {
            let rarity = (16.0 * (1.0 + libm::logf((1.0 + count) / (1.0 + holders as f32)))) as u8;
            columns[number] = ((FIRST_GRAM + grams.len()) as u32, rarity);
            grams.push((corpus.hashes[number], rarity));
        }
        Self { corpus, columns, grams, means, scales }
    }

    pub fn width(&self) -> usize {
        FIRST_GRAM + self.grams.len()
    }

    pub fn row(&self, text: usize) -> SparseRow {
        let (numbers, pooled) = &self.corpus.texts[text];
        let mut row = Vec::with_capacity(FIRST_GRAM + numbers.len());
        row.extend((0..POOLED).map(|at| (at as u32, (pooled[at] - self.means[at]) * self.scales[at])));
        row.push((POOLED as u32, 1.0));
        let each =
            || numbers.iter().map(|&number| (self.corpus.hashes[number as usize], self.columns[number as usize]));
        let scales = block_scales(each().map(|(gram, (_, rarity))| (gram, rarity)));
        for (gram, (column, rarity)) in each().filter(|(_, (_, rarity))| *rarity > 0) {
            row.push((column, f32::from(rarity) * scales[grams::block(gram)]));
        }
        row
    }
}
