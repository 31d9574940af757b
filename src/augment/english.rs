//! Safe English swaps. The neighbouring words rule readings out, and a synonym must fit every reading left.

use super::clues::Sentence;
use super::plan::Replacement;
use super::thesaurus::{Reading, Role, Synonym, Thesaurus};
use crate::text::english::is_number_word;
use crate::text::inflect::{article, match_case};
use crate::text::{Pos, Token};

/// What a neighbouring token says about the word beside it.
#[derive(Clone, Copy, PartialEq)]
enum Cue {
    Edge,
    Determiner,
    Subject,
    Object,
    /// "it" and "you", which can be subject or object.
    Pronoun,
    Modal,
    To,
    Be,
    Have,
    Preposition,
    /// The second half of a phrasal verb.
    Particle,
    Conjunction,
    Degree,
    Name,
    Word(Role),
}

#[rustfmt::skip]
fn cue(thesaurus: &Thesaurus, tokens: &[Token], at: usize) -> Cue {
    let base_at = |at: usize| tokens.get(at).map_or("", |token| &token.base);
    let Some(token) = tokens.get(at).filter(|token| token.pos != Pos::Symbol || matches!(token.surface, "$" | "£" | "€" | "\"" | "“"))
    else { return Cue::Edge };
    match token.base.as_ref() {
        "'s" if matches!(base_at(at.wrapping_sub(1)), "it" | "that" | "there" | "he" | "she" | "what") => Cue::Be,
        // In "rose nine percent" the number is no object.
        _ if matches!(base_at(at + 1), "percent" | "%") => Cue::Preposition,
        "a" | "an" | "the" | "my" | "your" | "his" | "her" | "its" | "our" | "their" | "this" | "these" | "those"
        | "some" | "any" | "no" | "every" | "each" | "another" | "many" | "several" | "few" | "'s" | "whose"
        | "much" | "all" | "both" => Cue::Determiner,
        "i" | "we" | "he" | "she" | "they" | "who" => Cue::Subject,
        "me" | "us" | "him" | "them" | "something" | "anything" | "everything" | "nothing" => Cue::Object,
        "it" | "you" => Cue::Pronoun,
        "can" | "ca" | "cannot" | "could" | "will" | "wo" | "would" | "shall" | "should" | "may" | "might" | "must"
        | "do" | "does" | "did" | "please" => Cue::Modal,
        "to" => Cue::To,
        "am" | "is" | "are" | "was" | "were" | "be" | "been" | "being" | "get" | "gets" | "got" => Cue::Be,
        "have" | "has" | "had" | "having" => Cue::Have,
        "of" | "in" | "on" | "at" | "for" | "from" | "by" | "with" | "without" | "about" | "into" | "during"
        | "after" | "before" | "under" | "between" | "through" | "against" | "across" | "within" => Cue::Preposition,
        "up" | "out" | "off" | "down" | "away" | "back" | "over" | "around" | "along" => Cue::Particle,
        "and" | "or" | "but" | "that" | "which" | "if" | "when" | "while" | "because" | "as" | "than" | "whether"
        | "what" | "where" | "why" | "since" | "until" => Cue::Conjunction,
        "very" | "too" | "so" | "quite" | "extremely" | "how" => Cue::Degree,
        "not" | "never" | "also" | "just" | "still" | "already" | "even" | "only" | "today" | "yesterday"
        | "tomorrow" | "last" | "next" | "now" | "again" => Cue::Word(Role::Adverb),
        word if matches!(token.pos, Pos::Number | Pos::Symbol) || is_number_word(word) => Cue::Determiner,
        _ if token.pos == Pos::Name && !is_shouted(token) => Cue::Name,
        word => Cue::Word(thesaurus.readings(word).first().map_or(Role::Noun, |reading| reading.role)),
    }
}

fn is_shouted(token: &Token) -> bool {
    token.surface.len() > 1 && token.pos != Pos::Symbol && !token.surface.contains(char::is_lowercase)
}

struct Context {
    before: Cue,
    /// The same, looking past adverbs: "has never failed".
    governor: Cue,
    after: Cue,
}

impl Context {
    fn starts_noun_phrase(&self) -> bool {
        use Cue::*;
        matches!(self.after, Determiner | Object | Pronoun | Name | Word(Role::Noun | Role::Plural | Role::Adjective))
    }

    fn allows(&self, role: Role) -> bool {
        use Role::*;
        let nominal = role.is_noun() || matches!(role, Adjective | Adverb);
        let modifies_next = matches!(self.after, Cue::Word(Noun | Plural | Adjective) | Cue::Name);
        let follows_well = match self.governor {
            Cue::Determiner if role == Adjective => {
                modifies_next || self.after == Cue::Conjunction || self.after == Cue::Edge
            }
            Cue::Determiner if role == Adverb => matches!(self.after, Cue::Word(_)),
            Cue::Determiner | Cue::Word(Adjective) => nominal || matches!(role, VerbIng | Participle),
            Cue::Subject => matches!(role, Verb | VerbS | Past | Adverb),
            Cue::Pronoun => !role.is_noun(),
            Cue::Modal => matches!(role, Verb | Adverb),
            Cue::To => nominal || matches!(role, Verb | VerbIng),
            Cue::Be => nominal || matches!(role, VerbIng | Participle),
            Cue::Have => nominal || role == Participle,
            Cue::Preposition => nominal || matches!(role, VerbIng | Participle),
            Cue::Degree => matches!(role, Adjective | Adverb | Participle),
            // Straight after its subject, with no "by" or the like to follow, this is no participle.
            Cue::Word(Noun | Plural) | Cue::Name if role == Participle => self.after == Cue::Preposition,
            Cue::Word(Noun | Plural) if role == Adjective => modifies_next || self.after == Cue::Preposition,
            _ => true,
        };
        let precedes_well = match self.after {
            Cue::Determiner | Cue::Object if self.governor != Cue::Determiner => role.is_verb() || role == Adverb,
            Cue::Be | Cue::Have | Cue::Modal => role.is_noun() || matches!(role, Adverb | VerbIng),
            _ => true,
        };
        follows_well && precedes_well && role != Fixed
    }

