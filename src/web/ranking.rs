//! A scored file, packed and sorted by the worker, so that the page only has to look rows up.

use serde::{Deserialize, Serialize};

use crate::table::Row;
use crate::wording::numbers;
use crate::{Answer, Result};

const SHOWN_CHARS: usize = 160;

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Result,
    Text,
    Line,
}

/// The rows that got an answer.
#[derive(Default, Serialize, Deserialize)]
pub struct Ranking {
    /// Every row's text and then its result, end to end.
    cells: String,
    /// For each row, its line and where its two cells end.
    rows: Vec<[u32; 3]>,
    /// Best first or, for a classifier, class by class.
    by_result: Vec<u32>,
    by_text: Vec<u32>,
    pub has_classes: bool,
    #[serde(skip)]
    merits: Vec<f64>,
}

impl Ranking {
    pub fn add(&mut self, row: &Row, text: &str, answer: &Result<Answer>) {
        let Ok(answer) = answer else { return };
        self.cells.extend(text.chars().take(SHOWN_CHARS));
        let text_end = self.cells.len() as u32;
        match answer {
            Answer::Score(score) => {
                self.cells += &score.hee.map_or_else(|| numbers::forecast(score)[0].clone(), |hee| hee.to_string())
            }
            Answer::Class(found) => {
                self.cells += &format!("{} ({:.0}%)", found.label().0, found.label().1 * 100.0);
                self.has_classes = true;
            }
        }
        self.rows.push([row.line as u32, text_end, self.cells.len() as u32]);
        self.merits.push(answer.merit());
    }

    pub fn sorted(mut self) -> Self {
        let (mut by_result, mut by_text): (Vec<u32>, Vec<u32>) =
            (0..self.rows.len() as u32).map(|row| (row, row)).unzip();
        by_result.sort_by(|&a, &b| self.merits[b as usize].total_cmp(&self.merits[a as usize]));
        if self.has_classes {
            by_result.sort_by_key(|&row| self.row(row).2.rsplit_once(" (").map(|(class, _)| class));
        }
        by_text.sort_by_key(|&row| self.row(row).1);
        (self.by_result, self.by_text) = (by_result, by_text);
        self
    }

    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// The line, text and result at this place.
    pub fn at(&self, order: Order, place: usize) -> (u32, &str, &str) {
        self.row(match order {
            Order::Result => self.by_result[place],
            Order::Text => self.by_text[place],
            Order::Line => place as u32,
        })
    }

    fn row(&self, row: u32) -> (u32, &str, &str) {
        let start = row.checked_sub(1).map_or(0, |before| self.rows[before as usize][2]) as usize;
        let [line, middle, end] = self.rows[row as usize];
        (line, &self.cells[start..middle as usize], &self.cells[middle as usize..end as usize])
    }
}
