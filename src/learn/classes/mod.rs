//! Learns a classifier, and measures it out of fold.

mod corpus;
mod fitting;
mod report;

pub(super) use corpus::Corpus;
pub(super) use fitting::Lesson;
pub use report::{ClassReport, Mistake};

use super::Options;
use crate::error::{Error, Result};
use crate::fit::folds::{self, FOLDS, Fold};
use crate::fit::metrics::best;
use crate::score::Classifier;
use crate::table::classes::Classed;
use crate::table::labelled::Example;
use crate::words::Lexicon;
use crate::work::{self, Meter, OnProgress};
use report::HeldOut;

/// Rows that Hee made from the user's, and whether classes are weighted.
pub(super) struct Extras<'a> {
    pub rows: &'a [Example<u16>],
    pub is_weighted: bool,
}

pub(super) fn learn(
    classed: &Classed,
    extras: Extras,
    options: Options,
    lexicon: &Lexicon,
    progress: OnProgress,
) -> Result<(Classifier, Option<ClassReport>)> {
    let (own, names) = (&classed.rows.examples, &classed.names);
    classed.rows.check_enough()?;
    if names.len() < 2 {
        return Err(Error::OneClass);
    } else if names.len() * 3 > own.len() * 2 {
        return Err(Error::NoSharedClass);
    }
    let examples: Vec<&Example<u16>> = own.iter().chain(extras.rows).collect();
    let mut corpus = Corpus::default();
    corpus.add(lexicon, own);
    corpus.add(lexicon, extras.rows);
    let (labels, origins): (Vec<_>, Vec<_>) = examples.iter().map(|row| (row.label, row.origin)).unzip();
    let (is_weighted, seed) = (extras.is_weighted, options.seed);
    let lesson =
        Lesson { corpus: &corpus, labels: &labels, origins: &origins, classes: names.len(), is_weighted, seed };
    let meter = Meter::new(1 + FOLDS * usize::from(options.evaluate), progress);
    let fit = |texts: &[usize]| lesson.classifier(texts, names, lexicon.id(), &meter);

    let sit = |fold: &Fold| -> Vec<HeldOut> {
        let (model, majority) = (fit(&fold.train), lesson.majority(&fold.train));
        work::map(&fold.test, |&row| {
            let probabilities = model.probabilities(&corpus.grams(row));
            let predicted = best(&probabilities);
            HeldOut { example: examples[row], predicted, probability: probabilities[predicted], majority }
        })
    };
    let folds =
        if options.evaluate { folds::split_evenly(&origins, |row| labels[row].into(), seed) } else { Vec::new() };
    // One fold at a time: each is spread over the cores itself, and may be large.
    let held_out: Vec<HeldOut> = folds.iter().flat_map(sit).collect();
    let classifier = fit(&(0..examples.len()).collect::<Vec<_>>());
    let report = options.evaluate.then(|| report::build(&held_out, &classifier, lexicon));
    Ok((classifier, report))
}
