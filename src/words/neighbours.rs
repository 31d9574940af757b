use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::pack::{self, Kind, Stored};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredNeighbours {
    /// The headwords, most frequent first, then the other words that are someone's neighbour.
    pub words: Vec<String>,
    /// For each headword, nearest first: an index into `words` and the cosine in hundredths.
    pub nearest: Vec<Vec<(u32, i8)>>,
}

impl Stored for StoredNeighbours {
    const KIND: Kind = Kind::Neighbours;
    const VERSION: u16 = 1;
}

/// The Euclidean nearest neighbours of the most frequent words, found in the full vectors.
pub struct Neighbours {
    stored: StoredNeighbours,
    headwords: HashMap<String, usize>,
}

impl Neighbours {
    /// # Errors
    /// If the file holds no sound neighbours.
    pub fn open(file: &[u8]) -> Result<Self> {
        let (stored, _) = pack::open::<StoredNeighbours>(file)?;
        let words = stored.words.len();
        if stored.nearest.len() > words || stored.nearest.iter().flatten().any(|&(word, _)| word as usize >= words) {
            return Err(Error::DamagedPack);
        }
        Ok(Self { headwords: stored.words.iter().cloned().zip(0..stored.nearest.len()).collect(), stored })
    }

    /// Each neighbour with its cosine similarity, nearest first.
    pub fn of(&self, word: &str) -> impl Iterator<Item = (&str, f32)> + use<'_> {
        let nearest = self.headwords.get(word).into_iter().flat_map(|&at| &self.stored.nearest[at]);
        nearest.map(|&(word, cosine)| (self.stored.words[word as usize].as_str(), f32::from(cosine) / 100.0))
    }

    /// Most frequent first.
    pub fn headwords(&self) -> &[String] {
        &self.stored.words[..self.stored.nearest.len()]
    }
}
