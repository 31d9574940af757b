//! The English thesaurus: the model-labelled pairs, then WordNet for rarer words, all inflected ahead of time.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use hee::augment::thesaurus::{Reading, Role, StoredThesaurus, Synonym};
use hee::text::Lang;
use hee::text::english::tokenize;
use hee::text::inflect::spellings;
use hee::words::vector_file::VectorFile;

use crate::sources::{Fallible, Judge, Sources, lexicon_list, synonyms};

/// The pair list was labelled with about this many of the most frequent words in view.
const LABELLED_WORDS: usize = 7_000;
const LEAST_COSINE: f32 = 0.66;
/// Words this frequent get their readings stored even without synonyms, as cues for their neighbours.
const CUE_WORDS: usize = 20_000;
/// A reading with a smaller share of a word's uses is ignored.
const LEAST_SHARE: f32 = 0.08;

struct Inflector<'a> {
    irregular: HashMap<(String, String), Vec<String>>,
    ranks: &'a HashMap<&'a str, usize>,
}

impl Inflector<'_> {
    /// The forms of a lemma, in an order that depends only on `pos`. A form that the vocabulary lacks is `None`.
    fn forms(&self, pos: &str, lemma: &str) -> Vec<(Role, Option<String>)> {
        let listed = |pos: &str, at: usize| self.irregular.get(&(pos.to_owned(), lemma.to_owned()))?.get(at).cloned();
        let regular = |ending: &str| {
            let known =
                spellings(lemma, ending).into_iter().filter_map(|form| Some((*self.ranks.get(form.as_str())?, form)));
            known.min().map(|(_, form)| form)
        };
        let base = Some(lemma.to_owned());
        match pos {
            "noun" => vec![(Role::Noun, base), (Role::Plural, listed("noun", 0).or_else(|| regular("s")))],
            "mass" => vec![(Role::Noun, base)],
            "adj" => {
                vec![(Role::Adjective, base), (Role::Adjective, listed("adj", 0)), (Role::Adjective, listed("adj", 1))]
            }
            "adv" => vec![(Role::Adverb, base)],
            "word" => vec![(Role::Fixed, base)],
            _ if let Some((verb, rest)) = lemma.split_once(' ') => {
                let with_rest =
                    |(role, form): (Role, Option<String>)| (role, form.map(|form| format!("{form} {rest}")));
                self.forms(pos, verb).into_iter().map(with_rest).collect()
            }
            _ => vec![
                (Role::Verb, base),
                (Role::VerbS, regular("s")),
                (Role::VerbIng, regular("ing")),
                (Role::Past, listed("verb", 0).or_else(|| regular("ed"))),
                (Role::Participle, listed("verb", 1).or_else(|| regular("ed"))),
            ],
        }
    }
}

/// For each word form and role: how often WordNet's corpus uses its lemma so, and its synonyms.
type Draft = BTreeMap<String, BTreeMap<Role, (f32, Vec<Synonym>)>>;

