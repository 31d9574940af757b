//! The built site in real browsers.

/// Declares browser tests. Those given an `engine` run in Chromium and in Firefox.
macro_rules! browser_tests {
    ($(fn $name:ident($($engine:ident)?) $body:block)*) => {
        $(browser_tests!(@one $name ($($engine)?) $body);)*
    };
    (@one $name:ident () $body:block) => {
        #[test]
        #[ignore = "needs dist/ and a browser; run scripts/test"]
        fn $name() $body
    };
    (@one $name:ident ($engine:ident) $body:block) => {
        mod $name {
            use super::*;
            fn run($engine: Engine) $body
            browser_tests! {
                fn chromium() { run(Engine::Chromium) }
                fn firefox() { run(Engine::Firefox) }
            }
        }
    };
}

mod access;
mod augmenting;
mod daily;
mod faults;
mod inferring;
mod learning;
mod loading;
mod models;
mod sharing;
mod stale;
mod tables;

use hee::link;
use serde_json::{Value, json};

use crate::support::browser::{Browser, Engine, eventually};
use crate::support::server::{Reply, Server};
use crate::support::*;

const BASE: &str = "/tools/hee/";
const ENGLISH: &str = "A giraffe's tongue is so long that it can clean its own ears with it";
const JAPANESE: &str = "キリンは長い舌で自分の耳の中を掃除することができる";
const MARKUP: &str = "<img src=x onerror=alert(1)>";
const ENTER: &str = "\u{e007}";

fn dist(target: &str) -> Reply {
    Reply::file("dist", BASE, target)
}

struct Visit {
    server: Server,
    browser: Browser,
}

impl std::ops::Deref for Visit {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.browser
    }
}

impl Visit {
    /// A new browser and host; nothing is loaded yet.
    fn prepare(engine: Engine) -> Self {
        Self { server: Server::start(dist), browser: Browser::open(engine, "en-US") }
    }

    fn start(engine: Engine) -> Self {
        let visit = Self::prepare(engine);
        visit.home();
        visit
    }

    fn home(&self) {
        self.visit(&format!("{}{BASE}", self.server.origin));
    }

    fn link(&self, text: &str) {
        self.visit(&format!("{}{BASE}{}", self.server.origin, link::fragment(text)));
    }

    /// Types each text, and checks its scores against the CLI's.
    #[track_caller]
    fn agrees_with_cli(&self, texts: &[String], model: Option<&str>) {
        self.wait("$('#trivia') !== null");
        let script = "const scores = [], box = $('#trivia'), score = $('#score');
            for (const text of args) for (const value of ['', text]) {
              box.value = value;
              box.dispatchEvent(new InputEvent('input', { bubbles: true }));
              await until(() => ('estimate' in score.dataset) === (value !== '') || $('.ask .problem'));
              if (value) scores.push([score.dataset.hee, score.dataset.estimate].map((figure) => figure ? Number(figure) : null));
            }
            return scores;";
        let in_page = self.run(script, json!(texts));
        let mut arguments = vec!["score", "--json"];
        arguments.extend(
            model.iter().flat_map(|model| ["--model", model]).chain(["--"]).chain(texts.iter().map(String::as_str)),
        );
        for ((text, page), cli) in texts.iter().zip(in_page.as_array().unwrap()).zip(hee(&arguments).json()) {
            assert_eq!([page[0].as_f64(), page[1].as_f64()], [cli["hee"].as_f64(), cli["estimate"].as_f64()], "{text}");
        }
    }

    /// Puts a text to the panel, and waits until it can be passed on.
    fn ask(&self, text: &str) -> u64 {
        self.fill("#trivia", text);
        self.click("#submit");
        self.wait("$('#sharing') !== null");
        self.hee()
    }

    fn learn_starter(&self) {
        self.click("#tab-learn");
        self.click("#use-starter-en");
        self.wait("!$('#data').textContent.includes('Reading…')");
        self.click("#learn");
        self.sees("#learn-status", "Done");
    }

    fn requested(&self, part: &str) -> bool {
        self.server.log().iter().any(|served| served.target.contains(part))
    }
}

fn cli_hee(text: &str) -> u64 {
    hee(&["score", "--json", text]).json()[0]["hee"].as_u64().unwrap()
}

fn held_out(lang: &str, step: usize) -> Vec<String> {
    column("tests/data/heldout.csv", lang).into_iter().take(430).step_by(step).collect()
}

/// One of the English texts here whose score is in the range.
fn text_scoring(range: std::ops::Range<u8>) -> String {
    let mut texts = column("data/statements.csv", "en").into_iter();
    texts.find(|text| range.contains(&engine().score(text).unwrap().hee.unwrap())).unwrap()
}
