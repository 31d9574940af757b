use hee::text::Lang;

use super::*;

browser_tests! {
    fn the_page_learns_the_very_model_that_the_cli_does(engine) {
        let (visit, folder) = (Visit::start(engine), Folder::new());
        let file = folder.file("own.csv", starter(Lang::Ja, 300));
        visit.click("#tab-learn");
        visit.keys("#learn-file", &file);
        visit.fill("#variants", "1");
        visit.click("#learn");
        visit.sees("#report", "The synonym variants");
        assert!(["#scatter", "#histogram", "#features li", "#curve", "#report td"].iter().all(|css| visit.has(css)));
        visit.click("#download-learned");
        let report = hee(&["train", &file, "--augment", "1", "--json", "--out", &folder.path("cli.model")]).json().remove(0);
        assert!(visit.downloaded("hee-ja.model") == std::fs::read(folder.path("cli.model")).unwrap());
        visit.sees("#report .figures", &format!("MSE {:.5}", report["mse"].as_f64().unwrap()));
    }

    fn a_model_is_imported_named_bypassed_by_links_and_reset(engine) {
        let (visit, folder) = (Visit::start(engine), Folder::new());
        let model = folder.path("mine.model");
        hee(&["train", &folder.file("own.csv", starter(Lang::En, 200)), "--no-eval", "--out", &model]).ok();
        visit.click("#tab-learn");
        visit.keys("#import", &folder.file("cut.model", &std::fs::read(&model).unwrap()[..900]));
        visit.sees("#models .problem", "cut off or altered");
        visit.keys("#import", &model);
        visit.sees("#models", "your own model (mine.model)");
        visit.reload();
        visit.agrees_with_cli(&held_out("en", 20), Some(&model));
        visit.click("#tab-infer");
        visit.ask(ENGLISH);
        visit.sees(".model", "mine.model");
        visit.sees("#sharing", "opens with the standard model");
        visit.link(ENGLISH);
        assert_eq!(visit.hee(), cli_hee(ENGLISH));
        visit.sees(".model", "standard");
        visit.click("#tab-learn");
        visit.click("#reset-en");
        visit.sees("#models", "English: the standard model");
        visit.home();
        visit.agrees_with_cli(&held_out("en", 100), None);
    }

    fn infer_works_while_learning_and_cancel_keeps_the_last_model(engine) {
        let visit = Visit::start(engine);
        visit.learn_starter();
        visit.click("#export-en");
        let before = visit.downloaded("hee-en.model");
        visit.fill("#recipe", "original");
        visit.fill("#trials", "5000");
        visit.click("#learn");
        visit.wait("$('#training progress')?.value > 0 && $('#curve') !== null");
        visit.click("#tab-infer");
        visit.keys("#trivia", ENGLISH);
        visit.hee();
        visit.click("#tab-learn");
        visit.click("#training .cancel");
        visit.sees("#training .problem", "Cancelled");
        visit.reload();
        visit.click("#tab-learn");
        visit.click("#export-en");
        assert!(visit.downloaded("hee-en.model") == before);
    }

    fn original_shows_its_tuned_and_nested_figures_as_the_cli_does() {
        let (visit, folder) = (Visit::start(Engine::Chromium), Folder::new());
        let file = folder.file("own.csv", starter(Lang::Ja, 300));
        visit.click("#tab-learn");
        visit.keys("#learn-file", &file);
        visit.fill("#recipe", "original");
        visit.fill("#trials", "40");
        visit.click("#learn");
        let cli = hee(&["train", &file, "--recipe", "original", "--trials", "40", "--json", "--out", &folder.path("m")]).json().remove(0);
        for (label, field) in [("nested", "mse"), ("As tuned", "tuned_mse")] {
            assert!(visit.sees("#report .figures p", label).contains(&format!("{:.5}", cli[field].as_f64().unwrap())));
        }
    }

    fn every_form_of_a_table_reads_alike() {
        let (visit, folder) = (Visit::start(Engine::Chromium), Folder::new());
        visit.click("#tab-learn");
        for (name, bytes) in crate::tables::forms() {
            visit.keys("#learn-file", &folder.file(name, bytes));
            visit.sees("#data .loaded", &format!("{name}: 3 rows"));
            visit.sees("#data td", crate::tables::first_text(name));
        }
    }

    fn pasted_cells_get_a_picker_reasons_and_their_own_scale() {
        let visit = Visit::start(Engine::Chromium);
        let rows: String = (0..).zip(held_out("en", 8)).map(|(at, text)| format!("{text}\t{at}\t{}.5\n", text.len())).collect();
        visit.click("#tab-learn");
        visit.fill("#learn-paste", &format!("line\tfirst\tsecond\n{rows}An odd one\t1\t?\n"));
        visit.sees("#data .problem", "line, first, second");
        visit.fill("#learn-score-column", "second");
        visit.click("#skipped summary");
        visit.sees("#skipped", "Line 56: The score \"?\" is not a number");
        visit.click("#learn");
        visit.click("#try-it");
        visit.keys("#trivia", ENGLISH);
        visit.wait("$('#score').dataset.estimate");
        assert!(!visit.has("[data-hee]") && !visit.has(".panel"));
    }

    fn a_dropped_file_is_read() {
        let visit = Visit::start(Engine::Chromium);
        visit.click("#tab-learn");
        visit.wait("$('#data .drop') !== null");
        let drop = "const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File(['text,hee\\nOwls cannot move their eyes,70'], 'dropped.csv'));
                    $('#data .drop').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));";
        visit.run(drop, Value::Null);
        visit.sees("#data .loaded", "dropped.csv: 1 row");
    }
}

