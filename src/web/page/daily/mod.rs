//! The daily game's tab.

mod round;
mod summary;

use gloo::timers::callback::Interval;
use js_sys::{Date, JsString};
use yew::prelude::*;

use crate::show::daily::{Deck, Player, Round};
use crate::web::failure::{Failure, Need, Result};
use crate::web::ui::platform::{downloads, focus, recall, remember, settled, site};
use crate::web::ui::state::use_app;
use crate::web::ui::task::use_live;
use crate::web::ui::widgets::{card, group, line, problem};

const STORAGE_KEY: &str = "hee-daily";
const DAY_MILLISECONDS: f64 = 86_400_000.0;
const CLOCK_MILLISECONDS: u32 = 1_000;

/// By the visitor's own calendar, so that a new game comes at their midnight.
fn today() -> u32 {
    let now = Date::new_0();
    ((now.get_time() - now.get_timezone_offset() * 60_000.0) / DAY_MILLISECONDS) as u32
}

async fn deck((): ()) -> Result<Deck> {
    let url = site::app_folder() + "deck.tsv";
    let file = match downloads::start(&url, Need::Game).await {
        Ok(file) => file,
        Err(failure) => return Err(site::blame_update(failure).await),
    };
    let text = settled::<JsString>(file.blob.text()).await.map(String::from).unwrap_or_default();
    let deck = Deck::parse(&text).map_err(|_| Failure::DamagedDownload);
    if deck.is_ok() {
        downloads::keep(&url, &file)
    } else {
        downloads::reject(&url)
    }
    deck
}

#[derive(Clone, PartialEq)]
struct Game {
    player: Player,
    /// Whether the round just played is still showing its answer.
    is_lingering: bool,
}

enum Change {
    /// The date may have changed, or another tab played on.
    Tick,
    Answer(usize, Vec<Round>),
    Next,
}

/// What is stored, or else, where storage is blocked, what this tab knows.
fn player_today(known: &Player) -> Player {
    recall(STORAGE_KEY).map_or_else(|| known.clone(), |stored| Player::parse(&stored)).on(today())
}

impl Reducible for Game {
    type Action = Change;

    fn reduce(self: std::rc::Rc<Self>, change: Change) -> std::rc::Rc<Self> {
        let mut player = player_today(&self.player);
        let progress = |player: &Player| (player.day, player.answers.len());
        // An answer to a round that is no longer the one to play counts for nothing.
        if progress(&player) > progress(&self.player) {
            return Self { player, is_lingering: false }.into();
        }
        player.clone_from(&self.player);
        match change {
            Change::Tick => self,
            Change::Answer(_, _) if self.is_lingering => self,
            Change::Answer(place, rounds) => {
                player.answer(place, &rounds);
                remember(STORAGE_KEY, &player.to_text());
                Self { player, is_lingering: true }.into()
            }
            Change::Next => Self { player, is_lingering: false }.into(),
        }
    }
}

#[component]
pub fn DailyTab() -> Html {
    let app = use_app();
    let task = use_live(Some(()), deck);
    let game = use_reducer_eq(|| Game { player: player_today(&Player::default()), is_lingering: false });
    use_memo((), |()| {
        let game = game.dispatcher();
        Interval::new(CLOCK_MILLISECONDS, move || game.dispatch(Change::Tick))
    });
    let player = &game.player;
    // The button that was pressed is gone, so the keyboard needs a new place.
    use_effect_with((game.is_lingering, player.answers.len()), |&(is_lingering, played)| {
        if played > 0 {
            focus(if is_lingering { "next" } else { "question" });
        }
    });
    let body = match task.value().map(|deck| deck.rounds(player.day)) {
        None if task.is_running() => line("hint", say!("Dealing…", "問題を用意しています…")),
        None => problem(&task),
        Some(rounds) if player.is_finished() && !game.is_lingering => summary::view(player, &rounds, app.interface),
        Some(rounds) => {
            let on_answer = on!(game, rounds; |place| game.dispatch(Change::Answer(place, rounds.clone())));
            let on_next = on!(game; |()| game.dispatch(Change::Next));
            round::view(player, &rounds, app.interface, on_answer, game.is_lingering.then_some(on_next))
        }
    };
    let credit = say!(
        "Facts and scores are from the list by Japanese Wikipedia's contributors (CC BY-SA 3.0). A language model retold them, and no one has checked that they are still true.",
        "トリビアと点数の出典は、日本語版ウィキペディアの執筆者による一覧（CC BY-SA 3.0）です。文は言語モデルが書き直したもので、今も正しいかどうかは確かめていません。",
    );
    group("stack narrow", vec![card("daily", say!("Five a day", "今日の5問"), vec![body]), line("hint", credit)])
}
