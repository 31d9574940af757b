use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::fit::linear::dot;
use crate::pack::{self, Kind, Names, Stored};
use crate::text::{Lang, WordList};

pub const DIMENSIONS: usize = 64;
/// A little above the rarity of any word in a pack.
pub const UNKNOWN_RARITY: f32 = 17.0;
/// The middle of the 16 levels that a 4-bit code can take.
pub(super) const MIDDLE_LEVEL: f32 = 7.5;

pub type Vector = [f32; DIMENSIONS];

#[derive(Serialize, Deserialize)]
pub(super) struct StoredVectors {
    pub lang: Lang,
    pub keys: WordList,
    /// For each key, 0 if it owns the next row, else 1 + the row that it borrows.
    pub borrowed_rows: Vec<u32>,
    /// For each key, twice the base-2 logarithm of its frequency rank.
    #[serde(with = "serde_bytes")]
    pub rarities: Vec<u8>,
    /// The size of one level, for each dimension.
    pub steps: Vec<f32>,
    /// Two dimensions a byte, low half first.
    #[serde(with = "serde_bytes")]
    pub codes: Vec<u8>,
}

impl Stored for StoredVectors {
    const KIND: Kind = Kind::Vectors;
    const VERSION: u16 = 1;
}

pub struct Vectors {
    pub lang: Lang,
    pub names: Names,
    keys: HashMap<String, (u32, u8)>,
    rows: Vec<Vector>,
}

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub vector: &'a Vector,
    /// The base-2 logarithm of the word's frequency rank.
    pub rarity: f32,
}

impl Vectors {
    /// # Errors
    /// If the file holds no sound vectors.
    pub fn open(file: &[u8]) -> Result<Self> {
        let (stored, names) = pack::open::<StoredVectors>(file)?;
        let steps = Vector::try_from(stored.steps).map_err(|_| Error::DamagedPack)?;
        // A plain loop, since the size-optimised worker does not inline iterators.
        let row = |codes: &[u8; DIMENSIONS / 2]| {
            let (mut row, mut at) = ([0.0; DIMENSIONS], 0);
            while at < DIMENSIONS {
                row[at] = (f32::from(codes[at / 2] & 15) - MIDDLE_LEVEL) * steps[at];
                row[at + 1] = (f32::from(codes[at / 2] >> 4) - MIDDLE_LEVEL) * steps[at + 1];
                at += 2;
            }
            row
        };
        let rows: Vec<Vector> = stored.codes.as_chunks().0.iter().map(row).collect();
        let mut next_owned = 0..;
        let row_of = |&borrowed: &u32| borrowed.checked_sub(1).or_else(|| next_owned.next()).unwrap_or_default();
        let row_of_key: Vec<u32> = stored.borrowed_rows.iter().map(row_of).collect();
        let sound = row_of_key.iter().all(|&row| (row as usize) < rows.len())
            && stored.rarities.len() == row_of_key.len()
            && steps.iter().all(|step| (0.0..=1.0).contains(step));
        if !sound {
            return Err(Error::DamagedPack);
        }
        let keys = stored.keys.expand(row_of_key.len())?.into_iter().zip(row_of_key.into_iter().zip(stored.rarities));
        Ok(Self { lang: stored.lang, names, keys: keys.collect(), rows })
    }

    pub fn get(&self, word: &str) -> Option<Word<'_>> {
        let &(row, rarity) = self.keys.get(word)?;
        Some(Word { vector: &self.rows[row as usize], rarity: f32::from(rarity) / 2.0 })
    }

    /// Every key, sorted.
    pub fn words(&self) -> Vec<&str> {
        let mut words: Vec<&str> = self.keys.keys().map(String::as_str).collect();
        words.sort_unstable();
        words
    }

    /// The sum of the vectors of those words that are known.
    pub fn sum<'a>(&self, words: impl Iterator<Item = &'a str>) -> Vector {
        let mut sum = [0.0; DIMENSIONS];
        for word in words.filter_map(|word| self.get(word)) {
            for (sum, value) in sum.iter_mut().zip(word.vector) {
                *sum += value;
            }
        }
        sum
    }
}

/// 0 if either vector is zero.
pub fn cosine(a: &[f32], b: &[f32]) -> f32 {
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(f32::MIN_POSITIVE)
}