mod with_data {
    use super::*;

    browser_tests! {
        fn learn_on_the_list_reload_infer_export_and_agree_with_the_cli(engine) {
            let (visit, folder) = (Visit::start(engine), Folder::new());
            visit.click("#tab-learn");
            visit.sees("#use-list", "The show's list");
            visit.click("#use-list");
            visit.sees("#data .loaded", "1032 rows");
            visit.fill("#learn-seed", "7");
            visit.click("#learn");
            visit.sees("#report", "a little better than always guessing");
            visit.reload();
            visit.click("#tab-learn");
            visit.click("#export-ja");
            let model = folder.file("exported.model", visit.downloaded("hee-ja.model"));
            visit.click("#tab-infer");
            visit.agrees_with_cli(&held_out("ja", 5), Some(&model));
            visit.ask(JAPANESE);
            visit.sees(".model", "your own Japanese model");
        }

        fn a_site_without_the_list_fetches_and_checks_it_on_a_click() {
            let visit = Visit::prepare(Engine::Chromium);
            let host = |list: Vec<u8>| move |target: &str| match dist(target) {
                _ if target == "/pinned" => Reply::ok(list.clone()),
                _ if target.contains("/data/") => Reply::status(404),
                page if target == BASE => Reply { body: String::from_utf8_lossy(&page.body).replace("\"yes\"", "\"no\"").into(), ..page },
                other => other,
            };
            visit.server.answer(host(b"trivias_list = []".to_vec()));
            visit.before_each_page(&format!("const real = fetch; fetch = (url, options) => real(url === {:?} ? '/pinned' : url, options);", hee::show::aired::PINNED_URL));
            visit.home();
            visit.click("#tab-learn");
            visit.sees("#use-list", "Download");
            assert!(!visit.requested("/pinned"));
            visit.click("#use-list");
            visit.sees("#data .problem", "differs from the pinned copy");
            visit.server.answer(host(pinned_list()));
            visit.click("#data .retry");
            visit.sees("#data .loaded", "1032 rows");
            visit.link(JAPANESE);
            visit.sees("#similar", "from the show");
        }
    }
}
