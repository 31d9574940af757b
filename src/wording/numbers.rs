//! Scores of any size, written so that their differences show.

use crate::Score;
use crate::learn::Report;
use crate::table::Scale;

/// With enough decimals to tell hundredths of `spread` apart.
pub fn number(value: f64, spread: f64) -> String {
    let (mut decimals, mut step) = (0, 1.0);
    while step > spread.abs() / 30.0 && spread != 0.0 && decimals < 20 {
        (decimals, step) = (decimals + 1, step / 10.0);
    }
    format!("{value:.decimals$}")
}

/// The estimate, and the two ends of its interval.
pub fn forecast(score: &Score) -> [String; 3] {
    let spread = if score.hee.is_some() { 100.0 } else { (score.high - score.low).max(score.estimate.abs() * 1e-12) };
    [score.estimate, score.low, score.high].map(|value| number(value, spread))
}

/// The root of a mean squared error, in the scores' own terms.
pub fn error(mse: f32, report: &Report, is_hee: bool) -> String {
    let root = f64::from(mse.max(0.0).sqrt());
    match report.scale {
        _ if is_hee => say!("{:.2} hee", "{:.2} へぇ", root * 100.0),
        Scale::Log => say!("a factor of {:.2}", "{:.2} 倍", root.exp()),
        _ => number(root, f64::from(report.baseline_mse.sqrt()) / 10.0),
    }
}
