//! The packs that Hee ships, and the kinds of section in them.

use serde::{Deserialize, Serialize};

use crate::lang::Lang;

/// A file that the engine may ask its source for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pack {
    /// The Japanese tokeniser's dictionary.
    Dictionary,
    Vectors(Lang),
    Model(Lang),
    Synonyms(Lang),
}

/// Calls `$each!` with the name of the pack's file, for what needs a literal.
macro_rules! with_pack_name {
    ($pack:expr, $each:ident) => {{
        use $crate::{Lang, Pack};
        match $pack {
            Pack::Dictionary => $each!("ja-dictionary.bin"),
            Pack::Vectors(Lang::Ja) => $each!("ja-vectors.bin"),
            Pack::Vectors(Lang::En) => $each!("en-vectors.bin"),
            Pack::Model(Lang::Ja) => $each!("ja-model.bin"),
            Pack::Model(Lang::En) => $each!("en-model.bin"),
            Pack::Synonyms(Lang::Ja) => $each!("ja-synonyms.bin"),
            Pack::Synonyms(Lang::En) => $each!("en-synonyms.bin"),
        }
    }};
}
pub(crate) use with_pack_name;

impl Pack {
    pub const ALL: [Self; 7] = [
        Self::Dictionary,
        Self::Vectors(Lang::Ja),
        Self::Vectors(Lang::En),
        Self::Model(Lang::Ja),
        Self::Model(Lang::En),
        Self::Synonyms(Lang::Ja),
        Self::Synonyms(Lang::En),
    ];

    /// Its name in `static/packs`.
    pub fn file_name(self) -> &'static str {
        with_pack_name!(self, concat)
    }

    /// What reading the language takes, and then `more`. The dictionary is first, as it takes longest to open.
    pub fn for_reading(lang: Lang, more: &[Self]) -> Vec<Self> {
        let mut packs = if lang == Lang::Ja { vec![Self::Dictionary] } else { Vec::new() };
        packs.push(Self::Vectors(lang));
        packs.extend(more);
        packs
    }
}

/// What a section of a pack or model holds. The numbers are stored in files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Kind {
    #[error("dictionary")]
    Dictionary = 1,
    #[error("vectors")]
    Vectors = 2,
    #[error("model")]
    Model = 3,
    #[error("neighbours")]
    Neighbours = 4,
    #[error("thesaurus")]
    Thesaurus = 5,
    #[error("classifier")]
    Classifier = 6,
    #[error("trie")]
    Trie = 7,
}
