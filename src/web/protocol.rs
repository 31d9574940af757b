//! Typed requests and replies. A request names all of the user's data that it needs, so a worker can be terminated at
//! any time and a new one asked the same thing.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::parcel::Data;
use super::ranking::Ranking;
use crate::augment::oversample::{Job, Summary};
use crate::augment::{Mode, Prospect, Rules, Synonyms, Variant};
use crate::engine::{Delivery, Tally};
use crate::learn::compare::{Arm, Comparison, Share};
use crate::learn::{Account, Options};
use crate::score::Explanation;
use crate::show::similar::Matches;
use crate::table::export::Format;
use crate::table::{Columns, Reading, Skipped, TableChoice, Target};
use crate::{Answer, Lang, Pack, Result, Score};

/// The labels of what a worker sends: it has started; a `Progress`; a call's reply; an `Error` instead.
pub const READY: &str = "ready";
pub const PROGRESS: &str = "progress";
pub const REPLY: &str = "reply";
pub const REFUSAL: &str = "refusal";

/// The small worker that scores as the visitor types.
pub enum Infer {}
/// The worker that holds the file readers, the synonyms and the training code.
pub enum Jobs {}

/// A request that the worker `W` answers.
pub trait Call<W>: Serialize + DeserializeOwned {
    const NAME: &'static str;
    type Reply: Serialize + DeserializeOwned;
}

macro_rules! calls {
    ($($(#[$doc:meta])* $($worker:ident)|+: $call:ident { $($field:ident: $kind:ty),* } -> $reply:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, PartialEq, Serialize, Deserialize)]
        pub struct $call { $(pub $field: $kind),* }

        $(impl Call<$worker> for $call {
            const NAME: &'static str = stringify!($call);
            type Reply = $reply;
        })+
    )*};
}

/// The user's own models, by language.
pub type OwnModels = [Option<Data>; 2];

calls! {
    /// Gives back a copy that is quicker to open, if the pack is slow to and this is not that copy.
    Infer | Jobs: Supply { pack: Pack, data: Data, is_unpacked: bool } -> Option<Data>;
    /// Opens all that scoring the language takes.
    Infer: Prepare { lang: Lang } -> ();
    Infer: Rate { text: String, models: OwnModels } -> (Answer, Explanation);
    Infer: FindSimilar { text: String, list: Data } -> Matches;

    /// Best first.
    Jobs: Reword { rate: Rate, seed: u64 } -> Vec<(Variant, Score)>;
    /// An empty `word` draws one in `lang` by `seed`. `words` is the user's own pack.
    Jobs: Explore { word: String, lang: Lang, mode: Mode, seed: u64, words: Option<Data> } -> Cloud;
    /// What safe mode, and then raw mode, make of one text.
    Jobs: TryOut { text: String, rules: Rules, words: Option<Data> } -> [Trial; 2];
    /// These two check a file before it is put to use.
    Jobs: AdmitModel { model: Data } -> (Lang, Data);
    Jobs: AdmitWords { words: Data } -> Lang;
    Jobs: StarterSet {} -> Data;
    /// Turns the pinned download into CSV.
    Jobs: UnpackList { pinned: Data } -> Data;
    Jobs: Inspect { table: TableFile, target: Target } -> Inspection;
    Jobs: Learn { table: TableFile, options: Options } -> Lesson;
    Jobs: RateFile { table: TableFile, models: OwnModels, delivery: Option<Delivery> } -> (Option<Data>, Tally, Ranking);
    /// A few variants like those that [`Oversample`] would write, each after its source.
    Jobs: Preview { table: TableFile, job: Job, words: Option<Data> } -> Vec<(String, Variant)>;
    Jobs: Forecast { of: Preview } -> Summary;
    Jobs: Oversample { table: TableFile, job: Job, words: Option<Data>, format: Format } -> (Data, Summary);
    Jobs: Compare { question: Question, share: Share } -> Comparison;
    Jobs: LearnArm { question: Question, arm: Arm } -> Lesson;
}

impl From<Named> for TableFile {
    fn from(file: Named) -> Self {
        Self { file, choice: TableChoice::default(), task: None }
    }
}

/// A file of the visitor's, and where it came from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub name: String,
    pub data: Data,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TableFile {
    pub file: Named,
    pub choice: TableChoice,
    /// Whether the labels are scores or classes, if the visitor has said.
    pub task: Option<Target>,
}

#[derive(Serialize, Deserialize)]
pub struct Cloud {
    pub word: String,
    pub lang: Lang,
    /// `None` for a word that Hee does not know.
    pub neighbours: Option<Synonyms>,
}

#[derive(Serialize, Deserialize)]
pub struct Inspection {
    pub names: Vec<String>,
    pub first_rows: Vec<Vec<String>>,
    /// `None` until the visitor has settled a doubt about the header or the separator.
    pub reading: Option<Reading>,
    /// `None` until the columns can be told apart; the one of texts may be known before that.
    pub columns: Option<Columns>,
    pub text_column: Option<usize>,
    /// What the labels were read as; `None` if they could be scores or classes.
    pub task: Option<Target>,
    pub content: Result<Content>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Content {
    pub skipped: Vec<Skipped>,
    /// Each label and its rows, rarest first.
    pub classes: Vec<(String, usize)>,
}

#[derive(Serialize, Deserialize)]
pub struct Lesson {
    pub model: Data,
    pub account: Account,
}

/// Which remedy suits this class of this table?
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub table: TableFile,
    pub class: String,
    pub rules: Rules,
    pub words: Option<Data>,
}

#[derive(Serialize, Deserialize)]
pub struct Trial {
    pub prospects: Vec<Prospect>,
    pub variants: Vec<Variant>,
}
