//! The jobs that have a peer or a target.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use hee::{Lang, link};

use crate::support::server::{Reply, Server};
use crate::support::{Folder, column, data, hee};
use crate::{cli_seconds, inputs, median_of_three, page, peer, tool};

fn race(job: &str, own: f64, peer: f64, target: &str) {
    println!("| {job} | {own:.2} s | {peer:.1} s | {:.1} | {target} |", peer / own);
}

pub fn training() {
    let (list, folder, mut peer_mse) = (data("trivia-ja.csv"), Folder::new(), 0.0);
    let optuna = median_of_three(|| {
        let result = peer("lightgbm_optuna.py", &[&list]);
        peer_mse = result["mse"].as_f64().unwrap();
        result["seconds"].as_f64().unwrap()
    });
    let default = ["train", &list, "--json", "--out", &folder.path("model")];
    let original = [&default[..], &["--recipe", "original", "--no-eval"]].concat();
    // Each run in the page is a first one: the worker starts and opens its packs.
    let in_page = |recipe: &str| {
        median_of_three(|| {
            let browser = page::open("#tab-learn");
            browser.click("#use-list");
            browser.fill("#recipe", recipe);
            page::seconds(&browser, "#learn", "#learn-status")
        })
    };
    race("`default` on the list with its report, CLI", cli_seconds(&default), optuna, "10");
    race("The same, Chromium", in_page("default"), optuna, "5");
    race("`original`, 500 trials, `--no-eval`, CLI", cli_seconds(&original), optuna, "2");
    race("The same plus its nested report, Chromium", in_page("original"), optuna, "1");
    println!(
        "| Its tuned MSE | {:.5} | {peer_mse:.5} | | within 0.0002 |",
        hee(&original).json()[0]["tuned_mse"].as_f64().unwrap()
    );
}

pub fn augmenting() {
    let folder = Folder::new();
    let (vectors, pack, out) =
        (folder.file("vectors.txt", inputs::random_vectors(100_000)), folder.path("pack"), folder.path("out.csv"));
    let texts = data("banking77-en.csv");
    let augment = ["augment", "--file", &texts, "--count", "30000", "--out", &out];
    let sklearn = median_of_three(|| {
        let stages = peer("sklearn_synonyms.py", &[&vectors, &texts]);
        ["read", "neighbours", "swap"].iter().map(|stage| stages[stage].as_f64().unwrap()).sum()
    });
    let packing = cli_seconds(&["pack", &vectors, "--lang", "en", "--out", &pack]);
    let swapping = cli_seconds(&[&augment[..], &["--mode", "raw", "--words", &pack]].concat());
    race("100,000 × 300 random vectors to 30,000 raw variants, CLI", packing + swapping, sklearn, "2");

    let nlpaug = peer("nlpaug_sample.py", &[&vectors, &texts])["texts_per_second"].as_f64().unwrap();
    let rate = |job: &str, seconds: f64| {
        println!(
            "| {job} | {:.0} texts/s | {nlpaug:.1} texts/s | {:.0} | 1,000 |",
            30_000.0 / seconds,
            30_000.0 / seconds / nlpaug
        );
    };
    rate("30,000 safe variants, CLI", cli_seconds(&augment));
    assert_eq!(column(&out, "text").len(), column(&texts, "text").len() + 30_000);
    let one_class = crate::support::csv_of(
        &["text", "label"],
        column(&texts, "text").into_iter().map(|text| vec![text, "all".to_owned()]),
    );
    let browser = page::open("#tab-augment");
    browser.keys("#augment-file", &folder.file("texts.csv", one_class));
    browser.fill("#amount", "a count");
    browser.fill("#count", "30000");
    browser.wait("$('.preview .swap') !== null");
    rate("The same, Chromium", median_of_three(|| page::seconds(&browser, "#augment-csv", "#augment-status")));
}

/// A host like GitHub Pages on a phone's line. Replies are compressed ahead, so that doing so is not timed.
fn slow_host(reply: impl Fn(&str) -> Reply + Send + Sync + 'static, fragment: &str) -> [f64; 2] {
    let compressed = Mutex::new(HashMap::new());
    let server = Server::start(move |target| {
        let compress = || if target.ends_with(".gz") { reply(target) } else { reply(target).gzipped() };
        compressed
            .lock()
            .unwrap()
            .entry(target.to_owned())
            .or_insert_with(compress)
            .clone()
            .with("Cache-Control", "max-age=600")
    });
    let address = format!("{}/{fragment}", server.origin);
    page::link_seconds(&address);
    server.throttle(Duration::from_millis(40), 10e6);
    let runs = [(); 3].map(|()| page::link_seconds(&address));
    [0, 1].map(|visit| {
        let mut times = runs.iter().map(|run| run[visit]);
        median_of_three(|| times.next().unwrap())
    })
}

pub fn loading() {
    let texts = |lang: Lang| column("tests/data/heldout.csv", lang.code())[..25].to_vec();
    let kuromoji = |target: &str| match target {
        "/" => Reply::file("benches/peers", "/", "/kuromoji.html"),
        _ => Reply::file(tool("kuromoji/node_modules/kuromoji"), "/", target),
    };
    let [peer_first, peer_again] = slow_host(kuromoji, &link::fragment(&texts(Lang::Ja)[0]));
    for lang in Lang::ALL {
        let [first, again] = slow_host(|target| Reply::file("dist", "/", target), &link::fragment(&texts(lang)[0]));
        race(&format!("Link to first score, {lang}"), first, peer_first, "5");
        race("The same, on a return visit", again, peer_again, "0.25 s");
        println!(
            "| Keystroke to score, {lang}, 95th percentile | {:.1} ms | | | 16 ms |",
            page::keystroke_milliseconds(&texts(lang))
        );
    }
}
