//! Classifiers, the shelf, the ranked list, and taking a model elsewhere.

use std::process::Command;

use hee::Lang;

use super::*;
use crate::support::cli::{cli_path, run};

const EXAMPLE: &str = "The parcel arrived late";

impl Visit {
    fn learn_file(&self, file: &str) {
        self.click("#tab-learn");
        self.keys("#learn-file", file);
        self.sees("#data .loaded", file.rsplit('/').next().unwrap());
        self.click("#learn");
        self.sees("#learn-status", "Done");
    }

    fn shelf(&self, names: &[&str]) {
        self.wait(&format!(
            "[...document.querySelectorAll('.entry input')].map((input) => input.value).join() === '{}'",
            names.join(",")
        ));
    }
}

browser_tests! {
    fn a_classifier_is_the_clis_and_names_a_typed_texts_class_and_words(engine) {
        let (visit, folder) = (Visit::start(engine), Folder::new());
        let (file, model) = (folder.file("kinds.csv", imbalanced(Lang::Ja)), folder.path("cli.model"));
        visit.learn_file(&file);
        let report = hee(&["train", &file, "--json", "--out", &model]).json().remove(0);
        visit.sees("#report .figures", &format!("Macro-F1{:.3}", number(&report["macro_f1"])));
        visit.sees("#report", "225 Japanese rows of kinds.csv: a classifier of 2 classes");
        visit.click("#download-learned");
        assert!(visit.downloaded("hee-ja.model") == std::fs::read(&model).unwrap());
        visit.click("#try-it");
        visit.keys("#trivia", JAPANESE);
        let cli = hee(&["score", "--json", "--model", &model, JAPANESE]).json().remove(0);
        let label = cli["label"].as_str().unwrap();
        visit.wait(&format!("$('#label')?.dataset.label === '{label}' && $('#label').dataset.probability == {}", cli["probabilities"][label]));
        visit.sees(".part", "キリン");
    }

    fn labels_that_could_be_codes_are_asked_about() {
        let (visit, folder) = (Visit::start(Engine::Chromium), Folder::new());
        let rows = held_out("en", 8).into_iter().enumerate().map(|(at, text)| vec![text, (at % 4).to_string()]);
        visit.click("#tab-learn");
        visit.keys("#learn-file", &folder.file("coded.csv", csv_of(&["text", "label"], rows)));
        visit.sees("#training", "scores or classes");
        assert!(!visit.has("#learn"));
        visit.fill("#task", "classes");
        visit.click("#learn");
        visit.sees("#report", "no better than guessing");
    }

    fn the_shelf_keeps_every_model_with_its_report_until_it_is_deleted(engine) {
        let (visit, folder) = (Visit::prepare(engine), Folder::new());
        visit.home();
        visit.run("navigator.storage.persist = async () => { window.persisted = true; };", Value::Null);
        visit.learn_file(&folder.file("first.csv", starter(Lang::En, 60)));
        visit.learn_file(&folder.file("second.csv", imbalanced(Lang::En)));
        assert_eq!(visit.eval("window.persisted"), true);
        visit.fill(".in-use input", "Kinds");
        visit.sees("#models", "your own model (Kinds)");
        visit.click("#reset-en");
        visit.sees("#models", "English: the standard model");
        visit.keys("#import", std::fs::canonicalize("tests/data/v1/en-default.model").unwrap().to_str().unwrap());
        visit.shelf(&["en-default.model", "Kinds", "first.csv"]);
        visit.click(".entry:last-child .use");
        visit.click(".entry:last-child .delete");
        visit.sees("#models", "English: the standard model");
        visit.click("#undo");
        visit.shelf(&["en-default.model", "Kinds", "first.csv"]);
        visit.click(".entry:first-child .delete");
        visit.shelf(&["Kinds", "first.csv"]);
        visit.reload();
        visit.shelf(&["Kinds", "first.csv"]);
        visit.sees("#models", "your own model (first.csv)");
        visit.click(".entry:first-child .open-report");
        visit.sees("#report", "rows of second.csv");
    }

    fn a_scored_file_is_listed_best_first_sorted_and_cut_to_its_top() {
        let (visit, folder) = (Visit::start(Engine::Chromium), Folder::new());
        let file = folder.file("facts.csv", starter(Lang::En, 200));
        let best = hee(&["score", "--json", "--file", &file, "--top", "200"]).json();
        let first_row = |cell: usize, text: &str| visit.wait(&format!("$('.ranked td:nth-child({cell})')?.textContent === {}", json!(text)));
        visit.click("#tab-file");
        visit.keys("#score-file", &file);
        visit.click("#score-show");
        first_row(2, best[0]["text"].as_str().unwrap());
        visit.click("#later");
        first_row(2, best[25]["text"].as_str().unwrap());
        visit.click(".ranked th:nth-child(1) button");
        first_row(1, &best[199]["hee"].to_string());
        visit.click(".ranked th:nth-child(3) button");
        first_row(3, "2");
        visit.fill("#top", "7");
        visit.click("#top-csv");
        hee(&["score", "--file", &file, "--top", "7", "--out", &folder.path("top.csv")]).ok();
        assert!(visit.downloaded("facts-top-7.csv") == std::fs::read(folder.path("top.csv")).unwrap());
    }

    fn the_lines_that_the_page_offers_run_as_printed_and_agree() {
        let (visit, folder) = (Visit::start(Engine::Chromium), Folder::new());
        visit.learn_file(&folder.file("kinds.csv", imbalanced(Lang::En)));
        visit.click("#download-learned");
        let model = visit.downloaded("hee-en.model");
        let cli = hee(&["score", "--json", "--model", &folder.file("hee-en.model", &model), EXAMPLE]).json().remove(0);
        let printed = |id: &str| visit.eval(&format!("$('#{id} code').textContent")).as_str().unwrap().to_owned();
        let root = std::env::current_dir().unwrap();
        let path = format!("{}:{}", cli_path().trim_end_matches("hee"), std::env::var("PATH").unwrap());
        let in_folder = |program: &str, arguments: &[&str]| run(Command::new(program).args(arguments).current_dir(folder.path("")).env("PATH", &path), b"");
        in_folder("cp", &["-R", root.join("dist").to_str().unwrap(), "dist"]).ok();
        for (program, id, name) in [("sh", "in-shell", "use.sh"), ("python3", "in-python", "use.py"), ("node", "in-node", "use.mjs")] {
            assert_eq!(in_folder(program, &[&folder.file(name, printed(id))]).json(), std::slice::from_ref(&cli), "{program}");
        }
        assert_eq!(printed("in-rust"), std::fs::read_to_string("examples/use_model.rs").unwrap());
        let rust = in_folder(env!("CARGO"), &["run", "--quiet", "--example", "use_model", "--manifest-path", root.join("Cargo.toml").to_str().unwrap()]);
        let label = cli["label"].as_str().unwrap();
        assert!(rust.ok().stdout.contains(&format!("({label:?}, {})", cli["probabilities"][label])));

        let page = format!("<script>console.log = (line) => {{ window.line = line; }};</script><script type=module>{}</script>", printed("in-browser"));
        visit.server.answer(move |target| match target {
            "/mine/" => Reply::ok(page.clone()).with("Content-Type", "text/html"),
            "/mine/hee-en.model" => Reply::ok(model.clone()),
            _ => dist(target),
        });
        visit.visit(&format!("{}/mine/", visit.server.origin));
        assert_eq!(serde_json::from_str::<Value>(visit.wait("window.line").as_str().unwrap()).unwrap(), cli);
    }

    fn the_module_gives_the_clis_fields_for_the_shipped_models_and_names_a_bad_one(engine) {
        let (visit, texts) = (Visit::start(engine), [ENGLISH, JAPANESE, "", "Sunny days are bright"]);
        let script = "const { Hee } = await import(new URL('hee.js', location)), hee = await Hee.load();
            const refusal = await Hee.load({ model: new Uint8Array(9) }).catch((error) => error.message);
            return JSON.stringify([await Promise.all(args.map((text) => hee.score(text))), refusal]);";
        let found: Value = serde_json::from_str(visit.run(script, json!(texts)).as_str().unwrap()).unwrap();
        let figures = |line: &Value| ["hee", "estimate", "low", "high", "trivia", "rank"].map(|name| line[name].as_f64());
        for (module, cli) in found[0].as_array().unwrap().iter().zip(hee(&[&["score", "--json"][..], &texts].concat()).json()) {
            assert_eq!((figures(module), &module["note"], &module["reason"]), (figures(&cli), &cli["note"], &cli["reason"]));
        }
        assert_eq!((found[0].as_array().unwrap().len(), &found[1]), (4, &json!("this is not a Hee pack or model")));
    }
}
