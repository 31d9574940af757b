//! The files that the page downloads and hands to a worker.

use serde::{Deserialize, Serialize};

use crate::pack;
use crate::text::Lang;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Asset {
    Dictionary,
    Vectors(Lang),
    Model(Lang),
    Synonyms(Lang),
    /// The show's list as CSV. Not every site has it.
    List,
}

/// What this build expects of a pack, so that one from another deployment is never mistaken for it.
pub struct Shipped {
    pub path: &'static str,
    pub size: usize,
    pub fingerprint: u32,
}

macro_rules! shipped {
    ($name:literal) => {
        const {
            let file = include_bytes!(concat!("../../static/packs/", $name, ".bin"));
            Shipped { path: concat!("packs/", $name, ".bin"), size: file.len(), fingerprint: pack::fingerprint(file) }
        }
    };
}

impl Asset {
    pub fn shipped(self) -> Option<Shipped> {
        Some(match self {
            Self::Dictionary => shipped!("ja-dictionary"),
            Self::Vectors(Lang::Ja) => shipped!("ja-vectors"),
            Self::Vectors(Lang::En) => shipped!("en-vectors"),
            Self::Model(Lang::Ja) => shipped!("ja-model"),
            Self::Model(Lang::En) => shipped!("en-model"),
            Self::Synonyms(Lang::Ja) => shipped!("ja-synonyms"),
            Self::Synonyms(Lang::En) => shipped!("en-synonyms"),
            Self::List => return None,
        })
    }

    /// What reading the language takes, and then `more`. The dictionary is first, as it takes longest to open.
    pub fn for_reading(lang: Lang, more: &[Self]) -> Vec<Self> {
        let dictionary = (lang == Lang::Ja).then_some(Self::Dictionary);
        dictionary.into_iter().chain([Self::Vectors(lang)]).chain(more.iter().copied()).collect()
    }
}
