//! Finds the swaps that a set of rules allows in a text, and why it leaves the other words alone.

use aho_corasick::AhoCorasick;
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::clues::Sentence;
use super::guards::{Guard, Guards};
use super::mapped::Mapped;
use super::plan::{Plan, Replacement, Slot};
use super::{Augmenter, Mode, Rules, english, japanese};
use crate::error::Result;
use crate::text::inflect::{forms, match_case};
use crate::text::{Lang, Pos, Token, check_length, fold};
use crate::words::{Vector, cosine};

/// A synonym may fit the rest of the sentence this much worse, in cosine, than the word that it replaces.
const CONTEXT_SLACK: f32 = 0.3;

/// Why a word has no swap.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kept {
    Guarded(Guard),
    Name,
    /// Each of its swaps was rejected.
    Rejected,
    /// It has synonyms, but the words around it do not vouch for them.
    UnsureSense,
    NoSynonym,
}

/// A word of a text, and what could take its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prospect {
    pub span: std::ops::Range<usize>,
    /// As [`Rules::rejected`] takes it, as are the candidates.
    pub word: String,
    pub candidates: std::result::Result<Vec<String>, Kept>,
}

/// Rules made ready for any number of texts.
pub struct Rewriter<'a> {
    augmenter: Augmenter<'a>,
    rules: &'a Rules,
    protected: Option<AhoCorasick>,
    /// For each rejected pair, every form of both its words.
    rejected: Vec<[HashSet<String>; 2]>,
    /// The user's own swaps, with the first word folded.
    added: Vec<(String, &'a str)>,
}

/// One text, read.
struct Scene<'a> {
    plain: &'a Mapped<'a>,
    sentence: Sentence<'a>,
    guards: Guards,
    /// The sum of its content words' vectors.
    topic: Vector,
}

