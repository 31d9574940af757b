//! A result is shown only with the inputs that produced it, and workers come and go with their jobs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hee::Lang;

use super::*;

/// Notes every job worker that is alive, and the size of every file that one is sent.
const SPY: &str = "window.alive = new Set(); window.sizes = []; const Real = Worker;
    Worker = class extends Real {
      constructor(...rest) { super(...rest); if (rest[1].name === 'jobs') alive.add(this); }
      terminate() { alive.delete(this); super.terminate(); }
      postMessage(message) { sizes.push(...[message].flat().map((part) => part.size ?? part.length)); super.postMessage(message); }
    };";

impl Visit {
    fn has_no_report(&self) {
        self.wait("$('#report') === null && $('#learn-status').textContent === ''");
    }

    fn start_long_run(&self) {
        self.fill("#recipe", "original");
        self.fill("#trials", "5000");
        self.click("#learn");
        self.wait("$('#training progress')?.value > 0");
    }

    fn load_classes(&self, folder: &Folder, name: &str) {
        self.click("#tab-augment");
        self.keys("#augment-file", &folder.file(name, imbalanced(Lang::En)));
        self.sees("#workflow .loaded", name);
        self.wait("$('.preview .swap') !== null");
    }
}

browser_tests! {
    fn a_text_waits_for_its_own_score() {
        let (visit, is_held) = (Visit::start(Engine::Chromium), Arc::new(AtomicBool::new(true)));
        let hold = Arc::clone(&is_held);
        visit.server.answer(move |target| {
            eventually("the test", || (!target.contains("/ja-") || !hold.load(Ordering::SeqCst)).then_some(()));
            dist(target)
        });
        visit.ask(ENGLISH);
        visit.fill("#trivia", JAPANESE);
        visit.wait("$('#score b').textContent === '?'");
        visit.click("#submit");
        visit.sees(".verdict", "thinking");
        assert!(!visit.has("[data-hee]") && !visit.has("#sharing") && !visit.has("#details"));
        is_held.store(false, Ordering::SeqCst);
        assert_eq!(visit.hee(), cli_hee(JAPANESE));
    }

    fn enter_retries_a_failed_download() {
        let visit = Visit::prepare(Engine::Chromium);
        visit.server.answer(|target| if target.contains("packs/") { Reply::status(503) } else { dist(target) });
        visit.home();
        visit.keys("#trivia", &format!("{ENGLISH}{ENTER}"));
        visit.sees(".problem", "503");
        visit.server.answer(dist);
        visit.keys("#trivia", ENTER);
        assert_eq!(visit.hee(), cli_hee(ENGLISH));
    }

    fn a_report_goes_with_its_model_and_its_table() {
        let visit = Visit::start(Engine::Chromium);
        visit.learn_starter();
        visit.click("#reset-en");
        visit.has_no_report();
        visit.learn_starter();
        visit.keys("#import", std::fs::canonicalize("tests/data/v1/en-default.model").unwrap().to_str().unwrap());
        visit.has_no_report();
        visit.learn_starter();
        visit.click("#use-starter-ja");
        visit.has_no_report();
        visit.learn_starter();
        let first = visit.new_tab();
        visit.home();
        visit.click("#tab-learn");
        visit.fill("#learn-seed", "5");
        visit.learn_starter();
        visit.switch_to(first);
        visit.has_no_report();
    }

    fn a_report_outlasts_a_run_that_is_cancelled_or_fails_and_a_seed_can_be_typed_meanwhile() {
        let visit = Visit::start(Engine::Chromium);
        visit.learn_starter();
        let report = visit.sees("#report", "MSE");
        visit.start_long_run();
        visit.run("$('#learn-seed').focus(); $('#learn-seed').select();", Value::Null);
        for digit in ["1", "2", "3"] {
            let share = visit.eval("$('#training progress').value");
            visit.devtools("Input.insertText", json!({ "text": digit }));
            visit.wait(&format!("$('#training progress').value > {share}"));
        }
        assert_eq!(visit.eval("$('#learn-seed').value"), "123");
        visit.click("#training .cancel");
        visit.sees("#training .problem", "Cancelled");
        assert_eq!(visit.sees("#report", "MSE"), report);
        visit.server.answer(|target| if target.contains("synonyms") { Reply::status(503) } else { dist(target) });
        visit.fill("#variants", "1");
        visit.click("#learn");
        visit.sees("#training .problem", "503");
        assert_eq!(visit.sees("#report", "MSE"), report);
    }

    fn a_status_goes_with_its_file_and_settings() {
        let (visit, folder) = (Visit::start(Engine::Chromium), Folder::new());
        visit.click("#tab-file");
        visit.keys("#score-file", &folder.file("first.txt", ENGLISH));
        visit.click("#score-csv");
        visit.sees("#score-file-status", "Scored 1");
        visit.keys("#score-file", &folder.file("second.txt", JAPANESE));
        visit.sees(".loaded", "second.txt");
        assert_eq!(visit.eval("$('#score-file-status').textContent"), "");
        visit.load_classes(&folder, "rare.csv");
        visit.click("#augment-csv");
        visit.sees("#augment-status", "Saved");
        visit.fill("#mode", "raw");
        visit.wait("$('#augment-status').textContent === ''");
    }

    fn the_box_shows_the_phrases_that_apply() {
        let (visit, folder) = (Visit::start(Engine::Chromium), Folder::new());
        visit.load_classes(&folder, "first.csv");
        visit.keys("#protect", "the world\nonce had");
        visit.keys("#augment-file", &folder.file("unclear.csv", "first,second\nOwls fly,Cats nap\nBees hum,Dogs dig\n"));
        visit.sees("#workflow .problem", "unclear.csv");
        visit.load_classes(&folder, "second.csv");
        assert_eq!(visit.eval("$('#protect').value"), "the world\nonce had");
    }

    fn trying_again_repeats_the_job_that_failed() {
        let (visit, folder) = (Visit::prepare(Engine::Chromium), Folder::new());
        visit.before_each_page("const post = Worker.prototype.postMessage;
            Worker.prototype.postMessage = function (message) {
              if (window.breaks && message[0] === 'Oversample') { breaks = false; setTimeout(() => this.dispatchEvent(new Event('error'))); } else post.call(this, message);
            };");
        visit.home();
        visit.load_classes(&folder, "rare.csv");
        visit.click("#compare");
        let fail_and_retry = |button: &str, name: &str| {
            visit.run("window.breaks = true;", Value::Null);
            visit.click(button);
            visit.click("#workflow .retry");
            visit.downloaded(name)
        };
        assert!(fail_and_retry("#augment-jsonl", "rare-augmented.jsonl").starts_with(b"{"));
        hee(&["compare", &folder.path("rare.csv"), "--class", "trivia", "--out", &folder.path("cli.csv")]).ok();
        assert!(fail_and_retry("#export-winner", "rare-augmented.csv") == std::fs::read(folder.path("cli.csv")).unwrap());
    }

    fn one_click_learns_from_cells_just_edited_whatever_a_hidden_field_held() {
        let visit = Visit::start(Engine::Chromium);
        visit.click("#tab-learn");
        visit.fill("#learn-paste", &String::from_utf8(starter(Lang::En, 40)).unwrap());
        visit.sees("#data .loaded", "40 rows");
        visit.fill("#recipe", "original");
        visit.fill("#trials", "0");
        assert_eq!(visit.eval("$('#trials').value"), "1");
        visit.fill("#recipe", "default");
        visit.keys("#learn-paste", "Owls cannot move their eyes,70");
        visit.click("#learn");
        visit.sees("#learn-status", "Done");
        visit.sees("#data .loaded", "41 rows");
    }

    fn a_model_that_could_not_be_stored_outlasts_another_tab_saving_one() {
        let visit = Visit::start(Engine::Chromium);
        visit.run("IDBObjectStore.prototype.put = function () { const request = this.get(0); this.transaction.abort(); return request; };", Value::Null);
        visit.learn_starter();
        visit.sees("#training .problem", "full or blocked");
        let first = visit.new_tab();
        visit.home();
        for button in ["#tab-learn", "#use-starter-ja", "#learn"] {
            visit.click(button);
        }
        visit.sees("#learn-status", "Done");
        visit.switch_to(first);
        visit.sees("#models", "Japanese: your own model");
        visit.sees("#models", "English: your own model");
        assert!(visit.has("#report"));
    }

    fn a_table_goes_to_a_worker_once_a_new_job_aborts_the_last_and_idle_workers_end() {
        let (visit, folder) = (Visit::prepare(Engine::Chromium), Folder::new());
        let table = starter(Lang::En, 500);
        visit.before_each_page(SPY);
        visit.home();
        visit.click("#tab-learn");
        visit.keys("#learn-file", &folder.file("own.csv", &table));
        let sendings = format!("sizes.filter((size) => size === {}).length", table.len());
        for _ in 0..2 {
            visit.click("#learn");
            visit.sees("#learn-status", "Done");
        }
        // Once to be looked at, and once to be learned from.
        assert_eq!(visit.eval(&sendings), 2);
        visit.start_long_run();
        visit.fill("#recipe", "default");
        visit.click("#learn");
        visit.sees("#learn-status", "Done");
        assert_eq!(visit.eval(&sendings), 3);
        visit.wait("alive.size === 0");
    }
}
