//! Gets the score of the text in the box.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use gloo::timers::future::TimeoutFuture;
use yew::prelude::*;

use super::draft::Draft;
use crate::score::{Classification, Explanation};
use crate::text::check_length;
use crate::web::assets;
use crate::web::failure::Result;
use crate::web::protocol::{Prepare, Rate};
use crate::web::ui::platform::client::INFER;
use crate::web::ui::platform::{downloads, wants_to_save_data};
use crate::web::ui::state::use_app;
use crate::web::ui::task::{Task, use_live};
use crate::{Answer, Lang, Pack, Score};

/// A Japanese sentence may start with Latin letters, so a language is fetched only once typing pauses.
const PAUSE_BEFORE_DOWNLOAD_MILLISECONDS: u32 = 350;
/// A keystroke's score takes a few milliseconds. Blanking the last one for so short a time would only flicker.
const LINGER_MILLISECONDS: u32 = 100;

/// A text, and what a model made of it.
#[derive(PartialEq)]
pub struct Rated {
    pub call: Rate,
    pub score: Score,
    pub explanation: Explanation,
}

pub enum Reply {
    Scored(Rc<Rated>),
    /// By a classifier of the visitor's.
    Classified(Rate, Classification, Explanation),
}

impl Reply {
    pub fn rated(&self) -> Option<Rc<Rated>> {
        if let Self::Scored(rated) = self { Some(Rc::clone(rated)) } else { None }
    }
}

impl Rated {
    pub fn is_by_own_model(&self) -> bool {
        self.call.models[self.score.lang as usize].is_some()
    }
}

fn start_downloads(lang: Lang) {
    for pack in Pack::for_reading(lang, &[Pack::Model(lang)]) {
        drop(downloads::pack(pack));
    }
}

/// Gets ready for the interface's language, or a link's own, while the visitor reads and types. A failure shows only
/// once they ask for a score.
#[hook]
pub fn use_fetching_ahead(draft: &Draft) {
    let interface = use_app().interface;
    let first_text = use_memo((), |()| Lang::detect(&draft.text).ok().flatten());
    let lang = (!wants_to_save_data()).then(|| first_text.unwrap_or(interface));
    use_live(lang, async |lang| {
        start_downloads(lang);
        INFER.ask(&Prepare { lang }).await
    });
    use_effect_with(draft.is_revealed, |is_revealed| downloads::set_ahead(!is_revealed));
}

async fn rate(call: Rate, is_submitted: bool) -> Result<Reply> {
    check_length(&call.text)?;
    // The worker has the last word on the language, but the packs need not wait for it to start.
    if let Ok(Some(lang)) = Lang::detect(&call.text) {
        if !is_submitted && !downloads::is_started(&assets::address(Pack::Vectors(lang))) {
            TimeoutFuture::new(PAUSE_BEFORE_DOWNLOAD_MILLISECONDS).await;
        }
        start_downloads(lang);
    }
    Ok(match INFER.ask(&call).await? {
        (Answer::Score(score), explanation) => Reply::Scored(Rated { call, score, explanation }.into()),
        (Answer::Class(found), explanation) => Reply::Classified(call, found, explanation),
    })
}

#[hook]
pub fn use_rating(draft: &Draft) -> Task<Reply> {
    let app = use_app();
    let is_submitted = draft.submission().is_some();
    // Digits alone say nothing of the language, so they wait to be submitted.
    let has_text = draft.text.contains(char::is_alphabetic) || (is_submitted && !draft.text.trim().is_empty());
    let models =
        if draft.is_from_link { Some(Default::default()) } else { app.models.as_ref().map(|_| app.own_models()) };
    let call = models.filter(|_| has_text).map(|models| Rate { text: draft.text.clone(), models });
    use_live(call, async move |call| rate(call, is_submitted).await)
}

/// The task's value or, for a moment while the next is on its way, the one before.
#[hook]
pub fn use_lingering(task: &Task<Reply>) -> Option<Rc<Reply>> {
    let last = use_mut_ref(|| None);
    let render = use_force_update();
    if !task.is_running() {
        last.replace(task.value());
    }
    use_effect_with(task.is_running(), {
        let last = last.clone();
        move |&is_running| {
            let forget = move || {
                last.take();
                render.force_update();
            };
            let timer = is_running.then(|| Timeout::new(LINGER_MILLISECONDS, forget));
            move || drop(timer)
        }
    });
    last.borrow().clone()
}