impl<'a> Augmenter<'a> {
    pub fn under(self, rules: &'a Rules) -> Rewriter<'a> {
        let phrases = rules.protected.iter().map(|phrase| Mapped::for_matching(phrase.trim()).text.into_owned());
        let phrases: Vec<String> = phrases.filter(|phrase| !phrase.is_empty()).collect();
        // Building fails only past two billion states, far beyond the phrases that fit in memory.
        let protected = (!phrases.is_empty()).then(|| AhoCorasick::new(phrases).expect("the phrases fit an automaton"));
        let every_form = |word: &String| -> HashSet<String> {
            let keys = self.keys(word);
            let inflected =
                |key: &String| if self.lexicon.lang() == Lang::En { forms(key) } else { vec![format!("{key}する")] };
            keys.iter().flat_map(inflected).chain(keys.clone()).collect()
        };
        let rejected = rules.rejected.iter().map(|(from, to)| [from, to].map(every_form)).collect();
        let added =
            rules.added.iter().map(|(from, to)| (fold(from), to.trim())).filter(|(_, to)| !to.is_empty()).collect();
        Rewriter { augmenter: self, rules, protected, rejected, added }
    }
}

impl Rewriter<'_> {
    /// Finds every swap that the rules allow in `text`.
    ///
    /// # Errors
    /// If the text is too long.
    pub fn plan<'t>(&self, text: &'t str) -> Result<Plan<'t>> {
        check_length(text)?;
        let plain = Mapped::plain(text);
        let (scene, mut slots) = (self.read(&plain), Vec::new());
        for (at, token) in scene.sentence.tokens.iter().enumerate().filter(|(_, token)| token.pos != Pos::Symbol) {
            let Ok(mut options) = self.options(&scene, at) else { continue };
            for option in &mut options {
                option.span = plain.original(option.span.clone());
            }
            slots.push(Slot { word: token.base.to_string(), options });
        }
        Ok(Plan::new(text, slots))
    }

    /// # Errors
    /// If the text is too long.
    pub fn prospects(&self, text: &str) -> Result<Vec<Prospect>> {
        check_length(text)?;
        let plain = Mapped::plain(text);
        let (scene, mut prospects) = (self.read(&plain), Vec::new());
        for (at, token) in scene.sentence.tokens.iter().enumerate() {
            if token.pos != Pos::Symbol && plain.is_whole(&token.span()) {
                let candidates =
                    self.options(&scene, at).map(|options| options.into_iter().map(|option| option.word).collect());
                prospects.push(Prospect {
                    span: plain.original(token.span()),
                    word: token.base.to_string(),
                    candidates,
                });
            }
        }
        Ok(prospects)
    }

    fn read<'t>(&self, plain: &'t Mapped) -> Scene<'t> {
        let Augmenter { lexicon, thesaurus, .. } = self.augmenter;
        let sentence = Sentence::new(&plain.text, lexicon.tokenize(&plain.text));
        let guards = Guards::new(&sentence, self.rules.mode, self.protected.as_ref(), thesaurus);
        let content = sentence.tokens.iter().filter(|token| token.pos.is_content()).map(|token| token.base.as_ref());
        Scene { topic: lexicon.vectors.sum(content), plain, sentence, guards }
    }

    /// Never empty.
    fn options(&self, scene: &Scene, at: usize) -> std::result::Result<Vec<Replacement>, Kept> {
        let Scene { sentence, guards, plain, .. } = scene;
        let token = &sentence.tokens[at];
        if let Some(guard) = guards.on(&token.span()) {
            return Err(Kept::Guarded(guard));
        }
        let mut options = if self.rules.mode == Mode::Raw { self.raw(token) } else { self.safe(scene, at) };
        for &(_, to) in self.added.iter().filter(|(from, _)| *from == token.surface.to_lowercase()) {
            options.retain(|option| option.word != to);
            options.push(english::replacement(sentence, at, to));
        }
        options.retain(|Replacement { span, to, .. }| {
            guards.on(span).is_none() && plain.is_whole(span) && *to != sentence.text[span.clone()]
        });
        if options.is_empty() {
            let is_english = self.augmenter.lexicon.lang() == Lang::En;
            let is_name =
                if is_english { english::is_name(sentence.text, token, None) } else { token.pos == Pos::Name };
            let has_synonyms = self.rules.mode == Mode::Safe && self.augmenter.thesaurus.has_synonyms(&token.base);
            return Err(if is_name {
                Kept::Name
            } else if has_synonyms {
                Kept::UnsureSense
            } else {
                Kept::NoSynonym
            });
        }
        for [_, to] in self.rejected.iter().filter(|[from, _]| from.contains(token.base.as_ref())) {
            options.retain(|option| !to.contains(&option.word.to_lowercase()));
        }
        if options.is_empty() { Err(Kept::Rejected) } else { Ok(options) }
    }

    fn raw(&self, token: &Token) -> Vec<Replacement> {
        let neighbours = self.augmenter.neighbours;
        let key = if neighbours.of(token.surface).next().is_some() { token.surface } else { &token.base };
        let replace = |(word, _): (&str, f32)| Replacement::new(word, token.span(), match_case(word, token.surface));
        neighbours.of(key).map(replace).collect()
    }

    fn safe(&self, Scene { sentence, topic, .. }: &Scene, at: usize) -> Vec<Replacement> {
        let Augmenter { lexicon, thesaurus, .. } = self.augmenter;
        let (tokens, vectors) = (&sentence.tokens, &lexicon.vectors);
        let mut options = match lexicon.lang() {
            Lang::En => english::replacements(thesaurus, sentence, at),
            Lang::Ja => japanese::replacements(thesaurus, sentence, at),
        };
        options.sort_by(|a, b| (&a.word, !a.is_clued).cmp(&(&b.word, !b.is_clued)));
        options.dedup_by(|later, earlier| later.word == earlier.word);
        if options.is_empty() || !tokens[at].pos.is_content() {
            return options;
        }
        // A word that the sentence already uses would make "big and large" into "large and large".
        options.retain(|option| tokens.iter().all(|token| token.base != option.word));
        // Where no clue vouches for the sense, the vectors must.
        if let Some(own) = vectors.get(&tokens[at].base) {
            let context: Vector = std::array::from_fn(|dimension| topic[dimension] - own.vector[dimension]);
            let floor = cosine(own.vector, &context) - CONTEXT_SLACK;
            let fits = |word: &str| vectors.get(word).is_none_or(|word| cosine(word.vector, &context) >= floor);
            options.retain(|option| option.is_clued || fits(&option.word));
        }
        options
    }
}
