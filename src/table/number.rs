//! Scores as people write them: `85へぇ`, `８５`, `3,5`, `1,234.5`.

use crate::text::fold;

/// Which mark a column uses for decimals, as far as its cells show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decimal {
    Point,
    Comma,
}

fn digits(cell: &str) -> String {
    const UNITS: [&str; 8] = ["へぇ", "へえ", "へー", "ヘェ", "hee", "点", "points", "%"];
    let cell = fold(cell);
    let bare = UNITS.iter().find_map(|unit| cell.strip_suffix(unit)).unwrap_or(&cell);
    bare.trim_start_matches('\'').replace('−', "-").replace([' ', '\'', '’'], "")
}

pub(crate) fn parse(cell: &str, decimal: Decimal) -> Option<f64> {
    let (mark, separator) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    let digits = digits(cell);
    let whole = digits.split(mark).next().unwrap_or_default();
    let mut groups = whole.trim_start_matches(['-', '+']).split(separator);
    let leads_groups = groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
    if digits[whole.len()..].contains(separator) || groups.any(|group| group.len() != 3 || !leads_groups) {
        return None;
    }
    within_bounds(digits.replace(separator, "").replace(mark, ".").parse().ok()?)
}

/// Far beyond any score, and small enough to square.
pub(crate) fn within_bounds(value: f64) -> Option<f64> {
    (value.abs() < 1e15).then_some(value)
}

/// Whether the cell starts like a date or a time of day.
pub(crate) fn is_moment(cell: &str) -> bool {
    let is_part = |c: char| c.is_ascii_digit() || "-/.: T年月日".contains(c);
    cell.starts_with(|c: char| c.is_ascii_digit()) && cell.chars().take(10).all(is_part) && !is_number(cell)
}

pub(crate) fn is_number(cell: &str) -> bool {
    parse(cell, Decimal::Point).or_else(|| parse(cell, Decimal::Comma)).is_some()
}

/// The mark that this cell alone proves.
pub(crate) fn proven_decimal(cell: &str) -> Option<Decimal> {
    match (parse(cell, Decimal::Point), parse(cell, Decimal::Comma)) {
        (Some(_), None) => Some(Decimal::Point),
        (None, Some(_)) => Some(Decimal::Comma),
        _ => None,
    }
}

/// Counts a column's cells by what they show of its decimal mark. Each pair is indexed by [`Decimal`].
#[derive(Default)]
pub(crate) struct Evidence {
    proofs: [usize; 2],
    /// Cells like `1.234` and `1,234`, whose mark may be for decimals or thousands.
    unclear: [usize; 2],
}

impl Evidence {
    /// Whether the cell can be read in only one way.
    pub fn add(&mut self, cell: &str) -> bool {
        if cell.bytes().all(|byte| byte.is_ascii_digit()) {
            return true;
        } else if let Some(decimal) = proven_decimal(cell) {
            self.proofs[decimal as usize] += 1;
            return true;
        }
        let is_clear = parse(cell, Decimal::Point) == parse(cell, Decimal::Comma);
        self.unclear[usize::from(digits(cell).contains(','))] += usize::from(!is_clear);
        is_clear
    }

    /// `None` if the unclear cells could mean either. A typo or two must never multiply a column by 1,000.
    pub fn decimal(&self) -> Option<Decimal> {
        let unclear = self.unclear[0] + self.unclear[1];
        let is_more_than_typos = |mark: usize| self.proofs[mark] * 4 > unclear;
        let is_proven = |mark: usize| {
            let makes_thousands = self.unclear[1 - mark] > 0;
            is_more_than_typos(mark)
                && self.proofs[mark] > 2 * self.proofs[1 - mark]
                && self.proofs[mark] > usize::from(makes_thousands)
        };
        let (point, comma) = (Decimal::Point as usize, Decimal::Comma as usize);
        if is_proven(comma) {
            Some(Decimal::Comma)
        } else if is_proven(point) || self.unclear[comma] == 0 && !is_more_than_typos(comma) {
            Some(Decimal::Point)
        } else {
            None
        }
    }
}
