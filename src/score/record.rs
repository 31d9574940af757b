//! A text's result under the field names of `docs/cli.md`, for JSON and for exports.

use serde::Serialize;

use super::{Doubt, Score};
use crate::error::Result;
use crate::text::Lang;

#[derive(Default, Serialize)]
pub struct Record<'a> {
    pub text: &'a str,
    pub lang: Option<Lang>,
    pub hee: Option<u8>,
    pub estimate: Option<f32>,
    pub low: Option<f32>,
    pub high: Option<f32>,
    pub trivia: Option<f32>,
    pub rank: Option<u8>,
    /// Why `hee` is low.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<&'static str>,
    /// Why there is no score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl<'a> Record<'a> {
    pub fn new(text: &'a str, result: &Result<Score>) -> Self {
        match result {
            Ok(score) => Self {
                text,
                lang: Some(score.lang),
                hee: score.hee,
                estimate: Some(score.estimate),
                low: Some(score.low),
                high: Some(score.high),
                trivia: score.trivia,
                rank: Some(score.rank),
                note: score.doubt.map(note),
                reason: None,
            },
            Err(reason) => Self { text, reason: Some(reason.to_string()), ..Self::default() },
        }
    }
}

/// Programs match on these values, so they are part of the format and never translated.
fn note(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::Plain => "it reads like a plain statement or chit-chat, not trivia",
        Doubt::Repeated => "it mostly repeats itself",
        Doubt::Noise => "it does not read like a sentence",
    }
}
