//! The Japanese thesaurus: the model-labelled pairs, then Sudachi's groups for rarer nouns.

use std::collections::{BTreeMap, HashMap};

use hee::augment::thesaurus::{Reading, Role, StoredThesaurus, Synonym};
use hee::text::Pos;
use hee::text::conjugate::VerbClass;
use hee::words::vector_file::VectorFile;

use crate::dictionary::{self, Entry};
use crate::sources::{Judge, Outcome, Sources, lexicon_list};

/// The pair list was labelled with about this many of the most frequent words in view.
const LABELLED_WORDS: usize = 6_000;
const LEAST_COSINE: f32 = 0.72;

pub fn thesaurus(sources: &Sources, vectors: &VectorFile) -> Outcome<StoredThesaurus> {
    let judge = Judge::new(hee::text::Lang::Ja, vectors, &lexicon_list("ja-opposites.tsv")?)?;
    let mut entries: HashMap<String, Vec<Entry>> = HashMap::new();
    for entry in dictionary::entries(sources)?.into_iter().filter(|entry| entry.surface == entry.base) {
        entries.entry(entry.base.clone()).or_default().push(entry);
    }
    let mut thesaurus = StoredThesaurus { phrases: lexicon_list("ja-phrases.txt")?.concat(), ..Default::default() };
    let add = |thesaurus: &mut StoredThesaurus, word: &str, role: Role, synonyms: Vec<&str>| {
        let synonym = |other: &str| {
            let class = if role == Role::Verb { Some(verb_class(other, &entries)?) } else { None };
            judge.permits(word, other).then(|| Synonym { word: other.to_owned(), with_object: None, class })
        };
        let reading = Reading { role, synonyms: synonyms.into_iter().filter_map(synonym).collect() };
        thesaurus.readings.entry(word.to_owned()).or_default().push(reading);
    };

    for row in lexicon_list("ja-pairs.tsv")? {
        let role = match row[0].as_str() {
            "noun" => Role::Noun,
            "suru" => Role::SuruNoun,
            "na" => Role::NaAdjective,
            "verb" => Role::Verb,
            "adj" => Role::Adjective,
            "adv" => Role::Adverb,
            other => return Err(format!("ja-pairs.tsv: unknown part of speech {other}").into()),
        };
        add(&mut thesaurus, &row[1], role, row.get(2).iter().flat_map(|list| list.split_whitespace()).collect());
    }

    let memberships = sources.table("ja.groups.tsv")?;
    let (mut groups, mut members) = (BTreeMap::<&str, Vec<&str>>::new(), HashMap::<&str, Vec<&str>>::new());
    for row in &memberships {
        groups.entry(&row[1]).or_default().push(&row[0]);
        members.entry(&row[0]).or_default().push(&row[1]);
    }
    let is_only = |word: &str, pos: Pos| entries.get(word).is_some_and(|all| all.iter().all(|entry| entry.pos == pos));
    for (word, own_groups) in groups {
        let [group] = own_groups[..] else { continue };
        if thesaurus.readings.contains_key(word) {
            continue;
        }
        for (pos, role) in [(Pos::Noun, Role::Noun), (Pos::SuruNoun, Role::Noun), (Pos::NaStem, Role::NaAdjective)] {
            let fits = |other: &&str| is_only(other, pos) && judge.confirms(word, other, LABELLED_WORDS, LEAST_COSINE);
            let synonyms: Vec<&str> = members[group].iter().copied().filter(|other| *other != word).filter(fits).collect();
            if is_only(word, pos) && !synonyms.is_empty() {
                add(&mut thesaurus, word, role, synonyms);
            }
        }
    }
    Ok(thesaurus)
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