    /// Whether a word of this role is part of something larger: a compound, a phrasal verb, a participle before its noun.
    fn binds(&self, role: Role) -> bool {
        let is_noun = |cue: Cue| matches!(cue, Cue::Word(Role::Noun | Role::Plural) | Cue::Name);
        match role {
            Role::Noun => is_noun(self.after) || matches!(self.before, Cue::Word(Role::Noun) | Cue::Name),
            Role::Plural => matches!(self.before, Cue::Word(Role::Noun) | Cue::Name),
            Role::VerbIng | Role::Participle
                if matches!(self.governor, Cue::Determiner | Cue::Word(Role::Adjective)) =>
            {
                true
            }
            Role::Participle if self.governor == Cue::Preposition => true,
            _ => role.is_verb() && self.after == Cue::Particle,
        }
    }

    fn accepts(&self, reading: &Reading, synonym: &Synonym) -> bool {
        let passive = reading.role == Role::Participle && self.governor == Cue::Be;
        let fits_object = match synonym.with_object {
            Some(true) => passive || self.starts_noun_phrase(),
            Some(false) => !passive && !self.starts_noun_phrase(),
            None => true,
        };
        fits_object && !self.binds(reading.role)
    }
}

pub(super) fn replacements<'a>(thesaurus: &'a Thesaurus, sentence: &Sentence, at: usize) -> Vec<Replacement> {
    let Sentence { text, tokens, .. } = sentence;
    let token = &tokens[at];
    let next = tokens.get(at + 1);
    if !thesaurus.has_synonyms(&token.base) || is_name(text, token, next) {
        return Vec::new();
    }
    let mut earlier = (0..at).rev().map(|place| cue(thesaurus, tokens, place));
    let governor = earlier.find(|cue| *cue != Cue::Word(Role::Adverb)).unwrap_or(Cue::Edge);
    let context =
        Context { before: cue(thesaurus, tokens, at.wrapping_sub(1)), governor, after: cue(thesaurus, tokens, at + 1) };
    // Each reading that the context leaves, with the synonyms that fit it here.
    let usable = |reading: &'a Reading| {
        let fits = |synonym: &&Synonym| context.accepts(reading, synonym) && synonym.suits(sentence, at);
        reading.synonyms.iter().filter(fits).collect::<Vec<_>>()
    };
    let readings = thesaurus.readings(&token.base);
    let fixed: Vec<&Synonym> = readings.iter().filter(|reading| reading.role == Role::Fixed).flat_map(usable).collect();
    let likely: Vec<Vec<&Synonym>> =
        readings.iter().filter(|reading| context.allows(reading.role)).map(usable).collect();
    // A clue to the sense settles the part of speech too.
    let is_clued = |synonym: &&Synonym| !synonym.needs.is_empty();
    let is_settled = likely.iter().flatten().any(is_clued);
    let deciding = || likely.iter().filter(|synonyms| !is_settled || synonyms.iter().any(is_clued));
    let fits_all = |synonym: &&Synonym| deciding().all(|others| others.iter().any(|other| other.word == synonym.word));
    let synonyms = deciding().flatten().copied().filter(fits_all).chain(fixed);
    synonyms
        .map(|synonym| Replacement { is_clued: is_clued(&synonym), ..replacement(sentence, at, &synonym.word) })
        .collect()
}

/// The word in the place of the token at `at`, with its capitals, and with any article before it made to agree.
pub(super) fn replacement(Sentence { text, tokens, .. }: &Sentence, at: usize, word: &str) -> Replacement {
    let (token, to) = (&tokens[at], match_case(word, tokens[at].surface));
    let previous = tokens[..at].iter().rposition(|token| !matches!(token.surface, "(" | "\"" | "“" | "'" | "‘" | "*"));
    match previous.filter(|&previous| is_article(text, tokens, previous)).map(|previous| &tokens[previous]) {
        Some(old) if old.base != article(&word.to_lowercase()) => {
            let model = if is_shouted(token) { token.surface } else { old.surface };
            let new = match_case(article(&word.to_lowercase()), model);
            Replacement::new(word, old.start..token.end(), [&new, &text[old.end()..token.start], &to].concat())
        }
        _ => Replacement::new(word, token.span(), to),
    }
}

/// Not the letter of "Grade A" or "vitamin a".
fn is_article(text: &str, tokens: &[Token], at: usize) -> bool {
    let before = tokens[..at].last().filter(|before| before.pos != Pos::Symbol);
    let is_capital_inside = tokens[at].surface == "A" && text.contains(char::is_lowercase);
    let is_letter =
        |before: &Token| is_capital_inside || matches!(before.base.as_ref(), "grade" | "vitamin" | "hepatitis");
    matches!(tokens[at].base.as_ref(), "a" | "an") && !before.is_some_and(is_letter)
}

/// Capitals mark a name or an acronym, except where the whole text is in capitals or a sentence starts.
pub(super) fn is_name(text: &str, token: &Token, next: Option<&Token>) -> bool {
    let has_inner_capital = token.surface.chars().skip(1).any(char::is_uppercase);
    let leads_name = token.surface.starts_with(char::is_uppercase) && next.is_some_and(|next| next.pos == Pos::Name);
    (token.pos == Pos::Name || has_inner_capital || leads_name) && text.contains(char::is_lowercase)
}
