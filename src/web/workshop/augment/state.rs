//! The tab's one reducer.

use std::rc::Rc;

use yew::prelude::*;

use crate::Lang;
use crate::augment::oversample::{Amount, Fill, Job};
use crate::augment::{Mode, Rules};
use crate::settings::{Keep, Ratio};
use crate::web::parcel::Data;
use crate::web::protocol::Named;

pub type State = UseReducerHandle<Augmenting>;

#[derive(Clone, PartialEq)]
pub struct Augmenting {
    /// The visitor's own pack, and its language.
    pub own_words: Option<(Named, Lang)>,
    /// `None`, or a label that the table lacks, means the rarest class.
    class: Option<String>,
    pub amount: Amount,
    pub fill: Fill,
    pub rules: Rules,
}

pub enum Change {
    OwnWords(Option<(Named, Lang)>),
    Class(String),
    Amount(Amount),
    Fill(Fill),
    Mode(Mode),
    Keep(Keep),
    Seed(u64),
    /// One phrase a line.
    Protect(String),
    /// Rejects a pair, or allows a rejected one again.
    Toggle((String, String)),
    /// Adds a swap of the visitor's own, or takes it away again.
    ToggleOwn((String, String)),
}

impl Default for Augmenting {
    fn default() -> Self {
        Self {
            own_words: None,
            class: None,
            amount: Amount::Ratio(Ratio::default()),
            fill: Fill::Nothing,
            rules: Rules::default(),
        }
    }
}

impl Reducible for Augmenting {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut state = Rc::unwrap_or_clone(self);
        match change {
            Change::OwnWords(words) => state.own_words = words,
            Change::Class(class) => state.class = Some(class),
            Change::Amount(amount) => state.amount = amount,
            Change::Fill(fill) => state.fill = fill,
            Change::Mode(mode) => state.rules.mode = mode,
            Change::Keep(keep) => state.rules.keep = keep,
            Change::Seed(seed) => state.rules.seed = seed,
            Change::Protect(phrases) => state.rules.protected = phrases.split('\n').map(str::to_owned).collect(),
            Change::Toggle(pair) => toggle(&mut state.rules.rejected, pair),
            Change::ToggleOwn(pair) => toggle(&mut state.rules.added, pair),
        }
        state.into()
    }
}

fn toggle(pairs: &mut Vec<(String, String)>, pair: (String, String)) {
    match pairs.iter().position(|other| *other == pair) {
        Some(at) => drop(pairs.remove(at)),
        None => pairs.push(pair),
    }
}

impl Augmenting {
    pub fn words(&self) -> Option<Data> {
        self.own_words.as_ref().map(|(pack, _)| pack.data.clone())
    }

    /// `classes` are rarest first.
    pub fn job(&self, classes: &[(String, usize)]) -> Option<Job> {
        let (class, _) = classes.iter().find(|(label, _)| Some(label) == self.class.as_ref()).or(classes.first())?;
        Some(Job {
            class: Some(class.clone()),
            amount: self.amount,
            fill: self.fill,
            rules: self.rules.clone(),
            weigh_class: None,
        })
    }
}

/// For the parts of the tab.
#[derive(Properties, PartialEq)]
pub struct Props {
    pub state: State,
}
