use std::time::Duration;

use super::*;

browser_tests! {
    fn scores_equal_the_cli_under_a_sub_path(engine) {
        let visit = Visit::start(engine);
        visit.agrees_with_cli(&[held_out("ja", 2), held_out("en", 2)].concat(), None);
    }

    fn the_same_build_works_at_the_root_and_with_gzip(engine) {
        let visit = Visit::prepare(engine);
        visit.server.answer(|target| Reply::file("dist", "/", target).gzipped());
        visit.visit(&format!("{}/{}", visit.server.origin, link::fragment(JAPANESE)));
        assert_eq!(visit.hee(), cli_hee(JAPANESE));
    }

    fn a_link_costs_at_most_1_8_megabytes_and_fetches_one_language() {
        for (text, other) in [(JAPANESE, "/en-"), (ENGLISH, "/ja-")] {
            let visit = Visit::prepare(Engine::Chromium);
            visit.server.answer(|target| dist(target).gzipped().with("Cache-Control", "no-store"));
            visit.link(text);
            visit.hee();
            visit.wait("navigator.serviceWorker.controller !== null");
            std::thread::sleep(Duration::from_secs(1));
            let bytes: usize = visit.server.log().iter().map(|served| served.bytes).sum();
            println!("{bytes} bytes for {text}");
            assert!(bytes <= 1_800_000, "{bytes} bytes");
            assert!(![other, "synonyms", "jobs", "workshop", "deck"].iter().any(|part| visit.requested(part)));
        }
    }

    fn one_idle_visit_stays_under_2_megabytes_and_is_enough_to_score_offline(engine) {
        let visit = Visit { server: Server::start(|target| dist(target).gzipped().with("Cache-Control", "no-store")), browser: Browser::open(engine, "ja") };
        visit.home();
        visit.wait("navigator.serviceWorker.controller !== null");
        visit.wait(&format!("(await (await caches.open('hee:{BASE}')).keys()).length >= 12"));
        assert!(visit.server.log().iter().map(|served| served.bytes).sum::<usize>() < 2_000_000 && !visit.requested("/en-"));
        visit.server.go_down();
        visit.home();
        assert_eq!(visit.ask(JAPANESE), cli_hee(JAPANESE));
        visit.fill("#trivia", ENGLISH);
        visit.sees(".ask .problem", "オフラインのようです。英語の採点には");
        visit.click("#tab-daily");
        visit.sees("#daily .problem", "「今日の5問」には、初回だけ通信が必要です");
    }

    fn a_return_visit_opens_the_unpacked_copies_and_replaces_a_damaged_one(engine) {
        let visit = Visit::prepare(engine);
        let cache = format!("(await caches.open('hee:{BASE}'))");
        let copies = format!("(await {cache}.keys()).filter((request) => /app-.*packs/.test(request.url))");
        let on_return = || {
            visit.link(JAPANESE);
            assert_eq!(visit.hee(), cli_hee(JAPANESE));
        };
        on_return();
        visit.wait(&format!("{copies}.length === 2"));
        on_return();
        visit.run(&format!("for (const copy of {copies}) await {cache}.put(copy, new Response('HEE'));"), Value::Null);
        on_return();
        visit.wait(&format!("(await (await {cache}.match({copies}[0]))?.blob())?.size > 1e5"));
    }

    fn going_offline_is_announced_and_coming_back_retries() {
        let visit = Visit::start(Engine::Chromium);
        visit.ask(ENGLISH);
        let set_offline = |offline: bool| {
            visit.devtools("Network.enable", json!({}));
            visit.devtools("Network.emulateNetworkConditions", json!({ "offline": offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1 }));
        };
        set_offline(true);
        visit.sees("#offline", "You are offline");
        visit.fill("#trivia", JAPANESE);
        visit.sees(".problem", "Scoring Japanese needs a connection");
        set_offline(false);
        assert_eq!(visit.hee(), cli_hee(JAPANESE));
        assert_eq!(visit.eval("$('#offline').textContent"), "");
    }

    fn under_save_data_nothing_is_downloaded_ahead_and_downloads_show_progress() {
        let visit = Visit::prepare(Engine::Chromium);
        visit.before_each_page("Object.defineProperty(navigator.connection, 'saveData', { value: true });");
        visit.home();
        visit.wait("navigator.serviceWorker.controller !== null");
        assert!(!["packs/", "infer", "jobs", "data/"].iter().any(|part| visit.requested(part)));
        visit.server.throttle(Duration::ZERO, 4e6);
        visit.keys("#trivia", &format!("{ENGLISH}{ENTER}"));
        visit.wait("$('.download progress')?.value > 0.2");
        visit.hee();
        assert!(!visit.has(".download"));
    }

    fn nothing_typed_leaves_and_no_other_host_is_asked() {
        let visit = Visit::start(Engine::Chromium);
        visit.keys("#trivia", &format!("{ENGLISH} quickly{ENTER}"));
        visit.click("#reword");
        visit.sees("#reword-status", "Rewordings");
        visit.learn_starter();
        let request = |entry: &String| Some(serde_json::from_str::<Value>(entry).ok()?.pointer("/message/params/request/url")?.as_str()?.to_owned());
        let addresses: Vec<String> = visit.log("performance").iter().filter_map(request).filter(|url| url.starts_with("http")).collect();
        assert!(addresses.len() > 8 && addresses.iter().all(|url| url.starts_with(&visit.server.origin)), "{addresses:?}");
        assert!(visit.server.log().iter().all(|served| served.head.starts_with("GET") && !served.head.contains("giraffe")));
        assert_eq!(visit.eval("location.hash"), "");
        assert_eq!(visit.log("browser"), Vec::<String>::new());
    }

    fn the_policy_blocks_other_origins_and_inline_scripts() {
        let (visit, other) = (Visit::start(Engine::Chromium), Server::start(|_| Reply::ok("").with("Access-Control-Allow-Origin", "*")));
        assert_eq!(visit.run("return fetch(args).then(() => 'allowed', () => 'blocked');", json!(other.origin)), "blocked");
        visit.run("document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));", Value::Null);
        assert!(other.log().is_empty() && visit.eval("window.ran").is_null());
    }

    fn what_was_used_works_offline(engine) {
        let visit = Visit::prepare(engine);
        visit.server.answer(|target| dist(target).with("Cache-Control", "no-store"));
        visit.link(ENGLISH);
        let online = visit.hee();
        visit.learn_starter();
        visit.wait("navigator.serviceWorker.controller !== null");
        visit.wait(&format!("(await (await caches.open('hee:{BASE}')).keys()).length >= 15"));
        visit.server.go_down();
        visit.link(ENGLISH);
        assert_eq!(visit.hee(), online);
        visit.learn_starter();
        visit.link(JAPANESE);
        visit.sees(".problem", "offline");
    }

    fn it_can_be_installed() {
        let visit = Visit::start(Engine::Chromium);
        visit.wait("navigator.serviceWorker.controller !== null");
        assert_eq!(visit.devtools("Page.getInstallabilityErrors", json!({}))["installabilityErrors"], json!([]));
        let image = visit.eval("(await fetch($('[property=\"og:image\"]').content.replace(/.*icons/, 'icons'))).status");
        assert_eq!(image, 200);
    }

    fn a_browser_too_old_is_told_so() {
        let visit = Visit::prepare(Engine::Chromium);
        visit.before_each_page("WebAssembly.validate = () => false;");
        visit.home();
        visit.sees("#boot-message", "too old");
    }

    fn the_interface_follows_the_browser_and_has_a_switch(engine) {
        let visit = Visit { server: Server::start(dist), browser: Browser::open(engine, "ja") };
        visit.home();
        visit.sees("#submit", "審査員");
        visit.click("#interface");
        visit.sees("#submit", "Ask the judges");
        visit.reload();
        visit.sees("#submit", "Ask the judges");
        assert_eq!(visit.eval("document.documentElement.lang"), "en");
    }
}
