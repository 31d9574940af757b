use super::*;

/// Lets a test reach the workers.
const WORKER_SPY: &str = "window.workers = []; const Real = Worker;
    Worker = class extends Real { constructor(...rest) { super(...rest); workers.push(this); } };";

/// The site as it would be after a new build: another app folder, and the old one gone.
fn redeployed(target: &str) -> Reply {
    match dist(&target.replace("/app-new-", "/app-")) {
        _ if target.contains("/app-") && !target.contains("/app-new-") => Reply::status(404),
        page if target == BASE => {
            Reply { body: String::from_utf8_lossy(&page.body).replace("\"app-", "\"app-new-").into(), ..page }
        }
        other => other,
    }
}

browser_tests! {
    fn a_bad_download_gives_a_message_and_a_retry_that_works(engine) {
        type Fault = fn(Reply) -> Reply;
        let faults: [(&str, Fault); 7] = [
            ("en-vectors", |_| Reply::ok("<!doctype html><title>Not found</title>").with("Content-Type", "text/html")),
            ("en-vectors", |_| Reply::status(404)),
            ("en-vectors", |reply| Reply { breaks: true, ..reply }),
            ("en-vectors", |reply| Reply::ok(&reply.body[..5_000])),
            ("en-model", |mut reply| {
                reply.body[3_000] ^= 1;
                reply
            }),
            ("en-model", |_| Reply::ok(pack(hee::text::Lang::Ja, "model"))),
            ("infer_bg.wasm", |_| Reply::ok("<!doctype html>")),
        ];
        let browser = Browser::open(engine, "en");
        for (name, fault) in faults {
            // A new origin each time, and a bad copy that the HTTP cache is told to keep.
            let server = Server::start(move |target| if target.contains(name) { fault(dist(target)).with("Cache-Control", "max-age=600") } else { dist(target) });
            browser.visit(&format!("{}{BASE}{}", server.origin, link::fragment(ENGLISH)));
            browser.sees(".problem", "Try again");
            assert!(!browser.has("[data-hee]"));
            server.answer(dist);
            browser.click(".problem .retry");
            assert_eq!(browser.hee(), cli_hee(ENGLISH));
        }
    }

    fn a_page_whose_own_code_is_missing_says_so() {
        let visit = Visit::prepare(Engine::Chromium);
        visit.server.answer(|target| if target.contains("page_bg") { Reply::ok("<!doctype html>") } else { dist(target) });
        visit.home();
        visit.sees("#boot-message", "could not be loaded");
        visit.server.answer(dist);
        visit.click("#boot-retry");
        visit.sees("#submit", "Ask");
    }

    fn a_worker_that_dies_is_replaced_and_the_saved_model_survives() {
        let visit = Visit::prepare(Engine::Chromium);
        visit.before_each_page(WORKER_SPY);
        visit.home();
        visit.learn_starter();
        visit.fill("#recipe", "original");
        visit.click("#learn");
        visit.wait("$('#training progress')?.value > 0");
        visit.run("workers.forEach((worker) => { worker.terminate(); worker.dispatchEvent(new Event('error')); });", Value::Null);
        visit.sees("#training .problem", "stopped");
        visit.click("#tab-infer");
        let before = visit.ask(ENGLISH);
        // Killed without a word, as by a browser short of memory.
        visit.run("workers.forEach((worker) => worker.terminate());", Value::Null);
        visit.fill("#trivia", &format!("{ENGLISH}."));
        visit.click(".ask .retry");
        assert_eq!(visit.hee(), before);
        visit.sees(".model", "starter set");
    }

    fn a_job_that_runs_out_of_memory_says_so_and_the_page_goes_on() {
        let (visit, folder) = (Visit::start(Engine::SmallChromium), Folder::new());
        let sentences = column("data/statements.csv", "en");
        let long_text = |row: usize| format!("{} {row}", sentences[row % 10_000..][..15].join(" "));
        let rows = (0..70_000).map(|row| vec![long_text(row), ["spam", "ham"][row % 2].to_owned()]);
        visit.click("#tab-learn");
        visit.keys("#learn-file", &folder.file("large.csv", csv_of(&["text", "label"], rows)));
        visit.sees("#data .loaded", "70000 rows");
        visit.click("#learn");
        visit.sees("#training .problem", "ran out of memory");
        visit.click("#tab-infer");
        assert_eq!(visit.ask(ENGLISH), cli_hee(ENGLISH));
        visit.learn_starter();
    }

    fn two_tabs_learning_at_once_keep_both_models_and_use_the_same(engine) {
        let visit = Visit::prepare(engine);
        let prepare = |seed: &str| {
            visit.home();
            visit.click("#tab-learn");
            visit.click("#use-starter-en");
            visit.fill("#learn-seed", seed);
            visit.wait("$('#learn') !== null");
        };
        prepare("1");
        visit.run("new BroadcastChannel('go').onmessage = () => $('#learn').click();", Value::Null);
        let first = visit.new_tab();
        prepare("2");
        visit.run("new BroadcastChannel('go').postMessage(0); $('#learn').click();", Value::Null);
        let in_use = || {
            visit.wait("document.querySelectorAll('.entry').length === 2");
            visit.click("#export-en");
            visit.downloaded("hee-en.model")
        };
        let second = in_use();
        visit.switch_to(first);
        assert!(in_use() == second && hee::Trained::open(&second).is_ok());
        visit.new_tab();
        visit.home();
        visit.click("#tab-learn");
        assert!(in_use() == second);
        let third = visit.new_tab();
        visit.home();
        visit.click("#tab-learn");
        visit.click("#reset-en");
        visit.switch_to(third);
        visit.sees("#models-status", "Another tab");
        visit.sees("#models", "English: the standard model");
    }

    fn a_deployment_during_a_visit_asks_for_a_reload_and_loses_nothing(engine) {
        let visit = Visit::start(engine);
        visit.learn_starter();
        visit.wait("navigator.serviceWorker.controller !== null");
        visit.server.answer(redeployed);
        visit.click("#tab-infer");
        visit.ask(ENGLISH);
        visit.click("#tab-daily");
        visit.sees(".problem", "has been updated");
        visit.click(".problem .reload");
        visit.sees("#question", "Which one");
        visit.click("#tab-infer");
        assert_eq!(visit.eval("[$('#trivia').value, location.hash]"), json!([ENGLISH, ""]));
        visit.sees(".model", "starter set");
        let old_files = format!("(await (await caches.open('hee:{BASE}')).keys()).filter(({{ url }}) => /app-\\d/.test(url)).length");
        eventually("the old files to go", || (visit.eval(&old_files) == 0).then_some(()));
    }

    fn a_full_or_blocked_store_offers_the_download_and_keeps_the_old_model() {
        let visit = Visit::start(Engine::Chromium);
        visit.learn_starter();
        visit.click("#export-en");
        let stored = visit.downloaded("hee-en.model");
        let full = "const put = IDBObjectStore.prototype.put;
                    IDBObjectStore.prototype.put = function (...rest) { const request = put.apply(this, rest); this.transaction.abort(); return request; };";
        let blocked = "Object.defineProperty(window, 'indexedDB', { get() { throw new DOMException('no', 'SecurityError'); } });";
        for fault in [full, blocked] {
            visit.reload();
            visit.click("#tab-learn");
            visit.click("#export-en");
            assert!(visit.downloaded("hee-en.model") == stored);
            visit.run(fault, Value::Null);
            visit.fill("#learn-seed", "9");
            visit.learn_starter();
            visit.sees("#training .problem", "full or blocked");
            visit.click("#download-learned");
            assert!(visit.downloaded("hee-en.model") != stored);
        }
    }

    fn a_version_1_store_opens_and_its_model_outlasts_a_new_one(engine) {
        let visit = Visit::prepare(engine);
        visit.visit(&format!("{}{BASE}icons/icon.svg", visit.server.origin));
        let store = "const opening = indexedDB.open('hee', 1);
            opening.onupgradeneeded = () => opening.result.createObjectStore('models').put({ name: 'kept', model: new Uint8Array(args) }, 'ja');
            await new Promise((done) => { opening.onsuccess = done; });
            opening.result.close();";
        let fixture = "tests/data/v1/ja-default.model";
        visit.run(store, json!(std::fs::read(fixture).unwrap()));
        visit.home();
        visit.agrees_with_cli(&held_out("ja", 50), Some(fixture));
        for button in ["#tab-learn", "#use-starter-ja", "#learn"] {
            visit.click(button);
        }
        visit.sees("#learn-status", "Done");
        visit.reload();
        visit.wait("$('.entry:not(.in-use) input')?.value === 'kept'");
        visit.click(".entry:not(.in-use) .download-model");
        assert!(visit.downloaded("hee-ja.model") == std::fs::read(fixture).unwrap());
    }
}
