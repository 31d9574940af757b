//! Summaries of numbers and of predictions.

pub fn mean(values: &[f32]) -> f32 {
    (values.iter().copied().map(f64::from).sum::<f64>() / values.len().max(1) as f64) as f32
}

/// The sample standard deviation.
pub fn deviation(values: &[f32]) -> f32 {
    let centre = mean(values);
    let squares: f64 = values.iter().map(|value| f64::from(value - centre)).map(|gap| gap * gap).sum();
    (squares / (values.len().max(2) - 1) as f64).sqrt() as f32
}

/// The lowest and the highest.
pub fn range(values: impl Iterator<Item = f32>) -> [f32; 2] {
    values.fold([f32::MAX, f32::MIN], |[low, high], value| [low.min(value), high.max(value)])
}

pub fn mse(predicted: &[f32], actual: &[f32]) -> f32 {
    mean(&predicted.iter().zip(actual).map(|(p, a)| (p - a) * (p - a)).collect::<Vec<_>>())
}

pub struct Quantiles(Vec<f32>);

impl Quantiles {
    pub fn new(values: impl IntoIterator<Item = f32>) -> Self {
        let mut sorted: Vec<f32> = values.into_iter().collect();
        sorted.sort_by(f32::total_cmp);
        Self(sorted)
    }

    /// The 99 values that cut the rest into hundredths.
    pub fn percentiles(&self) -> Vec<f32> {
        (1..100).map(|percent| self.at(percent as f32 / 100.0)).collect()
    }

    /// The value with this share of the values below it; 0 if there are none.
    pub fn at(&self, share: f32) -> f32 {
        self.0.get((share * self.0.len().saturating_sub(1) as f32).round() as usize).copied().unwrap_or_default()
    }
}

/// The place of the first of the largest values.
pub fn best(values: &[f32]) -> usize {
    (0..values.len()).rev().max_by(|&a, &b| values[a].total_cmp(&values[b])).unwrap_or(0)
}

/// Turns logits into chances.
pub fn softmax(logits: &mut [f32]) {
    let largest = logits.iter().copied().fold(f32::MIN, f32::max);
    let mut total = 0.0;
    for logit in logits.iter_mut() {
        *logit = libm::expf(*logit - largest);
        total += *logit;
    }
    for odds in logits {
        *odds /= total;
    }
}

/// Indices from the lowest value to the highest.
fn ascending(values: &[f32]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    order
}

/// Ranks from 0; ties share their mean rank.
fn ranks(values: &[f32]) -> Vec<f64> {
    let mut ranks = vec![0.0; values.len()];
    let mut below = 0;
    for ties in ascending(values).chunk_by(|&a, &b| values[a] == values[b]) {
        for &at in ties {
            ranks[at] = below as f64 + (ties.len() - 1) as f64 / 2.0;
        }
        below += ties.len();
    }
    ranks
}

/// 0 if either side is constant.
pub fn spearman(a: &[f32], b: &[f32]) -> f32 {
    let middle = (a.len() as f64 - 1.0) / 2.0;
    let (a, b) = (ranks(a), ranks(b));
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| (a - middle) * (b - middle)).sum::<f64>();
    (product(&a, &b) / (product(&a, &a) * product(&b, &b)).sqrt().max(f64::MIN_POSITIVE)) as f32
}

fn positives(labels: &[bool]) -> usize {
    labels.iter().filter(|&&label| label).count()
}

/// The chance that a random positive outscores a random negative.
pub fn auc(scores: &[f32], labels: &[bool]) -> f32 {
    let positive = positives(labels) as f64;
    let rank_sum: f64 = ranks(scores).iter().zip(labels).filter(|(_, label)| **label).map(|(rank, _)| rank).sum();
    ((rank_sum - positive * (positive - 1.0) / 2.0) / (positive * (labels.len() as f64 - positive)).max(1.0)) as f32
}

pub fn average_precision(scores: &[f32], labels: &[bool]) -> f32 {
    let (mut seen, mut hits, mut sum) = (0, 0, 0.0);
    for ties in ascending(scores).chunk_by(|&a, &b| scores[a] == scores[b]).rev() {
        let new_hits = ties.iter().filter(|&&at| labels[at]).count();
        (seen, hits) = (seen + ties.len(), hits + new_hits);
        sum += new_hits as f64 * hits as f64 / seen as f64;
    }
    (sum / hits.max(1) as f64) as f32
}

/// F1 of calling every positive logit a positive.
pub fn f1(logits: &[f32], labels: &[bool]) -> f32 {
    let called = logits.iter().filter(|&&logit| logit > 0.0).count();
    let hits = logits.iter().zip(labels).filter(|&(&logit, &label)| logit > 0.0 && label).count();
    2.0 * hits as f32 / (called + positives(labels)).max(1) as f32
}

/// The line above which calling every score a positive gives the best F1.
pub fn best_threshold(scores: &[f32], labels: &[bool]) -> f32 {
    let (order, all) = (ascending(scores), positives(labels));
    let (mut hits, mut best_f1, mut threshold) = (0, 0.0, 0.0);
    for (place, &row) in order.iter().enumerate().skip(1).rev() {
        hits += usize::from(labels[row]);
        let (f1, below) = (2.0 * hits as f32 / (order.len() - place + all) as f32, scores[order[place - 1]]);
        if f1 > best_f1 && below < scores[row] {
            (best_f1, threshold) = (f1, (below + scores[row]) / 2.0);
        }
    }
    threshold
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fit::assert_near;

    const LABELS: [bool; 6] = [false, false, true, true, false, true];

    #[test]
    fn metrics_match_scikit_learn_with_ties() {
        let scores = [-1.0, 0.5, 0.5, 2.0, 1.0, -0.5];
        let found = [
            auc(&scores, &LABELS),
            average_precision(&scores, &LABELS),
            f1(&scores, &LABELS),
            spearman(&scores, &[1.0, 3.0, 2.0, 7.0, 1.0, 4.0]),
        ];
        assert_near(&found, &[0.611, 0.700, 0.571, 0.353]);
        assert_eq!(best_threshold(&scores, &LABELS), -0.75);
    }
}
