//! The tab's one reducer: the text in the box, and what has been put to the panel.

use std::rc::Rc;

use yew::prelude::*;

use super::Rated;
use crate::link::{DamagedLink, Link};
use crate::web::ui::platform::place::Place;

/// How many texts the visit's history keeps.
const REMEMBERED: usize = 8;
pub const MOST_PRESSES: u8 = 20;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Challenge {
    #[default]
    None,
    /// A friend's fact waits for the visitor's own presses.
    Open,
    Answered,
    /// The visitor is looking for a fact that scores more than this.
    ToBeat(u8),
}

#[derive(Clone, Default, PartialEq)]
pub struct Draft {
    pub text: String,
    /// Counts the times that any text was put to the panel.
    submissions: u32,
    is_submitted: bool,
    /// A new text's score is kept back until it is submitted. Edits to it then follow live.
    pub is_revealed: bool,
    /// How often the visitor pressed their own button for this text.
    pub presses: u8,
    pub challenge: Challenge,
    /// A shared text is scored by the shipped model, as it was for everyone else.
    pub is_from_link: bool,
    pub link_is_damaged: bool,
    /// Newest first, in memory only.
    pub history: Vec<Rc<Rated>>,
}

pub enum Change {
    Edit(String),
    Submit(String),
    Follow(Result<Link, DamagedLink>),
    Press,
    /// Clears the box for a fact that might beat this score.
    TakeOn(u8),
    Remember(Rc<Rated>),
}

impl Draft {
    pub fn resumed(Place { text, is_revealed, .. }: Place) -> Self {
        Self { text, is_revealed, ..Self::default() }
    }

    /// Changes whenever the text is put to the panel; `None` while it is being edited.
    pub fn submission(&self) -> Option<u32> {
        self.is_submitted.then_some(self.submissions)
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Edit(text) if text == self.text => {}
            Change::Edit(text) => self.write(text, false),
            Change::Submit(text) => self.write(text, true),
            Change::Follow(Ok(Link { text, is_challenge })) => {
                self.write(text, !is_challenge);
                self.challenge = if is_challenge { Challenge::Open } else { Challenge::None };
                (self.is_from_link, self.is_revealed, self.presses) = (true, !is_challenge, 0);
            }
            Change::Follow(Err(DamagedLink)) => {
                self.write(String::new(), false);
                self.link_is_damaged = true;
            }
            Change::Press => self.presses = (self.presses + 1).min(MOST_PRESSES),
            Change::TakeOn(score) => {
                self.write(String::new(), false);
                self.challenge = Challenge::ToBeat(score);
            }
            Change::Remember(rated) => {
                self.history.retain(|other| other.call.text != rated.call.text);
                self.history.insert(0, rated);
                self.history.truncate(REMEMBERED);
            }
        }
    }

    fn write(&mut self, text: String, is_submitted: bool) {
        let is_same = text == self.text;
        self.challenge = match self.challenge {
            Challenge::Open | Challenge::Answered if is_same => Challenge::Answered,
            Challenge::Open | Challenge::Answered => Challenge::None,
            other => other,
        };
        self.is_revealed = is_submitted || self.is_revealed && is_edit_of(&text, &self.text);
        self.is_from_link &= is_same;
        self.presses *= u8::from(is_same);
        self.link_is_damaged = false;
        self.text = text;
        self.is_submitted = is_submitted;
        self.submissions += u32::from(is_submitted);
    }
}

/// Whether a third of the old text is still there, at the start and the end. Otherwise it was typed over.
fn is_edit_of(new: &str, old: &str) -> bool {
    let start = new.chars().zip(old.chars()).take_while(|(a, b)| a == b).count();
    let end = new.chars().rev().zip(old.chars().rev()).take_while(|(a, b)| a == b).count();
    !new.trim().is_empty() && (start + end) * 3 >= old.chars().count()
}

impl Reducible for Draft {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut draft = Rc::unwrap_or_clone(self);
        draft.apply(change);
        draft.into()
    }
}
