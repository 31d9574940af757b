//! A model that gives each class a probability: linear in a text's [`Grams`], under a softmax.

use std::ops::Range;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::grams::{self, BLOCKS, Grams, POOLED};
use super::{Explanation, Passage};
use crate::fit::linear::dot;
use crate::fit::metrics::{best, mean, softmax};
use crate::text::Lang;
use crate::words::{DIMENSIONS, LexiconId};

/// A class, and its weight in steps.
type Weight = (u16, i8);

/// It holds the names of its classes, numbers and hashes; never a sentence.
#[derive(Clone, Debug)]
pub struct Classifier {
    pub(crate) lexicon: LexiconId,
    pub(crate) classes: Vec<String>,
    /// Each class's logit for a text of which nothing is known, and its weights for the pooled vectors.
    pub(crate) intercepts: Vec<f32>,
    pub(crate) pooled: Vec<Vec<f32>>,
    pub(crate) grams: HashMap<u32, KnownGram>,
    /// Those near 0 are left out.
    pub(crate) weights: Vec<Weight>,
    pub(crate) weight_step: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct KnownGram {
    /// Its inverse document frequency, in sixteenths. Only the ratios matter.
    pub rarity: u8,
    /// Its part of [`Classifier::weights`].
    pub weights: Range<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Classification {
    pub lang: Lang,
    /// Every class with its probability, the likeliest first.
    pub probabilities: Vec<(String, f32)>,
}

impl Classification {
    /// The likeliest class, and its probability.
    pub fn label(&self) -> (&str, f32) {
        self.probabilities.first().map_or(("", 0.0), |(name, probability)| (name, *probability))
    }
}

/// What to multiply each block's rarities by, for it to have length 1.
pub(crate) fn block_scales(rarities: impl Iterator<Item = (u32, u8)>) -> [f32; BLOCKS] {
    let mut squares = [0.0; BLOCKS];
    for (gram, rarity) in rarities {
        squares[grams::block(gram)] += f32::from(rarity) * f32::from(rarity);
    }
    squares.map(|squares: f32| 1.0 / squares.sqrt().max(1.0))
}

impl Classifier {
    pub fn lang(&self) -> Lang {
        self.lexicon.lang
    }

    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// Each of the text's known grams, with what one step of its weights is worth.
    fn known(&self, text: &Grams) -> Vec<(u32, &[Weight], f32)> {
        let known: Vec<(u32, &KnownGram)> =
            text.hashes.iter().filter_map(|gram| Some((*gram, self.grams.get(gram)?))).collect();
        let scales = block_scales(known.iter().map(|(gram, known)| (*gram, known.rarity)));
        let valued = |(gram, KnownGram { rarity, weights }): (u32, &KnownGram)| {
            let value = f32::from(*rarity) * scales[grams::block(gram)] * self.weight_step;
            (gram, &self.weights[weights.start as usize..weights.end as usize], value)
        };
        known.into_iter().map(valued).collect()
    }

    /// By class.
    pub(crate) fn probabilities(&self, text: &Grams) -> Vec<f32> {
        let mut logits = self.intercepts.clone();
        for (logit, weights) in logits.iter_mut().zip(&self.pooled) {
            *logit += dot(weights, &text.pooled);
        }
        for (_, weights, value) in self.known(text) {
            for &(class, steps) in weights {
                logits[usize::from(class)] += f32::from(steps) * value;
            }
        }
        softmax(&mut logits);
        logits
    }

    /// Fills in the `explanation` if there is one: how far each word raised the likeliest class above the others.
    pub(crate) fn classify(&self, passage: &Passage, explanation: Option<&mut Explanation>) -> Classification {
        let text = Grams::of(passage);
        let probabilities = self.probabilities(&text);
        if let Some(explanation) = explanation {
            let parts = self.parts(passage, &text, best(&probabilities));
            explanation.words = passage.tokens.iter().map(|token| token.surface.to_owned()).zip(parts).collect();
        }
        let mut probabilities: Vec<(String, f32)> = self.classes.iter().cloned().zip(probabilities).collect();
        probabilities.sort_by(|a, b| b.1.total_cmp(&a.1));
        Classification { lang: self.lang(), probabilities }
    }

    /// Each token's part in how far the class's logit lies above the mean of all.
    pub(crate) fn parts(&self, passage: &Passage, text: &Grams, class: usize) -> Vec<f32> {
        let mut parts = vec![0.0; passage.tokens.len()];
        let mut pulls: HashMap<u32, (f32, usize)> = HashMap::default();
        for (gram, weights, value) in self.known(text) {
            let share = |other: u16| f32::from(usize::from(other) == class) - 1.0 / self.classes.len() as f32;
            pulls
                .insert(gram, (weights.iter().map(|&(other, steps)| share(other) * f32::from(steps) * value).sum(), 0));
        }
        // A gram that occurs twice counts once.
        grams::each_gram(passage, |gram, tokens| pulls.entry(gram).or_default().1 += tokens.len());
        grams::each_gram(passage, |gram, tokens| {
            let (pull, owners) = pulls[&gram];
            for part in &mut parts[tokens] {
                *part += pull / owners as f32;
            }
        });
        let above_mean = |at: usize| {
            self.pooled[class][at] - mean(&self.pooled.iter().map(|weights| weights[at]).collect::<Vec<_>>())
        };
        let weights: Vec<f32> = (0..POOLED).map(above_mean).collect();
        for (weights, shares) in weights.chunks(DIMENSIONS).zip(grams::pools(passage)) {
            for ((part, word), share) in parts.iter_mut().zip(&passage.words).zip(shares) {
                *part += word.map_or(0.0, |word| share * dot(word.vector, weights));
            }
        }
        parts
    }

    pub(super) fn is_valid(&self) -> bool {
        let count = self.classes.len();
        count >= 2
            && [self.intercepts.len(), self.pooled.len()] == [count; 2]
            && self.pooled.iter().all(|weights| weights.len() == POOLED)
            && self.weights.iter().all(|&(class, _)| usize::from(class) < count)
            && self.grams.values().all(|gram| gram.weights.end as usize <= self.weights.len())
    }
}
