//! Reads the exported packages and the project's own word lists.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use hee::augment::clues::Clue;
use hee::augment::thesaurus::Synonym;
use hee::text::{Lang, hash};
use hee::words::cosine;
use hee::words::vector_file::{self, VectorFile};

pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

pub struct Sources(pub PathBuf);

impl Sources {
    pub fn text(&self, name: &str) -> Fallible<String> {
        read(&self.0.join(name))
    }

    pub fn table(&self, name: &str) -> Fallible<Vec<Vec<String>>> {
        Ok(self.text(name)?.lines().map(fields).collect())
    }

    pub fn vectors(&self, lang: Lang) -> Fallible<VectorFile> {
        Ok(vector_file::read(BufReader::new(File::open(self.0.join(format!("{}.vec", lang.code())))?))?)
    }
}

fn read(path: &Path) -> Fallible<String> {
    Ok(fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?)
}

fn fields(line: &str) -> Vec<String> {
    line.split('\t').map(str::to_owned).collect()
}

/// The rows of a file in `data/lexicon`.
pub fn lexicon_list(name: &str) -> Fallible<Vec<Vec<String>>> {
    let text = read(&Path::new("data/lexicon").join(name))?;
    Ok(text.lines().filter(|line| !line.starts_with('#') && !line.is_empty()).map(fields).collect())
}

pub fn ranks(file: &VectorFile) -> HashMap<&str, usize> {
    file.words.iter().map(String::as_str).zip(0..).collect()
}

/// Decides which proposed pairs may be used.
pub struct Judge<'a> {
    vectors: &'a VectorFile,
    pub ranks: HashMap<&'a str, usize>,
    blocked: HashSet<String>,
    opposites: HashSet<(String, String)>,
}

impl<'a> Judge<'a> {
    pub fn new(lang: Lang, vectors: &'a VectorFile, opposites: &[Vec<String>]) -> Fallible<Self> {
        let blocked = lexicon_list(&format!("{}-blocked.txt", lang.code()))?.concat().into_iter().collect();
        let both_ways = |pair: &Vec<String>| [(pair[0].clone(), pair[1].clone()), (pair[1].clone(), pair[0].clone())];
        Ok(Self { vectors, ranks: ranks(vectors), blocked, opposites: opposites.iter().flat_map(both_ways).collect() })
    }

    /// Holds for every pair, labelled or not.
    pub fn permits(&self, word: &str, synonym: &str) -> bool {
        word != synonym
            && !self.blocked.contains(word)
            && !self.blocked.contains(synonym)
            && !self.opposites.contains(&(word.to_owned(), synonym.to_owned()))
    }

    /// A thesaurus alone is trusted only for rarer words, which have fewer senses, and only where the vectors agree.
    pub fn confirms(&self, word: &str, synonym: &str, labelled_words: usize, least_cosine: f32) -> bool {
        let (Some(&own), Some(&other)) = (self.ranks.get(word), self.ranks.get(synonym)) else { return false };
        let row = |rank: usize| self.vectors.matrix.row(rank).to_vec();
        own >= labelled_words && other < own * 2 && cosine(&row(own), &row(other)) >= least_cosine
    }
}

/// The synonyms of a pair-list row, with the row's clues. `data/README.md` describes the columns.
pub fn synonyms(row: &[String]) -> impl Iterator<Item = Synonym> {
    let list = |column: usize| row.get(column).into_iter().flat_map(|list| list.split_whitespace());
    let clue = |word: &str| match (word.strip_prefix('-'), word.strip_prefix('+')) {
        (Some(word), _) => Clue::Previous(hash(word)),
        (_, Some(word)) => Clue::Next(hash(word)),
        _ => Clue::Near(hash(word)),
    };
    list(2).map(move |word| Synonym {
        word: word.replace('_', " "),
        with_object: [("vt", true), ("vi", false)].iter().find(|(pos, _)| *pos == row[0]).map(|(_, with)| *with),
        class: None,
        needs: list(3).filter(|word| !word.starts_with('!')).map(clue).collect(),
        avoids: list(3).filter_map(|word| word.strip_prefix('!')).map(clue).collect(),
    })
}
