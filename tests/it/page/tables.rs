use super::*;

/// Sets one of the menus for the sheet, the header, the format and the encoding.
fn overrule(visit: &Visit, menu: usize, option: &str) {
    visit.fill(&format!("#whole-file .file-choices label:nth-child({menu}) select"), option);
}

browser_tests! {
    fn the_page_says_what_it_read_and_takes_another_sheet_or_header() {
        let (visit, folder) = (Visit::start(Engine::Chromium), Folder::new());
        visit.click("#tab-file");
        let file = folder.file("survey.xlsx", crate::workbooks::with_cover());
        visit.keys("#score-file", &file);
        visit.sees("#whole-file .loaded", "sheet \"March\"; header on line 1; texts in column 1 \"text\"; left out: sheet \"About\"");
        overrule(&visit, 1, "April");
        visit.sees("#whole-file .loaded", "12 rows; Excel workbook, sheet \"April\"");
        visit.click("#score-xlsx");
        hee(&["score", "--file", &file, "--sheet", "April", "--out", &folder.path("cli.xlsx")]).ok();
        assert!(visit.downloaded("survey-scored.xlsx") == std::fs::read(folder.path("cli.xlsx")).unwrap());

        visit.keys("#score-file", &folder.file("unclear.csv", "animal,n\nbarn owl,x\nhouse cat,y\n"));
        visit.sees("#whole-file .problem", "whether line 1 is a header or data");
        overrule(&visit, 1, "data");
        visit.sees("#whole-file .loaded", "3 rows; CSV; no header");
    }

    fn a_bad_file_is_named_and_the_good_table_stays() {
        let (visit, folder) = (Visit::start(Engine::Chromium), Folder::new());
        visit.click("#tab-file");
        visit.keys("#score-file", "tests/data/libreoffice/formats.xlsx".parse::<std::path::PathBuf>().unwrap().canonicalize().unwrap().to_str().unwrap());
        visit.sees("#whole-file td", "2024-03-01");
        let bad = [("page.xls", "<html><table>", "HTML or XML"), ("stray.csv", "text,n\n\"a, b\",1\n\"open,2\n", "quote opened on line 3")];
        for (name, content, cause) in bad {
            visit.keys("#score-file", &folder.file(name, content));
            assert!(visit.sees("#whole-file .problem", cause).contains(name));
            visit.sees("#whole-file .loaded", "formats.xlsx");
        }
    }

    fn of_two_columns_with_one_name_the_one_picked_is_learned() {
        let (visit, folder) = (Visit::start(Engine::Chromium), Folder::new());
        let rows = held_out("en", 20).into_iter().enumerate().map(|(at, text)| vec![text, (at % 3).to_string(), format!("{at}.5")]);
        let file = folder.file("twins.csv", csv_of(&["text", "score", "score"], rows));
        visit.click("#tab-learn");
        visit.keys("#learn-file", &file);
        visit.sees("#data .problem", "2 and 3 are both named");
        visit.fill("#learn-score-column", "score (column 3)");
        visit.click("#learn");
        visit.click("#download-learned");
        hee(&["train", &file, "--label-column", "3", "--out", &folder.path("cli.model")]).ok();
        assert!(visit.downloaded("hee-en.model") == std::fs::read(folder.path("cli.model")).unwrap());
    }
}
