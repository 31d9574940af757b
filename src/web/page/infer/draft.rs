//! The tab's one reducer: the text in the box, and what has been put to the panel.

use std::rc::Rc;

use yew::prelude::*;

use super::Rated;
use crate::link::DamagedLink;

/// How many texts the visit's history keeps.
const REMEMBERED: usize = 8;

#[derive(Clone, Default, PartialEq)]
pub struct Draft {
    pub text: String,
    /// Counts the times that any text was put to the panel.
    submissions: u32,
    is_submitted: bool,
    /// A shared text is scored by the shipped model, as it was for everyone else.
    pub is_from_link: bool,
    pub link_is_damaged: bool,
    /// Newest first, in memory only.
    pub history: Vec<Rc<Rated>>,
}

pub enum Change {
    Edit(String),
    Submit(String),
    Follow(Result<String, DamagedLink>),
    /// A submitted text's score is in.
    Remember(Rc<Rated>),
}

impl Draft {
    /// Changes whenever the text is put to the panel; `None` while it is being edited.
    pub fn submission(&self) -> Option<u32> {
        self.is_submitted.then_some(self.submissions)
    }

    fn write(&mut self, text: String, is_submitted: bool) {
        self.is_from_link &= text == self.text;
        self.link_is_damaged = false;
        self.text = text;
        self.is_submitted = is_submitted;
        self.submissions += u32::from(is_submitted);
    }
}

impl Reducible for Draft {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut draft = Rc::unwrap_or_clone(self);
        match change {
            Change::Edit(text) => draft.write(text, false),
            Change::Submit(text) => draft.write(text, true),
            Change::Follow(Ok(text)) => {
                draft.write(text, true);
                draft.is_from_link = true;
            }
            Change::Follow(Err(DamagedLink)) => {
                draft.write(String::new(), false);
                draft.link_is_damaged = true;
            }
            Change::Remember(rated) => {
                draft.history.retain(|other| other.call.text != rated.call.text);
                draft.history.insert(0, rated);
                draft.history.truncate(REMEMBERED);
            }
        }
        draft.into()
    }
}
