//! Fits a classifier, and sets its probabilities by rows held out inside the training rows.

use super::corpus::{Corpus, FIRST_GRAM, Space};
use crate::fit::confusion::Confusion;
use crate::fit::folds::{self, Origin};
use crate::fit::metrics::{best, softmax};
use crate::fit::svm::{Machines, Problem, SparseRow};
use crate::score::grams::POOLED;
use crate::score::{Classifier, KnownGram};
use crate::words::LexiconId;
use crate::work::{self, Meter};

/// What a row's loss counts for on average, against the size of the weights.
const COST: f32 = 0.6;
/// No more inner folds are run once this many rows have been held out.
const ENOUGH_HELD_OUT: usize = 1_000;
/// Above this many rows, an inner fold trains on a sample. It only has to set two numbers.
const MOST_INNER_ROWS: usize = 4_000;
/// How far the line between classes may move in favour of rare ones, per unit of log frequency. The first is used
/// unless another is clearly better.
const LEANINGS: [f32; 7] = [0.1, 0.0, 0.05, 0.15, 0.2, 0.3, 0.4];
const CLEARLY_BETTER: f32 = 0.005;
/// Reached only where no held-out row is ever wrong.
const MOST_SHARPNESS: f32 = 12.0;

/// Texts of a corpus to learn from.
pub(crate) struct Lesson<'a> {
    pub corpus: &'a Corpus,
    /// The class and origin of every text of the corpus.
    pub labels: &'a [u16],
    pub origins: &'a [Origin],
    pub classes: usize,
    /// Whether every class counts as much as any other, however few its rows.
    pub is_weighted: bool,
    pub seed: u64,
}

/// The machines of every class, and the space that they work in.
pub(crate) struct Fitted<'a> {
    space: Space<'a>,
    classes: usize,
    /// By column, then class.
    weights: Vec<f32>,
}

impl Fitted<'_> {
    /// By class.
    pub fn scores(&self, text: usize) -> Vec<f32> {
        let mut scores = vec![0.0; self.classes];
        for (column, value) in self.space.row(text) {
            for (score, weight) in scores.iter_mut().zip(self.of_column(column as usize)) {
                *score += weight * value;
            }
        }
        scores
    }

    fn of_column(&self, column: usize) -> &[f32] {
        &self.weights[column * self.classes..][..self.classes]
    }
}

impl<'a> Lesson<'a> {
    fn counts(&self, texts: &[usize]) -> Vec<usize> {
        let mut counts = vec![0; self.classes];
        for &text in texts {
            counts[usize::from(self.labels[text])] += 1;
        }
        counts
    }

    /// The class with the most rows.
    pub fn majority(&self, texts: &[usize]) -> usize {
        best(&self.counts(texts).iter().map(|&count| count as f32).collect::<Vec<_>>())
    }

