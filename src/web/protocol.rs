//! Typed requests and replies. A request carries all of the user's data that it needs, so a worker can be
//! terminated at any time and a new one asked the same thing.

use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::assets::Asset;
use crate::augment::oversample::{Job, Summary};
use crate::augment::{Mode, Rules, Variant};
use crate::error::{Error, Result};
use crate::learn::compare::Comparison;
use crate::learn::{Options, Report};
use crate::score::batch::Tally;
use crate::score::similar::Matches;
use crate::score::{Explanation, Score};
use crate::table::export::Format;
use crate::table::{ColumnChoice, Columns, Skipped, Target};
use crate::text::Lang;
use crate::work::Progress;

pub type Bytes = Rc<ByteBuf>;

#[derive(Serialize, Deserialize)]
pub struct ToWorker {
    pub id: u32,
    /// A [`Call::NAME`].
    pub call: String,
    pub request: ByteBuf,
}

#[derive(Serialize, Deserialize)]
pub enum FromWorker {
    Ready,
    Progress(u32, Progress),
    Answer(u32, std::result::Result<ByteBuf, Refusal>),
}

#[derive(Serialize, Deserialize)]
pub enum Refusal {
    /// Supply these and ask again.
    Needs(Vec<Asset>),
    Failed(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub trait Call: Serialize + DeserializeOwned {
    const NAME: &'static str;
    type Reply: Serialize + DeserializeOwned;
}

macro_rules! calls {
    ($($(#[$doc:meta])* $call:ident { $($field:ident: $kind:ty),* } -> $reply:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, PartialEq, Serialize, Deserialize)]
        pub struct $call { $(pub $field: $kind),* }

        impl Call for $call {
            const NAME: &'static str = stringify!($call);
            type Reply = $reply;
        }
    )*};
}

calls! {
    /// Both workers take this; the next five go to `infer`.
    Supply { asset: Asset, bytes: Bytes } -> ();
    /// `models` are the user's own, by language.
    Rate { text: String, models: [Option<Bytes>; 2] } -> (Score, Explanation);
    FindSimilar { text: String } -> Matches;
    /// Best first.
    Reword { rate: Rate, seed: u64 } -> Vec<(Variant, Score)>;
    /// An empty `word` draws one in `lang` by `seed`. `words` is the user's own pack.
    Explore { word: String, lang: Lang, mode: Mode, seed: u64, words: Option<Bytes> } -> Cloud;
    /// Checks a model, or else a pack, before it is put to use.
    Admit { bytes: Bytes, is_model: bool } -> Lang;

    /// This and the rest go to `learn`.
    StarterSet {} -> Bytes;
    /// Turns the pinned download into CSV.
    UnpackList { bytes: Bytes } -> Bytes;
    Inspect { table: TableFile, target: Target } -> Inspection;
    Learn { table: TableFile, options: Options } -> Lesson;
    RateFile { table: TableFile, models: [Option<Bytes>; 2], format: Format } -> (Bytes, Tally);
    /// The first few variants that [`Oversample`] would write, each after its source.
    Preview { table: TableFile, job: Job, words: Option<Bytes> } -> (Vec<(String, Variant)>, Summary);
    Oversample { table: TableFile, job: Job, words: Option<Bytes>, format: Format } -> (Bytes, Summary);
    Compare { table: TableFile, class: String, rules: Rules, words: Option<Bytes> } -> Comparison;
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TableFile {
    pub name: String,
    pub bytes: Bytes,
    pub choice: ColumnChoice,
}

impl PartialEq for TableFile {
    /// By identity, since every render compares.
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.bytes, &other.bytes) && self.choice == other.choice
    }
}

#[derive(Serialize, Deserialize)]
pub struct Cloud {
    pub word: String,
    pub lang: Lang,
    pub neighbours: Vec<(String, Option<f32>)>,
}

#[derive(Serialize, Deserialize)]
pub struct Inspection {
    pub names: Vec<String>,
    pub first_rows: Vec<Vec<String>>,
    /// `None` until the columns can be told apart.
    pub columns: Option<Columns>,
    pub content: Result<Content>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Content {
    pub rows: usize,
    pub skipped: Vec<Skipped>,
    /// Each label and its rows, rarest first.
    pub classes: Vec<(String, usize)>,
}

#[derive(Serialize, Deserialize)]
pub struct Lesson {
    pub lang: Lang,
    pub is_hee: bool,
    pub model: Bytes,
    pub tuned_mse: Option<f32>,
    pub report: Option<Report>,
}
