//! Each job at a usual size and at ten times that.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use hee::text::Lang;

use crate::support::Folder;
use crate::support::cli::cli_path;
use crate::{inputs, page};

/// Wall time and peak resident memory, which Linux reports.
fn measure(arguments: &[&str]) -> String {
    let (start, mut kilobytes) = (Instant::now(), 0);
    let mut child =
        Command::new(cli_path()).args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let peak =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok());
        kilobytes = peak.unwrap_or(kilobytes);
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait().unwrap().success(), "{arguments:?}");
    format!("{:.1} s, {} MB", start.elapsed().as_secs_f64(), kilobytes * 1_024 / 1_000_000_u64)
}

fn at_both_sizes(job: &str, lang: Lang, rows: usize, run: impl Fn(&str, usize) -> String) {
    let folder = Folder::new();
    let [small, large] = [rows / 10, rows].map(|rows| run(&folder.file("table.csv", inputs::table(lang, rows)), rows));
    println!("| {job}, {lang} | {rows} | {small} | {large} |");
}

fn in_page(
    tab: &str,
    prepare: impl Fn(&crate::support::browser::Browser),
    [input, button, status]: [&str; 3],
    file: &str,
) -> String {
    let browser = page::open(tab);
    prepare(&browser);
    browser.keys(input, file);
    format!("{:.1} s", page::seconds(&browser, button, status))
}

pub fn run() {
    println!("\n| Job | Rows | At a tenth | At full size |\n|---|---|---|---|");
    let folder = Folder::new();
    let out = &folder.path("out.csv");
    for lang in Lang::ALL {
        at_both_sizes("`score --out`", lang, 1_300_000, |file, _| measure(&["score", "--file", file, "--out", out]));
        at_both_sizes("`augment`, a new row for each row", lang, 1_300_000, |file, _| {
            measure(&["augment", "--file", file, "--out", out])
        });
        at_both_sizes("`train`", lang, 100_000, |file, _| measure(&["train", file, "--out", out]));
    }
    let lang = Lang::En;
    at_both_sizes("`augment --class --ratio 1`", lang, 1_300_000, |file, _| {
        measure(&["augment", "--file", file, "--class", "rare", "--ratio", "1", "--out", out])
    });
    at_both_sizes("`compare`", lang, 20_000, |file, _| measure(&["compare", file, "--class", "rare"]));
    at_both_sizes("Learn in Chromium", lang, 20_000, |file, _| {
        in_page("#tab-learn", |_| (), ["#learn-file", "#learn", "#learn-status"], file)
    });
    at_both_sizes("Compare in Chromium", lang, 20_000, |file, _| {
        in_page("#tab-augment", |_| (), ["#augment-file", "#compare", "#verdict"], file)
    });
    at_both_sizes("Score a file in Chromium", lang, 200_000, |file, _| {
        in_page("#tab-file", |_| (), ["#score-file", "#score-csv", "#score-file-status"], file)
    });
}
