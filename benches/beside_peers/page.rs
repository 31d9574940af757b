//! Times jobs in Chromium, by the page's own clock.

use serde_json::json;

use crate::support::browser::{Browser, Engine};
use crate::support::server::{Reply, Server};

pub fn open(tab: &str) -> Browser {
    let (server, browser) =
        (Server::start(|target| Reply::file("dist", "/", target)), Browser::open(Engine::Chromium, "en"));
    browser.visit(&server.origin);
    browser.click(tab);
    browser
}

/// From a click on `button` until `status` has emptied, if it was filled, and filled again.
pub fn seconds(browser: &Browser, button: &str, status: &str) -> f64 {
    browser.wait(&format!("$({button:?}) !== null"));
    let script = "const start = performance.now(), text = () => $(args[1]).textContent;
        $(args[0]).click();
        await until(() => !text());
        await until(text);
        return (performance.now() - start) / 1000;";
    browser.run(script, json!([button, status])).as_f64().unwrap()
}

/// From the start of navigation until some element has `data-hee`, on a first visit and on a second.
pub fn link_seconds(address: &str) -> [f64; 2] {
    let browser = Browser::open(Engine::Chromium, "en");
    browser.before_each_page(
        "new MutationObserver(() => { if (document.querySelector('[data-hee]')) window.scoredAt ??= performance.now(); })
           .observe(document, { subtree: true, childList: true, attributes: true });",
    );
    [(); 2].map(|()| {
        std::thread::sleep(std::time::Duration::from_secs(2));
        browser.visit(address);
        browser.run("await until(() => window.scoredAt); return scoredAt / 1000;", json!(null)).as_f64().unwrap()
    })
}

/// Types the texts a character at a time; the 95th percentile from an input event to the new score in the page.
pub fn keystroke_milliseconds(texts: &[String]) -> f64 {
    let browser = open("#tab-infer");
    browser.fill("#trivia", &texts[0]);
    browser.hee();
    let script = "const times = [], box = $('#trivia'), score = $('#score');
        for (const text of args) for (let length = 4; length <= text.length; length++) {
          await new Promise((done) => setTimeout(done, 30));
          const start = performance.now();
          box.value = text.slice(0, length);
          const unscored = until(() => !('hee' in score.dataset));
          box.dispatchEvent(new InputEvent('input', { bubbles: true }));
          await unscored;
          await until(() => 'hee' in score.dataset || $('.ask .problem'));
          times.push(performance.now() - start);
        }
        return times.sort((a, b) => a - b)[Math.floor(times.length * 0.95)];";
    browser.run(script, json!(texts)).as_f64().unwrap()
}
