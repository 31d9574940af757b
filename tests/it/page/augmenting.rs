use hee::text::Lang;

use super::*;

browser_tests! {
    fn the_file_workflow_gives_what_the_cli_gives(engine) {
        let (visit, folder) = (Visit::start(engine), Folder::new());
        visit.click("#tab-augment");
        for (lang, mode) in [(Lang::En, "safe"), (Lang::Ja, "raw")] {
            let name = format!("{}.csv", lang.code());
            let file = folder.file(&name, imbalanced(lang));
            visit.keys("#augment-file", &file);
            visit.sees("#workflow .loaded", &format!("{name}: 225 rows"));
            visit.sees("#balance .chosen", "trivia25");
            for (css, value) in [("#mode", mode), ("#amount", "a count"), ("#count", "60"), ("#keep", "0.7"), ("#seed", "42"), ("#protect", "the world")] {
                visit.fill(css, value);
            }
            visit.wait(&format!("/[ぁ-ん]/.test($('.preview .example')?.textContent ?? '{}') === {}", if lang == Lang::Ja { "" } else { "あ" }, lang == Lang::Ja));
            visit.click(".preview .swap");
            let pair = visit.wait("[...document.querySelectorAll('.rejected')].pop()?.textContent").as_str().unwrap().replace(" → ", "=");
            for (button, extension) in [("#augment-csv", "csv"), ("#augment-jsonl", "jsonl")] {
                visit.click(button);
                let out = folder.path(&format!("cli.{extension}"));
                let options = ["--class", "trivia", "--count", "60", "--keep", "0.7", "--seed", "42", "--protect", "the world"];
                hee(&[&["augment", "--file", &file, "--mode", mode, "--reject", &pair, "--out", &out][..], &options].concat()).ok();
                assert!(visit.downloaded(&format!("{}-augmented.{extension}", lang.code())) == std::fs::read(out).unwrap());
            }
            visit.sees("#augment-status", "225 original rows");
            visit.click(".preview .rejected");
        }
    }

    fn the_verdict_and_its_export_are_those_of_the_cli(engine) {
        let (visit, folder) = (Visit::start(engine), Folder::new());
        let file = folder.file("rare.csv", imbalanced(Lang::En));
        visit.click("#tab-augment");
        visit.keys("#augment-file", &file);
        visit.click("#compare");
        let verdict = visit.sees("#verdict", ".");
        assert_eq!(visit.eval("['#arms', '#other-arms'].map((id) => $(id).tBodies[0].rows.length)"), json!([6, 10]));
        visit.click("#export-winner");
        let cli = hee(&["compare", &file, "--class", "trivia", "--out", &folder.path("cli.csv"), "--model", &folder.path("cli.model")]);
        assert!(cli.ok().stderr.contains(&verdict));
        visit.sees("#augment-status", "sample_weight");
        visit.click("#save-winner");
        visit.sees("#winner-status", "in use");
        visit.click("#tab-learn");
        visit.click("#export-en");
        assert!(visit.downloaded("hee-en.model") == std::fs::read(folder.path("cli.model")).unwrap());
        assert!(visit.downloaded("rare-augmented.csv") == std::fs::read(folder.path("cli.csv")).unwrap());
    }

    fn any_sentence_is_previewed_and_its_settings_carry_over_to_the_table(engine) {
        let (visit, folder, text) = (Visit::start(engine), Folder::new(), "She bought a cheap car in Dublin");
        let safe = "$('.variants > :first-child')?.textContent";
        visit.click("#tab-augment");
        visit.keys("#sentence", text);
        let cli = hee(&["augment", "--count", "4", text]).ok().stdout;
        visit.wait(&format!("{safe}?.endsWith({})", json!(cli.replace('\n', ""))));
        visit.sees(".variants > :last-child .swap", "");
        for (word, said) in [(7, "looks like a name"), (1, "no synonym"), (2, "purchased")] {
            visit.click(&format!(".word:nth-child({word})"));
            visit.sees(".candidates", said);
        }
        visit.click(".candidate");
        visit.sees("#try-out .rejected", "bought → purchased");
        visit.fill(".candidates input", "snagged");
        visit.fill("#protect", "CHEAP car");
        visit.fill("#rate", "100");
        visit.wait(&format!("{safe}?.endsWith('meaningShe snagged a cheap car in Dublin')"));

        let rows = [text, "He buys a house"].map(|text| vec![text, "rare"]).into_iter().chain(vec![vec!["Rain fell", "usual"]; 30]);
        let file = folder.file("few.csv", csv_of(&["text", "label"], rows));
        visit.keys("#augment-file", &file);
        visit.sees(".preview", "She snagged a cheap car");
        assert!(!visit.sees(".preview .example", "buys").contains("purchases"));
        visit.sees("#forecast", "of the 28 new rows");
        visit.fill("#fill", "copies");
        visit.sees("#forecast", "make up for the rest");
        visit.fill("#amount", "balancing every class");
        visit.click("#augment-csv");
        let options = ["--reject", "bought=purchased", "--swap", "bought=snagged", "--protect", "CHEAP car", "--keep", "0"];
        hee(&[&["augment", "--file", &file, "--balance", "--fill", "copies", "--out", &folder.path("cli.csv")][..], &options].concat()).ok();
        assert!(visit.downloaded("few-augmented.csv") == std::fs::read(folder.path("cli.csv")).unwrap());
    }

    fn the_explorer_draws_a_cloud_from_shipped_or_own_vectors() {
        let (visit, folder) = (Visit::start(Engine::Chromium), Folder::new());
        visit.click("#tab-augment");
        visit.keys("#word", &format!("frog{ENTER}"));
        assert!(visit.sees("#cloud button", "toad").contains("0."));
        visit.click("#random-word");
        visit.wait("($('#cloud strong')?.textContent ?? 'frog') !== 'frog'");
        let vectors = folder.file("own.txt", "frog 1 0 0\nprince 0.9 0.1 0\nlorry 0 1 0\n");
        hee(&["pack", &vectors, "--lang", "en", "--out", &folder.path("own.pack")]).ok();
        visit.click("#own-vectors summary");
        visit.keys("#pack", &vectors);
        visit.sees("#own-vectors .problem", "not a Hee pack");
        visit.keys("#pack", &folder.path("own.pack"));
        visit.sees("#pack-status", "own.pack");
        visit.fill("#word", "frog");
        visit.click("#look-up");
        visit.sees("#cloud button", "prince0.99");
    }
}
