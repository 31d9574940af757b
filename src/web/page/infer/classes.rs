//! What a classifier of the visitor's makes of the text, in the panel's place.

use yew::prelude::*;

use super::details;
use super::rating::Reply;
use crate::web::ui::state::State;
use crate::web::ui::widgets::charts::bars;
use crate::web::ui::widgets::{group, titled};

const SHOWN_CLASSES: usize = 6;

pub fn view(reply: &Reply, app: &State) -> Option<Html> {
    let Reply::Classified(call, found, explanation) = reply else { return None };
    let (label, probability) = found.label();
    let bar = |(at, (name, probability)): (usize, &(String, f32))| {
        (name.clone(), *probability, format!("{:.0}%", probability * 100.0), at == 0)
    };
    let words = details::word_chips(&explanation.words, found.lang, 0.05, &|part| format!("{part:+.1}"));
    let items = vec![
        html! { <h2 id="label" aria-live="polite" data-label={label.to_owned()} data-probability={probability.to_string()}>{label}</h2> },
        bars("probabilities", found.probabilities.iter().enumerate().take(SHOWN_CLASSES).map(bar).collect()),
        titled(say!("The words for it and against it", "そう判断した理由の語"), group("parts", words)),
        details::model_in_use(call, found.lang, app),
    ];
    Some(group("card", items))
}
