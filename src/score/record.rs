//! A text's result under the field names of `docs/cli.md`, for JSON and for exports.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Answer, Doubt};
use crate::error::Result;
use crate::text::Lang;

/// A number with no more digits than it has: most come from 32 bits, and 72.3 must not read 72.30000305175781.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub enum Figure {
    Short(f32),
    Long(f64),
}

impl From<f64> for Figure {
    fn from(value: f64) -> Self {
        if f64::from(value as f32) == value && value.abs() < 1e6 {
            Self::Short(value as f32)
        } else {
            Self::Long(value)
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Short(value) => value.fmt(out),
            Self::Long(value) => value.fmt(out),
        }
    }
}

#[derive(Default, Serialize)]
pub struct Record<'a> {
    pub text: &'a str,
    pub lang: Option<Lang>,
    pub hee: Option<u8>,
    pub estimate: Option<Figure>,
    pub low: Option<Figure>,
    pub high: Option<Figure>,
    pub trivia: Option<f32>,
    pub rank: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "as_object")]
    pub probabilities: &'a [(String, f32)],
    /// Why `hee` is low.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<&'static str>,
    /// Why there is no score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl<'a> Record<'a> {
    pub fn new(text: &'a str, result: &'a Result<Answer>) -> Self {
        match result {
            Ok(Answer::Score(score)) => Self {
                text,
                lang: Some(score.lang),
                hee: score.hee,
                estimate: Some(score.estimate.into()),
                low: Some(score.low.into()),
                high: Some(score.high.into()),
                trivia: score.trivia,
                rank: Some(score.rank),
                note: score.doubt.map(note),
                ..Self::default()
            },
            Ok(Answer::Class(found)) => Self {
                text,
                lang: Some(found.lang),
                label: Some(found.label().0),
                probabilities: &found.probabilities,
                ..Self::default()
            },
            Err(reason) => Self { text, reason: Some(reason.to_string()), ..Self::default() },
        }
    }
}

fn as_object<S: Serializer>(pairs: &[(String, f32)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, probability)| (name, probability)))
}

/// Programs match on these values, so they are part of the format and never translated.
fn note(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::Plain => "it reads like a plain statement or chit-chat, not trivia",
        Doubt::Repeated => "it mostly repeats itself",
        Doubt::Noise => "it does not read like a sentence",
    }
}
