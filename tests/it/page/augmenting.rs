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
            visit.click(".rejected");
        }
    }

    fn the_verdict_and_its_export_are_those_of_the_cli(engine) {
        let (visit, folder) = (Visit::start(engine), Folder::new());
        let file = folder.file("rare.csv", imbalanced(Lang::En));
        visit.click("#tab-augment");
        visit.keys("#augment-file", &file);
        visit.click("#compare");
        let verdict = visit.sees("#verdict", ".");
        assert_eq!(visit.eval("document.querySelectorAll('#arms tbody tr').length"), 16);
        visit.click("#export-winner");
        assert!(hee(&["compare", &file, "--class", "trivia", "--out", &folder.path("cli.csv")]).ok().stderr.contains(&verdict));
        assert!(visit.downloaded("rare-augmented.csv") == std::fs::read(folder.path("cli.csv")).unwrap());
    }

    fn the_explorer_draws_a_cloud_from_shipped_or_own_vectors() {
        let (visit, folder) = (Visit::start(Engine::Chromium), Folder::new());
        visit.click("#tab-augment");
        visit.keys("#word", &format!("frog{ENTER}"));
        assert!(visit.sees("#cloud button", "toad").contains("0."));
        visit.click("#random-word");
        visit.wait("$('#cloud strong').textContent !== 'frog'");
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
