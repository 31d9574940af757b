//! The expected numbers are scikit-learn's and SciPy's for the same inputs.

use hee::fit::boost::{Booster, Params, Watch};
use hee::fit::linear::{Design, Row};
use hee::fit::metrics::{auc, average_precision, f1, spearman};
use hee::fit::search;
use hee::score::{Document, Vocabulary};
use hee::text::Lang;

use crate::support::lexicon;

const X: [[f32; 2]; 6] = [[0.0, 1.0], [1.0, 3.0], [2.0, 2.0], [3.0, 7.0], [4.0, 1.0], [5.0, 4.0]];
const LABELS: [bool; 6] = [false, false, true, true, false, true];

#[track_caller]
fn assert_near(found: &[f32], expected: &[f32]) {
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.01),
        "{found:?}"
    );
}

#[test]
fn ridge_and_logistic_regression_match_scikit_learn() {
    let rows: Vec<Row> = X.iter().map(|dense| Row { dense, terms: &[] }).collect();
    let design = Design::new(&rows, |_| 1.0, |_| 1.0);
    let mut solution = design.zero();
    design.ridge(&[1.0, 2.0, 2.5, 6.0, 3.0, 6.5], 2.0, &mut solution);
    let (ridge, logistic) = (design.linear(&solution), design.logistic(&LABELS, &[1.0; 6], 1.0));
    assert_near(&[ridge.predict(rows[0]), ridge.predict(rows[3])], &[1.107, 5.626]);
    assert_near(&[logistic.predict(rows[0]), logistic.predict(rows[3])], &[-1.409, 1.611]);
}

#[test]
fn metrics_match_scikit_learn_with_ties() {
    let scores = [-1.0, 0.5, 0.5, 2.0, 1.0, -0.5];
    let found = [
        auc(&scores, &LABELS),
        average_precision(&scores, &LABELS),
        f1(&scores, &LABELS),
        spearman(&scores, &X.map(|row| row[1])),
    ];
    assert_near(&found, &[0.611, 0.700, 0.571, 0.353]);
}

#[test]
fn the_eleven_features_match_the_python_recipe() {
    let texts = [
        "ラッコは寝る時に海藻を体に巻く",
        "ラッコとカワウソはDNAが近いことがある",
        "寝ることがある魚もいる",
        "魚を食べるラッコもいる",
    ];
    let documents = texts.map(|text| Document::new(&lexicon(Lang::Ja).tokenize(text)));
    let vocabulary = Vocabulary::fit(&documents.each_ref());
    assert_near(
        &vocabulary.features(&documents[1]),
        &[0.614, 0.000, 0.614, 0.497, 0.000, 29.000, 10.000, 0.600, 0.200, 0.100, 0.000],
    );
}

#[test]
fn boosting_learns_a_step_and_stops_early_when_it_stops_helping() {
    let rows: Vec<[f32; 1]> = (0..200).map(|x| [x as f32]).collect();
    let booster = Booster::new(
        rows.iter().map(|row| &row[..]).collect(),
        rows.iter().map(|[x]| f32::from(*x >= 100.0)).collect(),
        vec![0],
        32,
    );
    let params = Params {
        rounds: 100,
        learning_rate: 0.1,
        max_depth: 2,
        max_leaves: 4,
        min_leaf_rows: 5,
        columns_per_tree: None,
        seed: 0,
    };
    let forest = booster.fit(params);
    assert_near(
        &[forest.predict(&[20.0]), forest.predict(&[180.0]), forest.start() + forest.contributions(&[180.0])[0]],
        &[0.0, 1.0, 1.0],
    );
    // 0.5 × 0.9⁷ is the nearest that the trees come to 0.25.
    let (stopped, _) = booster.fit_watching(params, &Watch { rows: vec![&[20.0]], targets: vec![0.25], patience: 30 });
    assert_eq!(stopped.tree_count(), 7);
}

#[test]
fn the_search_closes_in_on_an_optimum() {
    let loss =
        |trial: &search::Trial| (trial.max_depth.abs_diff(4) * 5 + trial.learning_rate_thousandths.abs_diff(37)) as f32;
    assert!(search::minimise(200, 0, |trials| trials.iter().map(loss).collect(), |_| ()).1 <= 1.0);
}
