//! Trains a judge from scored trivia and statements, and sets its scale by rows held out from that.

mod framing;
mod heads;
mod noise;
mod span;
pub(crate) mod statements;

pub use statements::Statement;

use crate::error::{Quantity, Result};
use crate::fit::linear::Point;
use crate::fit::metrics::{Quantiles, deviation, mean};
use crate::score::frame::{self, Unframer};
use crate::score::{FLOOR, Findings, Judge, Model, Passage, Patterns, Surprise};
use crate::table::labelled::Example;
use crate::text::{hash, normalize};
use crate::words::Lexicon;
use crate::{limits, work};
use heads::Rows;

/// Scored rows are the facts that matter most. The ratings' model gets them as decent trivia, at a lower weight.
const SCORED: Statement = Statement { is_fact: true, rating: Some(68.0), weight: 9.0 };
const SCORED_RATING_WEIGHT: f32 = 0.5;
/// A good fact of a few words has little else to tell it from chit-chat, so it counts for more.
const SHORT_TOKENS: usize = 7;
const SHORT_WEIGHT: f32 = 2.0;
const DULL_RATING: f32 = 30.0;
/// With fewer ratings than this, surprise is not learned.
const FEWEST_RATINGS: usize = 200;
/// One text of noise is made for this many sentences.
const SENTENCES_PER_NOISE: usize = 2;
const NOISE_WEIGHT_AS_NON_FACT: f32 = 0.2;
/// How many terms each model keeps: all of this is downloaded before the first score.
const FACT_TERMS: usize = 18_000;
const SENTENCE_TERMS: usize = 7_000;
/// Each of these folds of the rows is held out once. The others never are: that is enough rows to set a scale by.
const FOLDS: u32 = 5;
const HELD_OUT_FOLDS: [u32; 2] = [0, 1];
/// The sentence model's line is drawn so that this share of unseen sentences falls below it.
const SENTENCES_CALLED_NOISE: f32 = 0.001;
/// The penalty leaves the fact model less sure than it has reason to be, so its logit is multiplied by this. More
/// would spare a few more facts, but let everyday sentences that are mistaken for facts outscore dull ones.
const CONFIDENCE: f32 = 1.2;
/// And this is added: calling a fact chit-chat is the worse mistake.
const BENEFIT_OF_DOUBT: f32 = 0.75;
/// One deviation of the scored rows' appeal is this many logits on the scale.
const LOGITS_PER_DEVIATION: f32 = 0.9;
/// Of unseen facts rated as decent trivia or better, this share is to reach the score of a gem.
const GEM_SHARE: f32 = 0.04;
const GEM_SCORE: f32 = 90.0;
const DECENT_RATING: f32 = 50.0;

/// A text as the judge reads it.
struct Case<'a> {
    fact: Passage<'a>,
    dense: Vec<f32>,
    patterns: Patterns,
    estimate: f32,
    /// `None` for noise.
    statement: Option<Statement>,
    is_scored: bool,
    /// The same for equal texts.
    fold: u32,
}

/// `model` has learned the panel's estimate from the `scored` rows.
pub(crate) fn train(
    lexicon: &Lexicon,
    model: &Model,
    scored: &[Example<f32>],
    statements: &[Example<Statement>],
    seed: u64,
) -> Result<Judge> {
    Quantity::Rows.at_most(scored.len() + statements.len(), limits::LEARNING_ROWS)?;
    let mut texts: Vec<(&str, Option<Statement>)> =
        scored.iter().map(|row| (row.text.as_str(), Some(SCORED))).collect();
    texts.extend(statements.iter().map(|row| (row.text.as_str(), Some(row.label))));
    let (mut facts, mut chat) = (Vec::new(), Vec::new());
    for &(text, statement) in &texts {
        if statement.is_some_and(|it| it.is_fact) { facts.push(text) } else { chat.push(text) }
    }
    let unframer = framing::train(lexicon, &facts, &chat, seed);
    let sentences: Vec<&str> = texts.iter().map(|(text, _)| *text).collect();
    let noise = noise::make(lexicon, &sentences, sentences.len() / SENTENCES_PER_NOISE, seed);
    let noise: Vec<String> = noise.iter().filter_map(|text| normalize(text).ok()).collect();
    texts.extend(noise.iter().map(|text| (text.as_str(), None)));

    let unframed = work::map(&texts, |(text, _)| unframer.split(&Passage::new(lexicon, &frame::read_whole(text))).fact);
    let cases = work::map(&(0..texts.len()).collect::<Vec<_>>(), |&row| {
        let fact = frame::read_plainly(Passage::new(lexicon, &unframed[row]));
        let features = fact.features();
        Case {
            estimate: if model.is_hee { model.shown(model.regressor.predict(&fact, &features)) } else { 0.0 },
            patterns: Patterns::of(&fact),
            fold: hash(&fact.text) % FOLDS,
            fact,
            dense: features.dense,
            statement: texts[row].1,
            is_scored: row < scored.len(),
        }
    });
    let hold_out = |&fold: &u32| -> Vec<(&Case, Findings)> {
        let judge = fit(cases.iter().filter(|case| case.fold != fold), &unframer, seed);
        let held_out = cases.iter().filter(|case| case.fold == fold && case.statement.is_some());
        held_out.map(|case| (case, judge.examine(&case.fact, &case.dense, &case.patterns, case.estimate))).collect()
    };
    let (mut judge, held_out) =
        work::both(|| fit(cases.iter(), &unframer, seed), || work::map(&HELD_OUT_FOLDS, hold_out));
    let usual_score = model.shown(mean(&scored.iter().map(|row| row.label).collect::<Vec<_>>()));
    calibrate(&mut judge, &held_out.concat(), usual_score);
    Ok(judge)
}

