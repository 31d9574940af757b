//! Scores as the visitor types. All of this is downloaded before the first score, so it does little else.

use super::{Last, Supplies, answer, serve};
use crate::Lang;
use crate::show::aired;
use crate::show::similar::AiredIndex;
use crate::web::protocol::{FindSimilar, Infer, Prepare, Rate};

pub fn main() {
    // `hee.js` starts this program too, and only calls it.
    if js_sys::Reflect::get(&js_sys::global(), &"name".into()).is_ok_and(|name| name != "infer") {
        return;
    }
    let mut supplies = Supplies::new();
    let mut index = Last::default();
    serve(move |call| {
        answer::<Infer, _>(call, |supply| supplies.accept(supply))
            .or_else(|| answer(call, |Prepare { lang }| supplies.engine.prepare(lang)))
            .or_else(|| answer(call, |Rate { text, models }| supplies.engine_with(&models)?.explain(&text)))
            .or_else(|| {
                answer(call, |FindSimilar { text, list }| {
                    let lexicon = supplies.engine.lexicon(Lang::Ja)?;
                    let index = index.open(&list, |csv| Ok(AiredIndex::new(lexicon, &aired::read(&csv)?)))?;
                    Ok(index.find(lexicon, &text))
                })
            })
    });
}
