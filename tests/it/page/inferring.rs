use super::*;

const COUNTERS: &str =
    "[...document.querySelectorAll('.panel b')].reduce((sum, counter) => sum + Number(counter.textContent), 0)";

browser_tests! {
    fn submitting_runs_the_counters_up_and_is_remembered_for_the_visit(engine) {
        let visit = Visit::start(engine);
        visit.keys("#trivia", ENGLISH);
        let total = visit.hee();
        let lowest = visit.run(&format!("$('#submit').click(); await until(() => {COUNTERS} < args); return $('#score').dataset.hee;"), json!(total));
        assert_eq!(lowest, total.to_string());
        visit.wait(&format!("{COUNTERS} === {total}"));
        visit.sees("#announcement", &format!("{total} hee"));
        visit.sees("#details", "does not check facts");
        visit.click(".examples .chip:last-child");
        visit.sees(".verdict", "plain statement");
        assert!(visit.hee() <= 40);
        visit.sees("#details .interval", "If it aired");
        assert_eq!(visit.eval("document.querySelectorAll('#history .choice').length"), 2);
        visit.reload();
        visit.sees("#submit", "Ask");
        assert!(!visit.has("#history"));
    }

    fn sound_is_off_until_asked_for_and_motion_can_be_reduced() {
        let visit = Visit::prepare(Engine::Chromium);
        visit.before_each_page("window.voices = 0; const start = OscillatorNode.prototype.start; OscillatorNode.prototype.start = function () { voices++; start.call(this); };");
        visit.devtools("Emulation.setEmulatedMedia", json!({ "features": [{ "name": "prefers-reduced-motion", "value": "reduce" }] }));
        visit.link(ENGLISH);
        let first = visit.run(&format!("await until(() => $('[data-hee]')); return {COUNTERS};"), Value::Null);
        assert_eq!(first, visit.hee());
        visit.click("#press");
        visit.sees(".own", "1");
        assert_eq!(visit.eval("voices"), 0);
        visit.click("#sound");
        visit.click("#press");
        assert_eq!(visit.eval("voices"), 2);
    }

    fn an_ime_neither_scores_nor_submits_until_it_is_done() {
        let visit = Visit::start(Engine::Chromium);
        visit.click("#trivia");
        visit.devtools("Input.imeSetComposition", json!({ "text": "k", "selectionStart": 1, "selectionEnd": 1 }));
        std::thread::sleep(std::time::Duration::from_millis(800));
        assert!(!visit.requested("packs/"));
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

    fn sharing_puts_the_text_in_the_address_and_editing_takes_it_out(engine) {
        let visit = Visit::start(engine);
        visit.fill("#trivia", "100% of A&B's #1 fans are \"odd\" + 変");
        let total = visit.hee();
        visit.click("#copy-link");
        let address = visit.wait("location.hash && location.href");
        visit.click("#save-card");
        assert!(visit.downloaded("hee.png").starts_with(b"\x89PNG"));
        visit.visit(address.as_str().unwrap());
        assert_eq!(visit.hee(), total);
        assert_eq!(visit.eval("$('#trivia').value"), "100% of A&B's #1 fans are \"odd\" + 変");
        visit.keys("#trivia", "!");
        visit.wait("location.hash === ''");
    }

    fn the_share_sheet_gets_the_link() {
        let visit = Visit::prepare(Engine::Chromium);
        visit.before_each_page("navigator.share = async (data) => { window.shared = data.url; };");
        visit.link(ENGLISH);
        visit.click("#share");
        assert!(visit.wait("window.shared").as_str().unwrap().ends_with(&link::fragment(ENGLISH)));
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
        assert!(!visit.has("img"));
    }

    fn texts_that_cannot_be_scored_say_why(engine) {
        let visit = Visit::prepare(engine);
        visit.visit(&format!("{}{BASE}#t=%E3%81%zz", visit.server.origin));
        visit.sees(".problem", "link is damaged");
        visit.fill("#trivia", &"赤い花と青い空と".repeat(90_000));
        visit.sees(".problem", "10000");
        assert!(!visit.requested("packs/"));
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
        let [text, shown] = ["span", "b"].map(|part| visit.eval(&format!("$('#rewordings .choice {part}').textContent")));
        visit.click("#rewordings .choice");
        visit.wait(&format!("$('#trivia').value === {text}"));
        assert_eq!(shown, format!("{} hee", visit.hee()));
        assert_eq!(visit.hee(), cli_hee(text.as_str().unwrap()));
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
            visit.fill("#trivia", JAPANESE);
            visit.wait("$('.aired') === null");
            visit.sees("#similar .choice", " hee");
        }
    }
}
