//! Safe Japanese swaps: the same part of speech, outside compounds, conjugated to fit what follows.

use super::clues::Sentence;
use super::plan::Replacement;
use super::thesaurus::{Role, Synonym, Thesaurus};
use crate::text::conjugate::{Stem, VerbClass, stem, voices_past};
use crate::text::{Pos, Token};

pub(super) fn replacements(thesaurus: &Thesaurus, sentence: &Sentence, at: usize) -> Vec<Replacement> {
    let tokens = &sentence.tokens;
    let token = &tokens[at];
    let previous = tokens[..at].last().filter(|previous| previous.end() == token.start);
    let next = tokens.get(at + 1).filter(|next| next.start == token.end());
    let role = role(token, previous, next);
    let readings = thesaurus.readings(&token.base).iter();
    let readings = readings
        .filter(|reading| Some(reading.role) == role || (reading.role == Role::Fixed && token.surface == token.base));
    let synonyms = readings.flat_map(|reading| reading.synonyms.iter().map(|synonym| (reading.role, synonym)));
    let replace = |(role, synonym): (Role, &Synonym)| match role {
        _ if !synonym.suits(sentence, at) => None,
        Role::Verb => verb(token, next, synonym),
        Role::Adjective => adjective(token, &synonym.word),
        _ => Some(Replacement::new(&synonym.word, token.span(), synonym.word.clone())),
    };
    synonyms.filter_map(|pair| Some(Replacement { is_clued: !pair.1.needs.is_empty(), ..replace(pair)? })).collect()
}

/// `None` where the word is part of a compound, a name or a set construction.
fn role(token: &Token, previous: Option<&Token>, next: Option<&Token>) -> Option<Role> {
    use Pos::*;
    let is_nominal = |token: Option<&Token>| {
        token.is_some_and(|token| matches!(token.pos, Noun | SuruNoun | NaStem | Name | Number | Prefix | Suffix))
    };
    let next_is = |bases: &[&str]| next.is_some_and(|next| bases.contains(&next.base.as_ref()));
    let before_suru = next_is(&["する", "できる", "出来る", "いたす", "致す"]);
    let follows_verb = previous.is_some_and(|p| matches!(p.pos, Verb | Helper) && p.surface != p.base);
    match token.pos {
        Adverb if before_suru || next_is(&["と", "に", "の", "だ", "です", "も"]) => None,
        Adverb => Some(Role::Adverb),
        // After a counter, as in 8%増加した.
        SuruNoun if before_suru && previous.is_some_and(|previous| previous.pos == Suffix) => Some(Role::SuruNoun),
        Verb if follows_verb || previous.is_some_and(|previous| previous.pos == Prefix) => None,
        Verb => Some(Role::Verb),
        _ if is_nominal(previous) || follows_verb => None,
        Adjective if next.is_some_and(|next| next.pos == Suffix) => None,
        Adjective => Some(Role::Adjective),
        _ if is_nominal(next) => None,
        SuruNoun if before_suru => Some(Role::SuruNoun),
        NaStem if next_is(&["だ", "です", "に", "で"]) => Some(Role::NaAdjective),
        Noun | SuruNoun | NaStem if next.is_none_or(|next| matches!(next.pos, Particle | Auxiliary | Symbol)) => {
            Some(Role::Noun)
        }
        _ => None,
    }
}

fn adjective(token: &Token, synonym: &str) -> Option<Replacement> {
    let ending = token.surface.strip_prefix(token.base.strip_suffix('い')?)?;
    let root = synonym.strip_suffix('い').filter(|_| ending == "い" || !synonym.ends_with("いい"))?;
    let is_plain = matches!(ending, "い" | "く" | "かっ" | "けれ");
    is_plain.then(|| Replacement::new(synonym, token.span(), [root, ending].concat()))
}

fn verb(token: &Token, next: Option<&Token>, synonym: &Synonym) -> Option<Replacement> {
    let class = synonym.class?;
    // After any other stem, れる is the casual potential (見れる) or a misread れば.
    let ends_in_a = token.surface.ends_with(['わ', 'か', 'が', 'さ', 'た', 'な', 'ば', 'ま', 'ら']);
    let form = match next.map(|next| (next.base.as_ref(), next.pos)) {
        _ if token.surface == token.base => Stem::Dictionary,
        Some(("た" | "だ" | "て" | "で" | "たり" | "だり" | "てる" | "でる", _)) => Stem::Ta,
        Some(("ない", Pos::Auxiliary)) => Stem::Nai,
        Some(("ぬ", Pos::Auxiliary)) => Stem::Zu,
        Some(("ます" | "たい" | "ながら" | "つつ" | "やすい" | "にくい" | "、", _)) => Stem::Masu,
        Some(("れる", _)) if ends_in_a => Stem::Passive,
        Some(("せる", _)) if ends_in_a => Stem::Causative,
        // られる may be potential, which only another ichidan verb says the same way.
        Some(("られる" | "させる", _)) if class == VerbClass::Ichidan => Stem::Nai,
        Some(("ば", _)) => Stem::Ba,
        Some(("う", Pos::Auxiliary)) => Stem::Volitional,
        _ => return None,
    };
    let mut replacement = Replacement::new(&synonym.word, token.span(), stem(&synonym.word, class, form)?);
    if form == Stem::Ta {
        let ending = next?.surface;
        let voiced = ending.starts_with(['だ', 'で']);
        // Only a stem in ん or い takes a voiced ending; otherwise this だ or で is the copula.
        if voiced && !token.surface.ends_with(['ん', 'い']) {
            return None;
        } else if voiced != voices_past(&synonym.word, class) {
            let (old, new) = [("た", "だ"), ("だ", "た"), ("て", "で"), ("で", "て")]
                .into_iter()
                .find(|(old, _)| ending.starts_with(old))?;
            replacement.to.push_str(&ending.replacen(old, new, 1));
            replacement.span.end += ending.len();
        }
    }
    Some(replacement)
}