    pub fn fit(&self, texts: &[usize]) -> Fitted<'a> {
        let space = Space::new(self.corpus, texts);
        let rows: Vec<SparseRow> = work::map(texts, |&text| space.row(text));
        let (classes, counts) = (folds::pick(self.labels, texts), self.counts(texts));
        let even_share = texts.len() as f32 / counts.iter().filter(|&&count| count > 0).count() as f32;
        let cost =
            |&class: &u16| if self.is_weighted { COST * even_share / counts[usize::from(class)] as f32 } else { COST };
        let costs: Vec<f32> = classes.iter().map(cost).collect();
        let problem = Problem { rows: &rows, classes: &classes, costs: &costs, columns: space.width() };
        let weights = match self.classes {
            // Of two classes, the second's machine is the mirror image of the first's.
            2 => self.train::<1>(&problem, 1).into_iter().flat_map(|weight| [weight, -weight]).collect(),
            ..=8 => self.train::<4>(&problem, self.classes),
            _ => self.train::<16>(&problem, self.classes),
        };
        Fitted { space, classes: self.classes, weights }
    }

    fn train<const LANES: usize>(&self, problem: &Problem, classes: usize) -> Vec<f32> {
        let trained = work::map(&(0..classes).step_by(LANES).collect::<Vec<_>>(), |&first| {
            let mut machines = Machines::<LANES>::new(problem, first);
            machines.train(problem, self.seed);
            machines.weights
        });
        let mut weights = Vec::with_capacity(problem.columns * classes);
        for column in 0..problem.columns {
            weights.extend(trained.iter().flat_map(|lanes| lanes[column]).take(classes));
        }
        weights
    }

    pub fn classifier(&self, texts: &[usize], names: &[String], lexicon: LexiconId, meter: &Meter) -> Classifier {
        let (fitted, held_out) = work::both(|| self.fit(texts), || self.held_out(texts));
        meter.advance(1, None);
        let rareness: Vec<f32> = self.counts(texts).iter().map(|&count| -libm::logf(count.max(1) as f32)).collect();
        let offsets = self.offsets(&held_out, &rareness);
        let sharpness = sharpness(&held_out, &offsets);

        let mut model = compact(&fitted, names, lexicon);
        for (intercept, offset) in model.intercepts.iter_mut().zip(offsets) {
            *intercept = (*intercept + offset) * sharpness;
        }
        for weight in model.pooled.iter_mut().flatten().chain([&mut model.weight_step]) {
            *weight *= sharpness;
        }
        model
    }

    /// The class and the scores of texts that were left out in turn.
    fn held_out(&self, texts: &[usize]) -> Vec<(usize, Vec<f32>)> {
        let class = |at: usize| usize::from(self.labels[texts[at]]);
        let mut inner = folds::split_evenly(&folds::pick(self.origins, texts), class, self.seed.wrapping_add(1));
        inner.truncate(ENOUGH_HELD_OUT.div_ceil(inner[0].test.len().max(1)));
        let check = |fold: &folds::Fold| -> Vec<(usize, Vec<f32>)> {
            let some = |rows: &[usize]| -> Vec<usize> {
                rows.iter().copied().step_by(rows.len().div_ceil(MOST_INNER_ROWS).max(1)).collect()
            };
            let fitted = self.fit(&folds::pick(texts, &some(&fold.train)));
            some(&fold.test).into_iter().map(|at| (class(at), fitted.scores(texts[at]))).collect()
        };
        work::map(&inner, check).concat()
    }

    /// What to add to each class's score, for the best macro-F1.
    fn offsets(&self, held_out: &[(usize, Vec<f32>)], rareness: &[f32]) -> Vec<f32> {
        let offsets = |leaning: f32| -> Vec<f32> { rareness.iter().map(|rareness| leaning * rareness).collect() };
        let macro_f1 = |leaning: f32| {
            let offsets = offsets(leaning);
            let outcomes = held_out.iter().map(|(class, scores)| (*class, best(&shifted(scores, &offsets, 1.0))));
            Confusion::new(self.classes, outcomes).macro_f1()
        };
        let mut merits = LEANINGS.map(macro_f1);
        merits[0] += CLEARLY_BETTER;
        offsets(LEANINGS[best(&merits)])
    }
}

fn shifted(scores: &[f32], offsets: &[f32], sharpness: f32) -> Vec<f32> {
    scores.iter().zip(offsets).map(|(score, offset)| (score + offset) * sharpness).collect()
}

/// What to multiply scores by, for the likeliest class to be right as often as its probability says.
fn sharpness(held_out: &[(usize, Vec<f32>)], offsets: &[f32]) -> f32 {
    let right = held_out.iter().filter(|(class, scores)| best(&shifted(scores, offsets, 1.0)) == *class).count();
    // As if one more row had been wrong, so that a few easy rows never bring certainty.
    let accuracy = right as f32 / (held_out.len() + 1) as f32;
    let confidence = |(_, scores): &(usize, Vec<f32>), sharpness: f32| {
        let mut chances = shifted(scores, offsets, sharpness);
        softmax(&mut chances);
        chances[best(&chances)]
    };
    let (mut low, mut high) = (0.0, MOST_SHARPNESS);
    while high - low > 0.02 {
        let middle = (low + high) / 2.0;
        let total: f32 = held_out.iter().map(|row| confidence(row, middle)).sum();
        if total < accuracy * held_out.len() as f32 { low = middle } else { high = middle }
    }
    high
}

/// In the units of a text's own features, with the grams' weights rounded to 8 bits.
fn compact(fitted: &Fitted, names: &[String], lexicon: LexiconId) -> Classifier {
    let Space { means, scales, grams, .. } = &fitted.space;
    let (mut intercepts, mut pooled) = (fitted.of_column(POOLED).to_vec(), Vec::new());
    for (class, intercept) in intercepts.iter_mut().enumerate() {
        let weights: Vec<f32> = (0..POOLED).map(|column| fitted.of_column(column)[class] * scales[column]).collect();
        *intercept -= crate::fit::linear::dot(&weights, means);
        pooled.push(weights);
    }
    let gram_weights = &fitted.weights[FIRST_GRAM * fitted.classes..];
    let weight_step = gram_weights.iter().fold(f32::MIN_POSITIVE, |step, weight| step.max(weight.abs() / 127.0));
    let (mut known, mut weights) = (foldhash::HashMap::default(), Vec::new());
    for (&(hash, rarity), own) in grams.iter().zip(gram_weights.chunks(fitted.classes)) {
        let start = weights.len() as u32;
        for (class, weight) in (0..).zip(own).filter(|(_, weight)| weight.abs() * 2.0 >= weight_step) {
            weights.push((class, (weight / weight_step).round() as i8));
        }
        known.insert(hash, KnownGram { rarity, weights: start..weights.len() as u32 });
    }
    Classifier { lexicon, classes: names.to_vec(), intercepts, pooled, grams: known, weights, weight_step }
}
