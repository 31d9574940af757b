//! The Japanese tokeniser: lindera over a compact IPADIC.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use lindera::dictionary::{Dictionary, Lattice, LexType, Metadata, WordId};
use lindera::mode::Mode;
use lindera::segmenter::Segmenter;
use lindera_dictionary::dictionary::character_definition::{
    CategoryData, CategoryId, CharacterDefinition, LookupTable,
};
use lindera_dictionary::dictionary::connection_cost_matrix::ConnectionCostMatrix;
use lindera_dictionary::dictionary::prefix_dictionary::PrefixDictionary;
use lindera_dictionary::dictionary::unknown_dictionary::parse_unk;
use lindera_dictionary::viterbi::WordEntry;
use serde::{Deserialize, Serialize};

use super::token::lower_case;
use super::{Pos, Token, WordList};
use crate::error::{Error, Result};

/// IPADIC's costs are stored in 8 bits, in steps of these sizes.
pub const COST_STEP: i16 = 250;
pub const CONNECTION_STEP: i16 = 256;

/// The dictionary as columns, which compress to a fifth of lindera's own format. The [`Trie`] is built from them.
#[derive(Serialize, Deserialize)]
pub struct DictionaryColumns {
    /// One for each entry, sorted; homographs repeat.
    pub surfaces: WordList,
    pub contexts: Vec<u16>,
    pub costs: Vec<i8>,
    /// Indices into `base_rules`.
    pub bases: Vec<u16>,
    /// Bytes to drop from a surface, and what to append, to get its base form.
    pub base_rules: Vec<(u8, String)>,
    pub pos_of_context: Vec<Pos>,
    /// Signed costs, a row for each context on the right. Each row is stored as its difference from the one above.
    #[serde(with = "serde_bytes")]
    pub connections: Vec<u8>,
    pub unknown_words: UnknownWords,
}

/// IPADIC's rules for words that it lacks. `char.def` is stored parsed, as lindera's parser would add 140 kB to the page.
#[derive(Serialize, Deserialize)]
pub struct UnknownWords {
    /// Each kind of character's name, and its INVOKE, GROUP and LENGTH.
    pub kinds: Vec<(String, bool, bool, u32)>,
    /// The kinds of the characters from each code point on, sorted.
    pub ranges: Vec<(u32, Vec<u8>)>,
    pub unk_def: String,
}

impl UnknownWords {
    fn characters(&self) -> CharacterDefinition {
        let kinds_at = |point: u32, kinds: &mut Vec<CategoryId>| {
            let range = self.ranges.iter().rfind(|(start, _)| *start <= point);
            kinds.extend(range.iter().flat_map(|(_, kinds)| kinds).map(|&kind| CategoryId(kind.into())));
        };
        CharacterDefinition::new(
            self.kinds.iter().map(|&(_, invoke, group, length)| CategoryData { invoke, group, length }).collect(),
            self.kinds.iter().map(|(name, ..)| name.clone()).collect(),
            LookupTable::from_fn(self.ranges.iter().map(|(start, _)| *start).collect(), &kinds_at),
        )
    }
}

/// Undoes the differences between rows. A plain loop, since the size-optimised worker does not inline iterators.
fn connection_costs(differences: &[u8], side: usize) -> Vec<[u8; 2]> {
    let mut all = vec![[0; 2]; differences.len()];
    let mut sums = vec![0_u8; side];
    let (costs, above, mut at, mut column) = (&mut all[..], &mut sums[..], 0, 0);
    while at < costs.len() {
        above[column] = above[column].wrapping_add(differences[at]);
        costs[at] = (i16::from(above[column] as i8) * CONNECTION_STEP).to_le_bytes();
        (at, column) = (at + 1, if column + 1 == side { 0 } else { column + 1 });
    }
    all
}

/// lindera's index of the surfaces, in its own format. Building it is most of the work of opening a dictionary.
#[derive(Serialize, Deserialize)]
pub struct Trie {
    #[serde(with = "serde_bytes")]
    nodes: Vec<u8>,
    /// Where each surface's entries begin.
    #[serde(with = "serde_bytes")]
    starts: Vec<u8>,
}

impl Trie {
    /// `surfaces` are sorted, one for each entry.
    ///
    /// # Errors
    /// If lindera refuses them.
    pub fn new(surfaces: impl IntoIterator<Item = String>) -> Result<Self> {
        // Only the number of each surface's entries matters here.
        let mut by_surface: Vec<(String, Vec<WordEntry>)> = Vec::new();
        for surface in surfaces {
            match by_surface.last_mut() {
                Some((last, homographs)) if *last == surface => homographs.push(WordEntry::default()),
                _ => by_surface.push((surface, vec![WordEntry::default()])),
            }
        }
        let built = PrefixDictionary::serialize_trie(&BTreeMap::from_iter(by_surface));
        built.map(|(nodes, starts)| Self { nodes, starts }).map_err(|_| Error::DamagedPack)
    }
}

