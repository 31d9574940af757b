//! Version 1 of a classifier.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::pack::{Identity, Kind, Stored};
use crate::score::{Classifier, FeatureVersion, KnownGram};
use crate::text::Lang;
use crate::words::LexiconId;

#[derive(Serialize, Deserialize)]
pub struct StoredClassifier {
    lang: Lang,
    dictionary: Option<Identity>,
    vectors: Identity,
    features: u16,
    classes: Vec<String>,
    intercepts: Vec<f32>,
    pooled: Vec<Vec<f32>>,
    /// The gaps between the sorted hashes, and for each gram its rarity and how many weights it has.
    gram_gaps: Vec<u32>,
    rarities: Vec<u8>,
    weight_counts: Vec<u16>,
    weight_classes: Vec<u16>,
    weight_steps: Vec<i8>,
    weight_step: f32,
}

impl Stored for StoredClassifier {
    const KIND: Kind = Kind::Classifier;
    const VERSION: u16 = 1;
}

impl StoredClassifier {
    pub fn of(model: &Classifier) -> Self {
        let mut grams: Vec<(&u32, &KnownGram)> = model.grams.iter().collect();
        grams.sort_unstable_by_key(|(hash, _)| **hash);
        let (mut gram_gaps, mut weights, mut previous) = (Vec::new(), Vec::new(), 0);
        for &(&hash, gram) in &grams {
            gram_gaps.push(hash - previous);
            weights.extend_from_slice(&model.weights[gram.weights.start as usize..gram.weights.end as usize]);
            previous = hash;
        }
        let (weight_classes, weight_steps) = weights.into_iter().unzip();
        Self {
            lang: model.lexicon.lang,
            dictionary: model.lexicon.dictionary,
            vectors: model.lexicon.vectors,
            features: FeatureVersion::NEWEST as u16,
            classes: model.classes.clone(),
            intercepts: model.intercepts.clone(),
            pooled: model.pooled.clone(),
            gram_gaps,
            rarities: grams.iter().map(|(_, gram)| gram.rarity).collect(),
            weight_counts: grams.iter().map(|(_, gram)| gram.weights.len() as u16).collect(),
            weight_classes,
            weight_steps,
            weight_step: model.weight_step,
        }
    }

    pub fn into_classifier(self) -> Result<Classifier> {
        FeatureVersion::numbered(self.features)?;
        let (mut grams, mut hash, mut start) = (foldhash::HashMap::default(), 0_u32, 0_u32);
        for ((gap, rarity), count) in self.gram_gaps.into_iter().zip(self.rarities).zip(self.weight_counts) {
            let end = start.saturating_add(count.into());
            hash = hash.wrapping_add(gap);
            grams.insert(hash, KnownGram { rarity, weights: start..end });
            start = end;
        }
        let classifier = Classifier {
            lexicon: LexiconId { lang: self.lang, dictionary: self.dictionary, vectors: self.vectors },
            classes: self.classes,
            intercepts: self.intercepts,
            pooled: self.pooled,
            grams,
            weights: self.weight_classes.into_iter().zip(self.weight_steps).collect(),
            weight_step: self.weight_step,
        };
        if classifier.is_valid() { Ok(classifier) } else { Err(Error::DamagedPack) }
    }
}