fn fit<'a>(cases: impl Iterator<Item = &'a Case<'a>>, unframer: &Unframer, seed: u64) -> Judge {
    let (mut facts, mut sentences, mut ratings) = (Rows::new(), Rows::new(), Rows::new());
    let mut rated_statements = 0;
    for case in cases {
        let point = Point { dense: &case.dense, terms: &case.patterns.for_trivia };
        sentences.push(Point { terms: &case.patterns.for_sentence, ..point }, case.statement.is_some(), 1.0);
        let Some(Statement { is_fact, rating, weight }) = case.statement else {
            facts.push(point, false, NOISE_WEIGHT_AS_NON_FACT);
            continue;
        };
        let is_short_gem = is_fact && rating > Some(DULL_RATING) && case.fact.tokens.len() <= SHORT_TOKENS;
        facts.push(point, is_fact, if is_short_gem { weight * SHORT_WEIGHT } else { weight });
        if let Some(rating) = rating {
            ratings.push(point, rating, if case.is_scored { SCORED_RATING_WEIGHT } else { 1.0 });
            rated_statements += usize::from(!case.is_scored);
        }
    }
    let mut fact = facts.classifier(FACT_TERMS).times(CONFIDENCE);
    fact.intercept += BENEFIT_OF_DOUBT;
    let surprise = (rated_statements >= FEWEST_RATINGS).then(|| Surprise {
        rating: ratings.regressor(seed),
        middle: 0.0,
        width: 1.0,
        ceiling: 100.0,
    });
    Judge {
        unframer: unframer.clone(),
        fact,
        sentence: sentences.classifier(SENTENCE_TERMS),
        surprise,
        percentiles: Vec::new(),
    }
}

/// Draws the line of noise, and sets the scale so that unseen scored rows average what they really scored, and a
/// few good facts are gems.
fn calibrate(judge: &mut Judge, held_out: &[(&Case, Findings)], usual_score: f32) {
    // The line is only ever lowered: with few rows, none may happen to be near it.
    let line = Quantiles::new(held_out.iter().map(|(_, findings)| findings.sentence_logit))
        .at(SENTENCES_CALLED_NOISE)
        .min(0.0);
    judge.sentence.intercept -= line;
    let mut scored = Vec::new();
    for &(_, findings) in held_out.iter().filter(|(case, _)| case.is_scored) {
        scored.push(Findings { sentence_logit: findings.sentence_logit - line, ..findings });
    }
    let scores =
        |judge: &Judge, rows: &[Findings]| rows.iter().map(|&findings| judge.hee(findings)).collect::<Vec<f32>>();
    // Making up for the few rows mistaken for chit-chat would inflate every other score.
    let believed: Vec<Findings> = scored.iter().copied().filter(|findings| findings.doubt().is_none()).collect();
    let is_decent = |case: &Case| case.statement.is_some_and(|it| it.rating > Some(DECENT_RATING));
    let decent = held_out.iter().filter(|(case, _)| is_decent(case)).map(|(_, findings)| findings.appeal);
    let gem_appeal = Quantiles::new(decent).at(1.0 - GEM_SHARE);

    let appeals: Vec<f32> = scored.iter().map(|findings| findings.appeal).collect();
    let width = deviation(&appeals).max(1.0) / LOGITS_PER_DEVIATION;
    // Bisection: the higher the middle, the lower the scores.
    let (mut low, mut high) = (mean(&appeals) - 3.0 * width, mean(&appeals) + 3.0 * width);
    while high - low > 0.01
        && let Some(surprise) = &mut judge.surprise
    {
        let middle = (low + high) / 2.0;
        (surprise.middle, surprise.width) = (middle, width);
        surprise.ceiling = (FLOOR + (GEM_SCORE - FLOOR) / surprise.height(gem_appeal)).min(100.0);
        if mean(&scores(judge, &believed)) > usual_score { low = middle } else { high = middle }
    }
    judge.percentiles = Quantiles::new(scores(judge, &scored)).percentiles();
}
