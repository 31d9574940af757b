use super::*;

const COUNTERS: &str =
    "[...document.querySelectorAll('.panel b')].reduce((sum, counter) => sum + Number(counter.textContent), 0)";

browser_tests! {
    fn a_new_text_is_revealed_on_submit_and_edits_then_follow_live(engine) {
        let visit = Visit::start(engine);
        visit.keys("#trivia", ENGLISH);
        let total = visit.hee();
        let is_kept_back = || visit.eval("$('#score b').textContent") == "?" && !visit.has("#sharing") && !visit.has("#details");
        assert!(is_kept_back());
        let counting = format!("$('#submit').click(); await until(() => {COUNTERS} > 0); return [{COUNTERS} < args, $('#sharing'), $('#history')];");
        assert_eq!(visit.run(&counting, json!(total)), json!([true, null, null]));
        visit.wait(&format!("{COUNTERS} === {total}"));
        visit.sees("#announcement", &format!("{total} hee"));
        visit.sees(".hint", "does not say whether the fact is true");
        assert_eq!(visit.eval("$('#details').open"), false);
        visit.keys("#trivia", " every single day");
        visit.wait(&format!("$('#score b').textContent === '{}'", cli_hee(&format!("{ENGLISH} every single day"))));
        visit.fill("#trivia", "Owls cannot move their eyes");
        visit.hee();
        assert!(is_kept_back());
        visit.click(".examples .chip:last-child");
        visit.sees(".verdict", "small talk");
        visit.sees(".title", "Crickets");
        visit.click("#details summary");
        visit.sees("#details .interval", "If it aired");
        visit.wait("document.querySelectorAll('#history .choice').length === 2");
    }

    fn each_band_has_its_title_and_only_a_gem_is_celebrated() {
        let visit = Visit::start(Engine::Chromium);
        let mut titles = std::collections::BTreeSet::new();
        for band in [0..30, 30..50, 50..65, 65..80, 80..90, 90..101] {
            visit.ask(&text_scoring(band.clone()));
            visit.wait(&format!("$('.landed b')?.textContent === '{}'", visit.hee()));
            titles.insert(visit.sees(".title", ""));
            assert_eq!(visit.has(".confetti"), band.start == 90);
        }
        assert_eq!(titles.len(), 6);
    }

    fn back_and_reload_keep_the_tab_and_the_text(engine) {
        let visit = Visit::start(engine);
        let total = visit.ask(ENGLISH);
        visit.click("#tab-daily");
        visit.click("#tab-learn");
        visit.reload();
        visit.sees("#data", "Choose data");
        visit.run("history.back();", Value::Null);
        visit.sees("#question", "Which one");
        visit.run("history.back();", Value::Null);
        visit.sees("#score b", &total.to_string());
        assert_eq!(visit.eval("[$('#trivia').value, location.hash, localStorage.length, sessionStorage.length]"), json!([ENGLISH, "", 0, 0]));
    }

    fn a_word_that_android_is_still_composing_counts() {
        let visit = Visit::start(Engine::Chromium);
        visit.ask("Wombat poop is");
        visit.run("$('#trivia').focus();", Value::Null);
        visit.devtools("Input.insertText", json!({ "text": " " }));
        visit.devtools("Input.imeSetComposition", json!({ "text": "square", "selectionStart": 6, "selectionEnd": 6 }));
        visit.wait(&format!("$('#score b').textContent === '{}'", cli_hee("Wombat poop is square")));
    }

    fn sound_is_off_until_asked_for_and_motion_can_be_reduced() {
        let visit = Visit::prepare(Engine::Chromium);
        visit.before_each_page("window.voices = 0; const start = OscillatorNode.prototype.start; OscillatorNode.prototype.start = function () { voices++; start.call(this); }; navigator.audioSession = {};");
        visit.devtools("Emulation.setEmulatedMedia", json!({ "features": [{ "name": "prefers-reduced-motion", "value": "reduce" }] }));
        visit.link(ENGLISH);
        let first = visit.run(&format!("await until(() => $('[data-hee]')); return {COUNTERS};"), Value::Null);
        assert_eq!(first, visit.hee());
        visit.click("#press");
        visit.sees(".own", "1");
        assert_eq!(visit.eval("voices"), 0);
        visit.click("#sound");
        visit.click("#press");
        assert_eq!(visit.eval("[voices, navigator.audioSession.type]"), json!([2, "playback"]));
        visit.sees(".beside", "Five of you would give 10 hee");
    }

    fn an_ime_neither_scores_nor_submits_until_it_is_done() {
        let visit = Visit::start(Engine::Chromium);
        visit.click("#trivia");
        visit.devtools("Input.imeSetComposition", json!({ "text": "k", "selectionStart": 1, "selectionEnd": 1 }));
        std::thread::sleep(std::time::Duration::from_millis(800));
        assert!(!visit.has("[data-hee]"));
        visit.devtools("Input.insertText", json!({ "text": JAPANESE }));
        assert_eq!(visit.hee(), cli_hee(JAPANESE));
        let press = "return $('#trivia').dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, cancelable: true, ...args }));";
        for confirming in [json!({ "isComposing": true, "keyCode": 13 }), json!({ "keyCode": 229 })] {
            assert_eq!(visit.run(press, confirming), true);
            assert!(!visit.has("#history"));
        }
        visit.run(press, json!({ "keyCode": 13 }));
        visit.sees("#history", JAPANESE);
    }

    fn markup_stays_text_wherever_it_comes_from(engine) {
        let (visit, folder) = (Visit::prepare(engine), Folder::new());
        visit.link(MARKUP);
        visit.sees("#history", MARKUP);
        visit.fill("#trivia", &format!("Typed {MARKUP}"));
        visit.keys("#trivia", ENTER);
        visit.sees("#history", &format!("Typed {MARKUP}"));
        visit.click("#tab-learn");
        visit.keys("#learn-file", &folder.file(&format!("{MARKUP}.csv"), format!("text,hee\n{MARKUP},50\nplain,{MARKUP}\n")));
        visit.sees("#data .loaded", MARKUP);
        visit.sees("#data td", MARKUP);
        assert!(!visit.has("img:not(#card)"));
    }

    fn texts_that_cannot_be_scored_say_why(engine) {
        let visit = Visit::prepare(engine);
        visit.visit(&format!("{}{BASE}#t=%E3%81%zz", visit.server.origin));
        visit.sees(".problem", "link is damaged");
        visit.fill("#trivia", &"赤い花と青い空と".repeat(90_000));
        visit.sees(".problem", "10000");
        assert!(!visit.requested("packs/ja"));
        for foreign in ["Les pieuvres ont trois cœurs et le sang bleu", "문어는 심장이 세 개다"] {
            visit.fill("#trivia", ENGLISH);
            visit.hee();
            visit.fill("#trivia", foreign);
            visit.sees(".problem", "not in Japanese or English");
            assert!(!visit.has("[data-hee]"));
        }
    }

    fn other_ways_to_write_a_text_score_the_same() {
        let visit = Visit::start(Engine::Chromium);
        let mut estimates = Vec::new();
        for text in ["パンダのDNAはクマに近い", "ﾊﾟﾝﾀﾞのＤＮＡはｸﾏに近い。", " ハ\u{309a}ンタ\u{3099}のDNAはクマに近い.　"] {
            visit.fill("#trivia", text);
            estimates.push(visit.wait("$('#score').dataset.estimate"));
        }
        assert!(estimates.iter().all(|estimate| *estimate == estimates[0]), "{estimates:?}");
    }

    fn rewordings_are_scored_and_can_be_picked(engine) {
        let visit = Visit::prepare(engine);
        visit.link("A big error occurred when NASA bought a cheap rocket");
        visit.click("#reword");
        visit.wait("$('#rewordings mark') !== null");
        visit.sees("#reword-status", &format!("Yours gets {} hee", visit.hee()));
        let new_words = "[...$('#rewordings .choice span').childNodes].filter((node) => node.tagName !== 'DEL').map((node) => node.textContent).join('')";
        let (text, shown) = (visit.eval(new_words), visit.eval("$('#rewordings .choice b').textContent"));
        assert!(visit.has("#rewordings del"));
        visit.click("#rewordings .choice");
        visit.wait(&format!("$('#trivia').value === {text}"));
        assert_eq!(shown, format!("{} hee", visit.hee()));
        assert_eq!(visit.hee(), cli_hee(text.as_str().unwrap()));
        visit.sees("#history", "A big error occurred when NASA bought a cheap rocket");
    }

    fn a_whole_file_comes_back_as_from_the_cli(engine) {
        let (visit, folder) = (Visit::start(engine), Folder::new());
        let file = folder.file("mixed.csv", format!("id,text\n1,{ENGLISH}\n2,{JAPANESE}\n3,\n4,=SUM(A1:A9)\n"));
        visit.click("#tab-file");
        visit.keys("#score-file", &file);
        visit.click("#score-csv");
        hee(&["score", "--file", &file, "--out", &folder.path("cli.csv")]).ok();
        assert_eq!(visit.downloaded("mixed-scored.csv"), std::fs::read(folder.path("cli.csv")).unwrap());
        visit.sees("#score-file-status", "Scored 3 rows; 1 could not");
    }
}

mod with_data {
    use super::*;

    browser_tests! {
        fn an_aired_text_shows_its_real_score_and_others_like_it() {
            let [text, real] = ["text", "hee"].map(|name| column(data("trivia-ja.csv"), name).swap_remove(5));
            let visit = Visit::prepare(Engine::Chromium);
            visit.link(&format!("{text}。"));
            visit.sees(".aired", &format!("{real} of 100 hee"));
            visit.ask(JAPANESE);
            visit.wait("$('.aired') === null");
            visit.sees("#similar .choice", " hee");
        }
    }
}
