//! Hee-AI's scraper: the first sortable table of the show's Wikipedia article.

use scraper::{ElementRef, Html, Node};

use super::aired::Aired;
use crate::error::{Error, Result};
use crate::table::Skipped;
use crate::table::number::{self, Decimal};

/// The rows with a known score, and the others with their place in the table.
///
/// # Errors
/// If the first sortable table is missing or has no such row.
pub fn scrape(html: &str) -> Result<(Vec<Aired>, Vec<Skipped>)> {
    let page = Html::parse_document(html);
    let table = page
        .root_element()
        .descendent_elements()
        .find(|element| is(element, "table") && has_class(element, "sortable"));
    let sections = table.ok_or(Error::NoTriviaTable)?.child_elements();
    let rows = sections.flat_map(|section| section.child_elements()).filter(|row| is(row, "tr"));
    let (mut list, mut skipped) = (Vec::new(), Vec::new());
    for (line, row) in (1..).zip(rows) {
        let cells: Vec<String> = row.child_elements().map(|cell| visible_text(cell).trim().to_owned()).collect();
        if row.child_elements().any(|cell| is(&cell, "td")) {
            match aired(&cells) {
                Ok(row) => list.push(row),
                Err(reason) => skipped.push(Skipped { line, reason }),
            }
        }
    }
    if list.is_empty() { Err(Error::NoTriviaTable) } else { Ok((list, skipped)) }
}

fn aired(cells: &[String]) -> Result<Aired> {
    let [id, text, hee, maximum, ..] = cells else { return Err(Error::MissingCells) };
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Error::DamagedText);
    }
    let count =
        |cell: &str| number::parse(cell, Decimal::Point).filter(|n| *n >= 0.0 && n.fract() == 0.0).map(|n| n as u32);
    Ok(Aired {
        id: id.clone(),
        text: Some(text.clone()).filter(|text| !text.is_empty()).ok_or(Error::EmptyText)?,
        hee: count(hee).ok_or_else(|| Error::NotAScore(hee.clone()))?,
        max_hee: count(maximum).filter(|&most| most > 0).ok_or_else(|| Error::NotAMaximum(maximum.clone()))?,
    })
}

fn is(element: &ElementRef, name: &str) -> bool {
    element.value().name() == name
}

fn has_class(element: &ElementRef, class: &str) -> bool {
    element.value().classes().any(|other| other == class)
}

/// Without footnote marks, hidden sort keys, styles or ruby readings.
fn visible_text(cell: ElementRef) -> String {
    let is_hidden = |element: ElementRef| {
        let is_footnote = is(&element, "sup") && element.text().collect::<String>().trim_start().starts_with('[');
        is_footnote
            || ["reference", "sortkey"].iter().any(|class| has_class(&element, class))
            || ["style", "script", "rt", "rp"].iter().any(|name| is(&element, name))
            || element.attr("style").is_some_and(|style| style.replace(' ', "").contains("display:none"))
    };
    let shown = cell.descendants().filter(|node| {
        !node.ancestors().take_while(|above| above.id() != cell.id()).filter_map(ElementRef::wrap).any(is_hidden)
    });
    shown
        .map(|node| match node.value() {
            Node::Text(text) => text,
            Node::Element(element) if element.name() == "br" => " ",
            _ => "",
        })
        .collect()
}
