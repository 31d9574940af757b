//! Japanese verb stems.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VerbClass {
    Godan,
    /// 行く and its compounds, whose past is 行った.
    Iku,
    Ichidan,
    Suru,
}

/// A stem, named for what follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stem {
    Dictionary,
    Nai,
    Zu,
    /// Before れる; an ichidan stem includes the ら.
    Passive,
    /// Before せる; an ichidan stem includes the さ.
    Causative,
    Masu,
    /// Before た or て.
    Ta,
    Ba,
    /// Before う.
    Volitional,
}

/// `None` if `verb` does not end as its class requires.
pub fn stem(verb: &str, class: VerbClass, stem: Stem) -> Option<String> {
    use Stem::*;
    let (root, ending) = match (class, stem) {
        (_, Dictionary) => (verb, ""),
        (VerbClass::Ichidan, Nai | Zu | Masu | Ta) => (verb.strip_suffix('る')?, ""),
        (VerbClass::Ichidan, Passive) => (verb.strip_suffix('る')?, "ら"),
        (VerbClass::Ichidan, Causative) => (verb.strip_suffix('る')?, "さ"),
        (VerbClass::Ichidan, Ba) => (verb.strip_suffix('る')?, "れ"),
        (VerbClass::Ichidan, Volitional) => (verb.strip_suffix('る')?, "よ"),
        (VerbClass::Suru, Nai | Masu | Ta) => (verb.strip_suffix("する")?, "し"),
        (VerbClass::Suru, Zu) => (verb.strip_suffix("する")?, "せ"),
        (VerbClass::Suru, Passive | Causative) => (verb.strip_suffix("する")?, "さ"),
        (VerbClass::Suru, Ba) => (verb.strip_suffix("する")?, "すれ"),
        (VerbClass::Suru, Volitional) => (verb.strip_suffix("する")?, "しよ"),
        (VerbClass::Iku, Ta) => (verb.strip_suffix('く')?, "っ"),
        (VerbClass::Godan | VerbClass::Iku, _) => return godan_stem(verb, stem),
    };
    Some([root, ending].concat())
}

fn godan_stem(verb: &str, stem: Stem) -> Option<String> {
    const ROWS: [&str; 9] = [
        "うわいっえお",
        "くかきいけこ",
        "ぐがぎいげご",
        "すさししせそ",
        "つたちってと",
        "ぬなにんねの",
        "ぶばびんべぼ",
        "むまみんめも",
        "るらりっれろ",
    ];
    let last = verb.chars().next_back()?;
    let column = match stem {
        Stem::Dictionary => 0,
        Stem::Nai | Stem::Zu | Stem::Passive | Stem::Causative => 1,
        Stem::Masu => 2,
        Stem::Ta => 3,
        Stem::Ba => 4,
        Stem::Volitional => 5,
    };
    let kana = ROWS.iter().find(|row| row.starts_with(last))?.chars().nth(column)?;
    Some(format!("{}{kana}", verb.strip_suffix(last)?))
}

/// Whether the verb takes だ and で in place of た and て.
pub fn voices_past(verb: &str, class: VerbClass) -> bool {
    class == VerbClass::Godan && verb.ends_with(['ぐ', 'ぬ', 'ぶ', 'む'])
}
