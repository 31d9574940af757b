//! The Japanese thesaurus: the model-labelled pairs, then Sudachi's groups for rarer nouns.

use std::collections::{BTreeMap, HashMap};

use hee::augment::thesaurus::{Reading, Role, StoredThesaurus, Synonym};
use hee::text::Pos;
use hee::text::conjugate::VerbClass;
use hee::words::vector_file::VectorFile;

use crate::dictionary::{self, Entry};
use crate::sources::{Fallible, Judge, Sources, lexicon_list, synonyms};

/// The pair list was labelled with about this many of the most frequent words in view.
const LABELLED_WORDS: usize = 6_000;
const LEAST_COSINE: f32 = 0.72;

pub fn thesaurus(sources: &Sources, vectors: &VectorFile) -> Fallible<StoredThesaurus> {
    let judge = Judge::new(hee::text::Lang::Ja, vectors, &lexicon_list("ja-opposites.tsv")?)?;
    let mut entries: HashMap<String, Vec<Entry>> = HashMap::new();
    for entry in dictionary::entries(sources)?.into_iter().filter(|entry| entry.surface == entry.base) {
        entries.entry(entry.base.clone()).or_default().push(entry);
    }
    let mut pairs = lexicon_list("ja-pairs.tsv")?;
    pairs.extend(sudachi_pairs(&sources.table("ja.groups.tsv")?, &pairs, &entries, &judge));
    let mut readings: BTreeMap<String, Vec<Reading>> = BTreeMap::new();
    for row in &pairs {
        let role = match row[0].as_str() {
            "noun" => Role::Noun,
            "suru" => Role::SuruNoun,
            "na" => Role::NaAdjective,
            "verb" => Role::Verb,
            "adj" => Role::Adjective,
            "adv" => Role::Adverb,
            "word" => Role::Fixed,
            other => return Err(format!("ja-pairs.tsv: unknown part of speech {other}").into()),
        };
        let with_class = |synonym: Synonym| match role {
            Role::Verb => Some(Synonym { class: Some(verb_class(&synonym.word, &entries)?), ..synonym }),
            _ => Some(synonym),
        };
        let synonyms: Vec<_> =
            synonyms(row).filter(|synonym| judge.permits(&row[1], &synonym.word)).filter_map(with_class).collect();
        if !synonyms.is_empty() {
            readings.entry(row[1].clone()).or_default().push(Reading { role, synonyms });
        }
    }
    Ok(StoredThesaurus { readings: readings.into_iter().collect(), phrases: lexicon_list("ja-phrases.txt")?.concat() })
}

/// Rows like the pair list's, for unlabelled words that belong to one group and one part of speech.
fn sudachi_pairs(
    memberships: &[Vec<String>],
    labelled: &[Vec<String>],
    entries: &HashMap<String, Vec<Entry>>,
    judge: &Judge,
) -> Vec<Vec<String>> {
    let (mut groups, mut members) = (BTreeMap::<&str, Vec<&str>>::new(), HashMap::<&str, Vec<&str>>::new());
    for row in memberships {
        groups.entry(&row[1]).or_default().push(&row[0]);
        members.entry(&row[0]).or_default().push(&row[1]);
    }
    groups.retain(|word, own| own.len() == 1 && labelled.iter().all(|row| row[1] != *word));
    let is_only = |word: &str, pos: Pos| entries.get(word).is_some_and(|all| all.iter().all(|entry| entry.pos == pos));
    let pair = |(word, own): (&str, Vec<&str>)| {
        let kinds = [(Pos::Noun, "noun"), (Pos::SuruNoun, "noun"), (Pos::NaStem, "na")];
        let (pos, name) = kinds.into_iter().find(|(pos, _)| is_only(word, *pos))?;
        let fits = |other: &&str| is_only(other, pos) && judge.confirms(word, other, LABELLED_WORDS, LEAST_COSINE);
        let synonyms: Vec<&str> = members[own[0]].iter().copied().filter(fits).collect();
        Some(vec![name.to_owned(), word.to_owned(), synonyms.join(" ")])
    };
    groups.into_iter().filter_map(pair).collect()
}

/// `None` for a verb that is unknown, irregular, or spelled like one of another class.
fn verb_class(verb: &str, entries: &HashMap<String, Vec<Entry>>) -> Option<VerbClass> {
    if verb.strip_suffix("する").is_some_and(|noun| noun.chars().count() > 1) {
        return Some(VerbClass::Suru);
    }
    let class = |entry: &Entry| match entry.conjugation.as_str() {
        "一段" => Some(VerbClass::Ichidan),
        "五段・カ行促音便" | "五段・カ行促音便ユク" => Some(VerbClass::Iku),
        "五段・ラ行特殊" | "五段・ワ行ウ音便" => None,
        other => other.starts_with("五段").then_some(VerbClass::Godan),
    };
    let verbs = entries.get(verb)?.iter().filter(|entry| entry.pos == Pos::Verb);
    let classes: Vec<VerbClass> = verbs.filter_map(class).collect();
    // 問う and 請う keep their う before た.
    let is_regular = !verb.ends_with("問う") && !verb.ends_with("請う") && !verb.ends_with("乞う");
    classes.first().copied().filter(|first| is_regular && classes.iter().all(|class| class == first))
}
