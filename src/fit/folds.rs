//! Cross-validation splits that keep related rows together.

use foldhash::HashMap;
use rand::seq::SliceRandom;

use crate::work;

pub const FOLDS: usize = 5;

/// Where a row comes from.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    /// Rows of one group never straddle a fold.
    pub group: usize,
    /// An augmented row is trained on, and never scored.
    pub augmented: bool,
}

/// Indices into the rows that were split.
pub struct Fold {
    pub train: Vec<usize>,
    pub test: Vec<usize>,
}

pub fn split(origins: &[Origin], seed: u64) -> Vec<Fold> {
    split_evenly(origins, |_| 0, seed)
}

/// Also spreads the rows of each class evenly over the folds. A group counts as of its highest class.
pub fn split_evenly(origins: &[Origin], class: impl Fn(usize) -> usize, seed: u64) -> Vec<Fold> {
    let mut classes: HashMap<usize, usize> = HashMap::default();
    for (row, origin) in origins.iter().enumerate().filter(|(_, origin)| !origin.augmented) {
        let highest = classes.entry(origin.group).or_default();
        *highest = class(row).max(*highest);
    }
    let mut groups: Vec<usize> = classes.keys().copied().collect();
    groups.sort_unstable();
    groups.shuffle(&mut work::rng(seed, 1));
    groups.sort_by_key(|group| std::cmp::Reverse(classes[group]));
    let fold_of: HashMap<usize, usize> = groups.into_iter().zip((0..FOLDS).cycle()).collect();
    let fold = |fold: usize| {
        let (mut test, train): (Vec<usize>, _) =
            (0..origins.len()).partition(|&row| fold_of.get(&origins[row].group) == Some(&fold));
        test.retain(|&row| !origins[row].augmented);
        Fold { train, test }
    };
    (0..FOLDS).map(fold).collect()
}

pub fn pick<T: Copy>(values: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&at| values[at]).collect()
}

/// Numbers the groups that rows form by sharing any one of their keys, directly or through other rows.
pub fn group<'a, const KEYS: usize>(rows: impl Iterator<Item = [Option<&'a str>; KEYS]>) -> Vec<usize> {
    fn root(parents: &mut [usize], mut row: usize) -> usize {
        while parents[row] != row {
            parents[row] = parents[parents[row]];
            row = parents[row];
        }
        row
    }
    let mut parents = Vec::new();
    let mut first_rows = HashMap::default();
    for (row, keys) in rows.enumerate() {
        parents.push(row);
        for (kind, key) in keys.into_iter().enumerate().filter(|(_, key)| key.is_some()) {
            let twin = *first_rows.entry((kind, key)).or_insert(row);
            let (a, b) = (root(&mut parents, row), root(&mut parents, twin));
            parents[a.max(b)] = a.min(b);
        }
    }
    (0..parents.len()).map(|row| root(&mut parents, row)).collect()
}

/// How many groups have a row that can be scored.
pub fn count_groups<'a>(origins: impl Iterator<Item = &'a Origin>) -> usize {
    origins.filter(|origin| !origin.augmented).map(|origin| origin.group).collect::<foldhash::HashSet<_>>().len()
}
