//! Keeps the best few of a stream of answers.

use super::Answer;
use crate::error::Result;

pub struct Best<T> {
    most: usize,
    kept: Vec<(T, Answer)>,
}

impl<T> Best<T> {
    pub fn new(most: usize) -> Self {
        Self { most, kept: Vec::new() }
    }

    /// What has no answer is never among the best.
    pub fn offer(&mut self, item: T, answer: Result<Answer>) {
        self.kept.extend(answer.map(|answer| (item, answer)));
        if self.kept.len() / 2 > self.most {
            self.trim();
        }
    }

    /// Best first. Equals keep the order that they came in.
    pub fn in_order(mut self) -> Vec<(T, Answer)> {
        self.trim();
        self.kept
    }

    fn trim(&mut self) {
        self.kept.sort_by(|(_, a), (_, b)| b.merit().total_cmp(&a.merit()));
        self.kept.truncate(self.most);
    }
}
