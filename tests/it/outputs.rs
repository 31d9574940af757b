//! What an export holds, and where it goes.

use std::fs;
use std::process::{Command, Stdio};

use hee::text::Lang;

use crate::support::browser::eventually;
use crate::support::cli::{cli_path, run};
use crate::support::*;

#[test]
fn json_lines_keeps_each_value_as_it_was_written() {
    let folder = Folder::new();
    let own = r#"{"id":123456789012345678901234,"text":"She bought a cheap car","tags":["a",1.50],"note":null,"n":"7""#;
    let (file, out) =
        (folder.file("in.jsonl", format!("{own}}}\n{{\"text\":\"Cats purr\"}}\n")), folder.path("out.jsonl"));
    for command in ["score", "augment"] {
        hee(&[command, "--file", &file, "--out", &out]).ok();
        let written = fs::read_to_string(&out).unwrap();
        assert!(written.starts_with(own) && json_lines(&out)[1].get("id").is_none(), "{written}");
    }
    assert!(fs::read_to_string(&out).unwrap().lines().nth(2).unwrap().starts_with(&own[..30]));
}

#[test]
fn no_separator_lays_a_formula_bare_and_headings_stay_as_they_were() {
    let folder = Folder::new();
    let file = folder.file("in.csv", ",text,n,n\n0,Cats purr;=1+1;x,\"a,=2\",b\n");
    for (name, start) in [("out.csv", ",text,n,n,lang"), ("out.tsv", "\ttext\tn\tn\tlang")] {
        hee(&["score", "--file", &file, "--out", &folder.path(name)]).ok();
        let written = fs::read_to_string(folder.path(name)).unwrap();
        assert!(
            written[3..].starts_with(start) && written.contains("\"Cats purr;=1+1;x\"") && written.contains("\"a,=2\"")
        );
    }
}

/// One table, in the ways that people save one.
fn variants(lang: Lang) -> Vec<(String, Vec<u8>)> {
    let texts = &column("data/starter.csv", lang.code())[..14];
    let rows: Vec<[String; 2]> = (0..).zip(texts).map(|(at, text)| [text.clone(), (at % 4).to_string()]).collect();
    let delimited = |delimiter: u8, header: [&str; 2]| {
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        writer.write_record(header).unwrap();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    };
    let json: String = rows
        .iter()
        .map(|[text, score]| format!("{{\"text\":{},\"score\":{score}}}\n", serde_json::json!(text)))
        .collect();
    let mut all = Vec::new();
    let plain = b",;\t|".map(|delimiter| delimited(delimiter, ["text", "score"]));
    for (number, text) in plain.into_iter().chain([delimited(b',', ["TEXT", "Score"]), json]).enumerate() {
        let legacy = if lang == Lang::Ja { encoding_rs::SHIFT_JIS } else { encoding_rs::WINDOWS_1252 };
        all.push((format!("{number}-legacy"), legacy.encode(&text).0.into()));
        all.push((
            format!("{number}-utf16"),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ));
        all.push((format!("{number}-blank"), format!("\n{}", text.replace('\n', "\r\n\r\n")).into()));
        if !text.starts_with('{') {
            all.push((format!("{number}-title"), format!("Our list\n\n{text}").into()));
        }
    }
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write(0, 0, "Our list").unwrap();
    let sheet = book.add_worksheet().write(0, 0, "Our list").unwrap().write_row(2, 1, ["Text", "SCORE"]).unwrap();
    sheet.write_row_matrix(4, 1, rows.iter().cloned()).unwrap();
    all.push(("book".to_owned(), book.save_to_buffer().unwrap()));
    let list = texts.join("\r\n\r\n");
    all.push(("list".to_owned(), format!("\u{feff}{list}").into()));
    all
}

#[test]
fn ordinary_variants_give_the_clean_result_through_every_command() {
    for lang in Lang::ALL {
        let (folder, mut clean) = (Folder::new(), None);
        for (name, bytes) in variants(lang) {
            let (file, model) = (folder.file(&name, bytes), folder.path("model"));
            let printed = ["score", "augment"].map(|command| hee(&[command, "--json", "--file", &file]).ok().stdout);
            let trained = hee(&["train", &file, "--no-eval", "--out", &model]);
            if name == "list" {
                trained.fails_with("no column holds scores")
            } else {
                drop(trained.ok())
            }
            let result = (printed, fs::read(model).unwrap());
            assert!(*clean.get_or_insert(result.clone()) == result, "{lang}: {name}");
        }
    }
}

#[cfg(unix)]
mod on_unix {
    use super::*;

    fn shell(script: &str, folder: &Folder) -> cli::Run {
        folder.file("in.txt", "Owls cannot move their eyes\n");
        run(Command::new("bash").args(["-c", script, &cli_path()]).current_dir(folder.path("")), b"")
    }

    #[test]
    fn streams_are_appended_to_and_a_dash_is_standard_output() {
        let folder = Folder::new();
        for out in ["/dev/stdout >> log", "- >> log", "/dev/fd/3 3>> log"] {
            let log = folder.file("log", "earlier\n");
            shell(&format!("\"$0\" score --file in.txt --out {out}"), &folder).ok();
            let log = fs::read_to_string(log).unwrap();
            assert!(log.starts_with("earlier\n") && log.contains("Owls cannot"), "{out}: {log}");
        }
        assert!(fs::metadata(folder.path("-")).is_err());
        shell("\"$0\" score --file in.txt --out - >> in.txt", &folder).fails_with("another file than the inputs");
    }

    #[test]
    fn a_read_only_file_is_refused_and_a_failed_write_names_the_output() {
        let folder = Folder::new();
        let kept = folder.file("kept.csv", "mine");
        shell("chmod a-w kept.csv; \"$0\" score --file in.txt --out kept.csv", &folder).fails_with("read-only");
        assert_eq!(fs::read_to_string(kept).unwrap(), "mine");
        let full = shell("trap '' XFSZ; ulimit -f 0; \"$0\" score --file in.txt --out big.csv", &folder);
        full.fails_with("hee: cannot write big.csv");
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
    }

    #[test]
    fn a_signal_leaves_no_draft() {
        for signal in ["-INT", "-TERM"] {
            let folder = Folder::new();
            let mut command = Command::new(cli_path());
            command.args(["augment", "--out", &folder.path("out.csv")]).stdin(Stdio::piped()).stderr(Stdio::piped());
            let mut child = command.spawn().unwrap();
            // Its notice about this text shows that it is under way.
            let mut input = child.stdin.take().unwrap();
            std::io::Write::write_all(&mut input, b"An error\n\n").unwrap();
            std::io::Read::read_exact(child.stderr.as_mut().unwrap(), &mut [0]).unwrap();
            let files = || fs::read_dir(folder.path("")).unwrap().count();
            eventually("the draft", || (files() == 1).then_some(()));
            Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
            assert!(!child.wait().unwrap().success() && files() == 0);
        }
    }
}

#[test]
fn the_binary_prints_the_notices_of_its_dictionaries_data_and_crates() {
    let printed = hee(&["licenses"]).ok().stdout;
    let makers = ["Nara Institute", "Princeton University", "UniDic Consortium", "SUBTLEX", "Tatoeba", "calamine v"];
    assert_each(makers, |maker| printed.contains(maker));
}
