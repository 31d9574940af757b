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
    // Far beyond any score, and small enough to square.
    digits.replace(separator, "").replace(mark, ".").parse().ok().filter(|value: &f64| value.abs() < 1e15)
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

/// Whether the cell is like `1,234`.
pub(crate) fn has_unclear_comma(cell: &str) -> bool {
    digits(cell).contains(',') && parse(cell, Decimal::Point).is_some() && parse(cell, Decimal::Comma).is_some()
}