pub fn thesaurus(sources: &Sources, vectors: &VectorFile) -> Fallible<StoredThesaurus> {
    let judge = Judge::new(Lang::En, vectors, &sources.table("en.opposites.tsv")?)?;
    let irregular =
        lexicon_list("en-irregular.tsv")?.into_iter().map(|row| ((row[0].clone(), row[1].clone()), row[2..].to_vec()));
    let inflector = Inflector { irregular: irregular.collect(), ranks: &judge.ranks };
    let lemmas = sources.table("en.lemmas.tsv")?;

    let mut draft = Draft::new();
    for row in lemmas.iter().filter(|row| judge.ranks.contains_key(row[1].as_str())) {
        for (role, form) in inflector.forms(&row[0], &row[1]) {
            let Some(form) = form else { continue };
            // A verb's uses are spread over five forms.
            let uses = (row[2].parse::<f32>()? + 0.5) / if role.is_verb() { 3.0 } else { 1.0 };
            draft.entry(form).or_default().entry(role).or_default().0 += uses;
        }
    }
    let mut pairs = lexicon_list("en-pairs.tsv")?;
    pairs.extend(wordnet_pairs(&lemmas, &pairs, &judge));
    let mut headwords: HashMap<&str, BTreeSet<String>> = HashMap::new();
    for row in &pairs {
        let (pos, lemma) = (row[0].as_str(), row[1].as_str());
        for synonym in synonyms(row).filter(|synonym| judge.permits(lemma, &synonym.word)) {
            for ((role, from), (_, to)) in
                inflector.forms(pos, lemma).into_iter().zip(inflector.forms(pos, &synonym.word))
            {
                let Some((from, word)) = from.zip(to).filter(|(from, to)| judge.permits(from, to)) else { continue };
                headwords.entry(lemma).or_default().insert(from.clone());
                draft.entry(from).or_default().entry(role).or_default().1.push(Synonym { word, ..synonym.clone() });
            }
        }
    }

    let compounds = lemmas.iter().filter(|row| row[1].contains('_')).map(|row| row[1].replace('_', " "));
    let phrases = lexicon_list("en-phrases.txt")?.concat().into_iter().chain(compounds);
    let phrases: BTreeSet<String> = phrases.flat_map(|phrase| inflected_phrases(&phrase, &headwords)).collect();
    let is_needed = |word: &str, readings: &[Reading]| {
        let is_cue = judge.ranks.get(word).is_some_and(|&rank| rank < CUE_WORDS);
        is_cue || readings.iter().any(|reading| !reading.synonyms.is_empty())
    };
    let readings = draft.into_iter().map(|(word, roles)| (word, likely_readings(roles)));
    let readings = readings.filter(|(word, readings)| is_needed(word, readings)).collect();
    Ok(StoredThesaurus { readings, phrases: phrases.into_iter().collect() })
}

fn likely_readings(roles: BTreeMap<Role, (f32, Vec<Synonym>)>) -> Vec<Reading> {
    let total: f32 = roles.values().map(|(uses, _)| uses).sum();
    let mut roles: Vec<_> = roles.into_iter().collect();
    roles.retain(|(_, (uses, synonyms))| *uses >= total * LEAST_SHARE || !synonyms.is_empty());
    roles.sort_by(|(_, (a, _)), (_, (b, _))| b.total_cmp(a));
    roles.into_iter().map(|(role, (_, synonyms))| Reading { role, synonyms }).collect()
}

/// Rows like the pair list's, for unlabelled words of one sense whose synonym means that first of all.
fn wordnet_pairs(lemmas: &[Vec<String>], labelled: &[Vec<String>], judge: &Judge) -> Vec<Vec<String>> {
    let labelled: BTreeSet<&str> = labelled.iter().map(|row| row[1].as_str()).collect();
    let mut by_first_sense: HashMap<(&str, &str), Vec<&str>> = HashMap::new();
    lemmas.iter().for_each(|row| by_first_sense.entry((&row[0], &row[4])).or_default().push(&row[1]));
    // Nouns are left out: WordNet does not say which are countable or names.
    let words = lemmas.iter().filter(|row| row[0] != "noun" && row[3] == "1" && !labelled.contains(row[1].as_str()));
    let pair = |row: &Vec<String>| {
        let agreed = |other: &&str| judge.confirms(&row[1], other, LABELLED_WORDS, LEAST_COSINE);
        let synonyms: Vec<&str> =
            by_first_sense[&(row[0].as_str(), row[4].as_str())].iter().copied().filter(agreed).collect();
        vec![row[0].clone(), row[1].clone(), synonyms.join(" ")]
    };
    words.map(pair).collect()
}

/// The phrase as token bases, once for each form of each headword in it. Without a headword it is not needed.
fn inflected_phrases(phrase: &str, headwords: &HashMap<&str, BTreeSet<String>>) -> Vec<String> {
    let words: Vec<String> = tokenize(phrase).into_iter().map(|token| token.base.into_owned()).collect();
    let is_form = |word: &String| word.strip_suffix('s').is_some_and(|singular| headwords.contains_key(singular));
    let mut phrases: Vec<String> = words.iter().any(is_form).then(|| words.join(" ")).into_iter().collect();
    for (at, word) in words.iter().enumerate().filter(|_| words.len() <= 4) {
        for form in headwords.get(word.as_str()).into_iter().flatten() {
            let mut inflected = words.clone();
            inflected[at].clone_from(form);
            phrases.push(inflected.join(" "));
            // "big deal" also covers "big deals".
            if (at, words.len()) == (0, 2) && form == word {
                phrases.push(inflected.join(" ") + "s");
            }
        }
    }
    phrases
}
