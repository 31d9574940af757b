//! Cuts IPADIC down to its most frequent entries.

use std::collections::{HashMap, HashSet};

use hee::text::japanese::{CONNECTION_STEP, COST_STEP, DictionaryColumns, UnknownWords};
use hee::text::{Pos, WordList};

use lindera_dictionary::builder::character_definition::CharacterDefinitionBuilderOptions;

use crate::sources::{Fallible, Sources};

const ENTRIES: usize = 88_000;

pub struct Entry {
    pub surface: String,
    pub context: u16,
    pub cost: i16,
    pub pos: Pos,
    pub conjugation: String,
    pub base: String,
    frequency: f64,
}

pub fn entries(sources: &Sources) -> Fallible<Vec<Entry>> {
    let entry = |row: Vec<String>| -> Fallible<Entry> {
        if row[1] != row[2] {
            return Err(format!("{} has different left and right contexts", row[0]).into());
        }
        Ok(Entry {
            surface: row[0].clone(),
            context: row[1].parse()?,
            cost: row[3].parse()?,
            pos: pos(&row[4], &row[5]),
            conjugation: row[8].clone(),
            base: row[10].clone(),
            frequency: row[11].parse()?,
        })
    };
    sources.table("ipadic.tsv")?.into_iter().map(entry).collect()
}

fn pos(major: &str, minor: &str) -> Pos {
    match (major, minor) {
        ("名詞", "一般" | "副詞可能") => Pos::Noun,
        ("名詞", "サ変接続") => Pos::SuruNoun,
        ("名詞", "形容動詞語幹") => Pos::NaStem,
        ("名詞", "固有名詞") => Pos::Name,
        ("名詞", "数") => Pos::Number,
        ("名詞", "代名詞") => Pos::Pronoun,
        ("名詞", "非自立") => Pos::DependentNoun,
        ("名詞", "接尾") => Pos::Suffix,
        ("接頭詞", _) => Pos::Prefix,
        ("動詞", "自立") => Pos::Verb,
        ("形容詞", "自立") => Pos::Adjective,
        ("動詞" | "形容詞", _) => Pos::Helper,
        ("副詞", _) => Pos::Adverb,
        ("助動詞", _) => Pos::Auxiliary,
        ("助詞", _) => Pos::Particle,
        ("記号", _) => Pos::Symbol,
        _ => Pos::Other,
    }
}

/// The side of the matrix, and its costs.
pub fn connections(sources: &Sources) -> Fallible<(usize, Vec<i16>)> {
    let matrix = sources.text("matrix.def")?;
    let side: usize = matrix.split_whitespace().next().ok_or("matrix.def is empty")?.parse()?;
    let mut costs = vec![0; side * side];
    for line in matrix.lines().skip(1) {
        let numbers: Vec<i16> = line.split(' ').map(str::parse).collect::<Result<_, _>>()?;
        costs[numbers[0] as usize + numbers[1] as usize * side] = numbers[2];
    }
    Ok((side, costs))
}

pub fn unknown_words(sources: &Sources) -> Fallible<UnknownWords> {
    let parsed = CharacterDefinitionBuilderOptions::default().builder().build_from_str(&sources.text("char.def")?)?;
    let kinds = parsed.category_names.iter().zip(&parsed.category_definitions);
    let kinds_at = |point: u32| (point, parsed.mapping.eval(point).iter().map(|kind| kind.0 as u8).collect::<Vec<_>>());
    let mut ranges: Vec<_> = (0..=0x1_0000).map(kinds_at).collect();
    ranges.dedup_by(|later, earlier| later.1 == earlier.1);
    Ok(UnknownWords {
        kinds: kinds.map(|(name, kind)| (name.clone(), kind.invoke, kind.group, kind.length)).collect(),
        ranges,
        unk_def: sources.text("unk.def")?,
    })
}

fn quantize(cost: i16, step: i16) -> i8 {
    (f64::from(cost) / f64::from(step)).round() as i8
}

/// Each row minus the one above. Contexts that no entry uses repeat the row above, which costs nothing.
fn differences(connections: Vec<u8>, side: usize, used: &HashSet<usize>) -> Vec<u8> {
    let mut above = vec![0_u8; side];
    let difference = |(at, cost): (usize, u8)| {
        let is_used = used.contains(&(at / side)) && used.contains(&(at % side));
        if is_used { cost.wrapping_sub(std::mem::replace(&mut above[at % side], cost)) } else { 0 }
    };
    connections.into_iter().enumerate().map(difference).collect()
}

/// The columns, and the base forms that they can give.
pub fn compact(sources: &Sources) -> Fallible<(DictionaryColumns, HashSet<String>)> {
    let mut entries = entries(sources)?;
    let (side, connections) = connections(sources)?;
    let connections = connections.into_iter().map(|cost| quantize(cost, CONNECTION_STEP) as u8).collect();
    let mut pos_of_context = vec![Pos::Other; side];
    entries.iter().for_each(|entry| pos_of_context[usize::from(entry.context)] = entry.pos);

    // Grammar words all stay: the frequency list leaves punctuation out.
    let priority = |entry: &Entry| if entry.pos.is_content() { entry.frequency } else { 1.0 };
    entries.sort_by(|a, b| priority(b).total_cmp(&priority(a)).then(a.cost.cmp(&b.cost)));
    // Of homographs in one context, only the cheapest can ever win.
    let mut seen = HashSet::new();
    entries.retain(|entry| seen.insert((entry.surface.clone(), entry.context)));
    entries.truncate(ENTRIES);
    entries.sort_by(|a, b| (&a.surface, a.context).cmp(&(&b.surface, b.context)));

    let mut base_rules: Vec<(u8, String)> = Vec::new();
    let mut rule_numbers: HashMap<(u8, String), u16> = HashMap::new();
    let base_rule = |entry: &Entry| {
        let shared = entry.surface.chars().zip(entry.base.chars()).take_while(|(a, b)| a == b);
        let shared: usize = shared.map(|(c, _)| c.len_utf8()).sum();
        let rule = ((entry.surface.len() - shared) as u8, entry.base[shared..].to_owned());
        *rule_numbers.entry(rule.clone()).or_insert_with(|| {
            base_rules.push(rule);
            base_rules.len() as u16 - 1
        })
    };
    let unknown_words = unknown_words(sources)?;
    let of_unknown_words = unknown_words.unk_def.lines().filter_map(|line| line.split(',').nth(1)?.parse().ok());
    let used = entries.iter().map(|entry| entry.context.into()).chain(of_unknown_words).chain([0]).collect();
    let columns = DictionaryColumns {
        surfaces: WordList::new(entries.iter().map(|entry| entry.surface.as_str())),
        contexts: entries.iter().map(|entry| entry.context).collect(),
        costs: entries.iter().map(|entry| quantize(entry.cost, COST_STEP)).collect(),
        bases: entries.iter().map(base_rule).collect(),
        base_rules,
        pos_of_context,
        connections: differences(connections, side, &used),
        unknown_words,
    };
    Ok((columns, entries.into_iter().map(|entry| entry.base).collect()))
}