impl DictionaryColumns {
    /// # Errors
    /// If the columns disagree with each other.
    pub fn trie(&self) -> Result<Trie> {
        Trie::new(self.surfaces.expand(self.contexts.len())?)
    }
}

/// Assembles lindera from a trie, its entries (cost, context) and a square matrix of little-endian costs.
///
/// # Errors
/// If lindera refuses them.
pub fn segmenter(
    trie: Trie,
    entries: impl Iterator<Item = (i16, u16)>,
    side: usize,
    connections: &[[u8; 2]],
    unknown_words: &UnknownWords,
) -> Result<Segmenter> {
    let mut all = Vec::new();
    for (id, (cost, context)) in (0..).zip(entries) {
        all.push(WordEntry::new(WordId::new(LexType::System, id), cost, context, context));
    }
    let matrix = [&[-1, side as i16, side as i16].map(i16::to_le_bytes), connections].concat();
    let characters = unknown_words.characters();
    let assemble = || -> lindera::LinderaResult<Dictionary> {
        // lindera encodes entries only along with a trie, so this gives it a trie of one word.
        let encoded = PrefixDictionary::from_word_entry_map(&BTreeMap::from([("all".to_owned(), all)]))?.vals_data;
        let prefixes = PrefixDictionary::load(trie.nodes, trie.starts, encoded, Vec::new(), Vec::new())?;
        Ok(Dictionary {
            prefix_dictionary: Arc::new(prefixes),
            connection_cost_matrix: Arc::new(ConnectionCostMatrix::load(matrix.into_flattened())?),
            unknown_dictionary: Arc::new(parse_unk(characters.categories(), &unknown_words.unk_def, None)?),
            character_definition: Arc::new(characters),
            metadata: Arc::new(Metadata::default()),
        })
    };
    Ok(Segmenter::new(Mode::Normal, assemble().map_err(|_| Error::DamagedPack)?, None))
}

pub struct Tokenizer {
    segmenter: Segmenter,
    contexts: Vec<u16>,
    bases: Vec<u16>,
    base_rules: Vec<(u8, String)>,
    pos_of_context: Vec<Pos>,
}

impl Tokenizer {
    /// # Errors
    /// If the columns disagree with each other.
    pub fn new(columns: DictionaryColumns, trie: Trie) -> Result<Self> {
        let DictionaryColumns { contexts, bases, base_rules, pos_of_context, costs, .. } = columns;
        let side = pos_of_context.len();
        let consistent = [costs.len(), bases.len()] == [contexts.len(); 2]
            && Some(columns.connections.len()) == side.checked_mul(side)
            && contexts.iter().all(|&context| usize::from(context) < side)
            && bases.iter().all(|&rule| usize::from(rule) < base_rules.len());
        if !consistent {
            return Err(Error::DamagedPack);
        }

        let entries = costs.iter().zip(&contexts).map(|(&cost, &context)| (i16::from(cost) * COST_STEP, context));
        let connections = connection_costs(&columns.connections, side);
        let segmenter = segmenter(trie, entries, side, &connections, &columns.unknown_words)?;
        Ok(Self { segmenter, contexts, bases, base_rules, pos_of_context })
    }

    pub fn tokenize<'a>(&self, text: &'a str) -> Vec<Token<'a>> {
        thread_local!(static LATTICE: RefCell<Lattice> = RefCell::default());
        let found = LATTICE.with_borrow_mut(|lattice| self.segmenter.segment_with_lattice(text.into(), lattice));
        let token = |found: &lindera::token::Token| self.token(text, found);
        found.iter().flatten().map(token).filter(|token| !token.surface.trim().is_empty()).collect()
    }

    fn token<'a>(&self, text: &'a str, found: &lindera::token::Token) -> Token<'a> {
        let (start, surface) = (found.byte_start, &text[found.byte_start..found.byte_end]);
        let id = found.word_id.id();
        if found.word_id.is_unknown() {
            // IPADIC calls unknown punctuation a noun.
            let pos = match found.dictionary.unknown_dictionary.word_entry(id).left_id() as usize {
                _ if !surface.contains(char::is_alphanumeric) => Pos::Symbol,
                context => self.pos_of_context.get(context).copied().unwrap_or(Pos::Other),
            };
            return Token { start, surface, base: lower_case(surface), pos };
        }
        let base = match &self.base_rules[usize::from(self.bases[id as usize])] {
            (0, ending) if ending.is_empty() => surface.into(),
            (dropped, ending) => {
                let stem = surface.get(..surface.len().saturating_sub(usize::from(*dropped)));
                [stem.unwrap_or_default(), ending].concat().into()
            }
        };
        Token { start, surface, base, pos: self.pos_of_context[usize::from(self.contexts[id as usize])] }
    }
}
