use hee::text::Lang;

use super::*;

/// Checks the tab that is showing. With `HEE_SCREENSHOTS` set to a folder, also saves a picture of it there.
fn audit(visit: &Visit, name: &str) {
    let axe = std::fs::read_to_string(std::env::var("HEE_AXE").expect("scripts/test sets HEE_AXE")).unwrap();
    visit.devtools("Runtime.evaluate", json!({ "expression": axe }));
    for (width, scheme) in [(320, "light"), (390, "dark"), (1200, "light"), (1280, "dark")] {
        visit.devtools(
            "Emulation.setEmulatedMedia",
            json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] }),
        );
        visit.resize(width, 700);
        let violations = visit.eval("(await axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)");
        assert_eq!(violations, json!([]), "{name} at {width} px");
        assert_eq!(
            visit.eval("document.documentElement.scrollWidth <= document.documentElement.clientWidth"),
            true,
            "{name} at {width} px"
        );
        let is_cut_off = "(node) => node.checkVisibility() && !node.closest('.scroll, .unseen') && (node.scrollWidth > node.clientWidth + 1 && node.clientWidth > 0 || node.getBoundingClientRect().right > innerWidth)";
        let cut_off = visit.eval(&format!("[...document.querySelectorAll('button, a, p, h2, h3, b')].filter({is_cut_off}).map((node) => node.outerHTML)"));
        assert_eq!(cut_off, json!([]), "{name} at {width} px");
        if let Ok(folder) = std::env::var("HEE_SCREENSHOTS") {
            visit.resize(width, visit.eval("document.documentElement.scrollHeight").as_u64().unwrap() as u32);
            visit.screenshot(format!("{folder}/{name}-{width}.png"));
        }
    }
}

browser_tests! {
    fn every_tab_passes_axe_and_fits_a_phone() {
        for (lang, text) in [(Lang::En, "A big error occurred when NASA bought a cheap rocket"), (Lang::Ja, JAPANESE)] {
            let (code, folder) = (lang.code(), Folder::new());
            let visit = Visit { server: Server::start(dist), browser: Browser::open(Engine::Chromium, code) };
            visit.home();
            visit.wait("$('#trivia') !== null");
            audit(&visit, &format!("{code}-empty"));
            visit.fill("#trivia", text);
            visit.click("#submit");
            visit.click("#reword");
            visit.wait("$('#rewordings mark') !== null && $('#card') !== null");
            visit.run("document.querySelectorAll('.infer details').forEach((fold) => { fold.open = true; });", Value::Null);
            audit(&visit, &format!("{code}-infer"));
            visit.click("#tab-daily");
            for round in 0..5 {
                visit.click("#daily .fact:enabled");
                if round == 2 {
                    audit(&visit, &format!("{code}-round"));
                }
                visit.click("#next");
            }
            audit(&visit, &format!("{code}-day"));
            visit.visit(&format!("{}{BASE}{}", visit.server.origin, link::challenge_fragment(&text_scoring(90..101))));
            visit.click("#press");
            audit(&visit, &format!("{code}-challenge"));
            visit.click("#reveal");
            visit.wait("$('#card') !== null");
            audit(&visit, &format!("{code}-gem"));
            visit.click("#tab-file");
            visit.keys("#score-file", &folder.file("facts.csv", starter(lang, 60)));
            visit.click("#score-csv");
            visit.sees("#score-file-status", "60");
            audit(&visit, &format!("{code}-file"));
            for button in ["#tab-learn", &format!("#use-starter-{code}"), "#learn"] {
                visit.click(button);
            }
            visit.wait("$('#report') !== null");
            audit(&visit, &format!("{code}-learn"));
            visit.click("#tab-augment");
            visit.click("#sentence-example");
            visit.click(".word.open");
            visit.click("#random-word");
            visit.keys("#augment-file", &folder.file(&format!("{}.csv", "a-long-name".repeat(9)), imbalanced(lang)));
            visit.click(".preview .swap");
            visit.click("#compare");
            visit.wait("$('#arms') !== null && $('#cloud') !== null");
            audit(&visit, &format!("{code}-augment"));
            visit.click("#tab-learn");
            visit.keys("#learn-file", &folder.file("classes.csv", imbalanced(lang)));
            visit.sees("#data .loaded", "classes.csv");
            visit.click("#learn");
            visit.click("#in-python summary");
            visit.wait("$('.matrix') !== null");
            audit(&visit, &format!("{code}-classes"));
            visit.click("#try-it");
            visit.fill("#trivia", text);
            visit.sees("#label", "");
            audit(&visit, &format!("{code}-classified"));
        }
    }

    fn the_keyboard_alone_gets_a_score() {
        let visit = Visit::start(Engine::Chromium);
        visit.wait("$('#trivia') !== null");
        let press = |key: &str, code: u32, text: &str| {
            for kind in ["keyDown", "keyUp"] {
                visit.devtools("Input.dispatchKeyEvent", json!({ "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text }));
            }
        };
        let mut stops = Vec::new();
        for _ in 0..11 {
            press("Tab", 9, "");
            stops.push(visit.eval("document.activeElement.id || document.activeElement.className"));
        }
        assert_eq!(json!(stops), json!(["tab-infer", "tab-daily", "interface", "tab-file", "tab-learn", "tab-augment", "trivia", "submit", "press", "sound", "chip"]));
        press("Enter", 13, "\r");
        assert!(visit.hee() >= 60);
    }
}
