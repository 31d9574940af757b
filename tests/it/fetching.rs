use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use crate::support::server::{Reply, Server};
use crate::support::*;

/// Shaped like the article's table, with model-written rows.
const ARTICLE: &str = r##"<table class="infobox"><tr><th>0<td>not this one<td>1<td>100</table>
<table class="wikitable sortable"><tr><th rowspan="2">No.<th colspan="3">内容<tr><th>トリビア<th>へぇ<th>満へぇ
<tr><th>001<td><a href="#">フクロウ</a>は目を動かせない<sup class="reference"><a>[1]</a></sup><td>85<sup>[注 2]</sup><td>100
<tr><th>002<td>点数が不明な行<td>?<td>100
<tr><th>003<td>1m<sup>2</sup>の &quot;A&amp;B&quot;, です<td><span style="display: none">0145</span>145<td>200
</table>"##;

fn wikipedia(target: &str) -> Reply {
    let reply = match target {
        _ if target.contains("rvstart=2020-06-25") && target.contains("rvdir=older") => {
            json!({ "query": { "pages": [{ "revisions": [{ "revid": 77 }] }] } })
        }
        _ if target.contains("action=parse&oldid=77") => json!({ "parse": { "text": ARTICLE } }),
        _ => json!({ "error": { "code": "badrequest", "info": target } }),
    };
    Reply::ok(reply.to_string())
}

fn assert_scraped(arguments: &[&str]) {
    let folder = Folder::new();
    let out = folder.path("list.csv");
    assert_eq!(
        hee(&[&["fetch", "--json", "--out", &out], arguments].concat()).json(),
        [json!({ "rows": 2, "skipped": 1 })]
    );
    assert_eq!(column(&out, "text"), ["フクロウは目を動かせない", "1m2の \"A&B\", です"]);
    assert_eq!([column(&out, "hee"), column(&out, "max_hee")], [["85", "145"], ["100", "200"]]);
}

#[test]
fn a_saved_page_is_scraped_without_footnotes_or_unknown_scores() {
    let folder = Folder::new();
    assert_scraped(&["--html", &folder.file("page.html", ARTICLE)]);
    assert_scraped(&["--html", &folder.file("old.html", encoding_rs::SHIFT_JIS.encode(ARTICLE).0)]);
    hee(&["fetch", "--html", &folder.file("other.html", "<p>No table"), "--out", &folder.path("out")])
        .fails_with("no sortable table");
}

#[test]
fn the_sites_address_is_the_contact_and_none_is_invented() {
    for (site, agent) in [("https://example.org/hee", "(https://example.org/hee; trivia"), ("", "(trivia")] {
        let (server, folder) = (Server::start(wikipedia), Folder::new());
        let arguments = ["fetch", "--wikipedia", "--url", &server.origin, "--out", &folder.path("out.csv")];
        cli::run(std::process::Command::new(cli::cli_path()).args(arguments).env("HEE_SITE_URL", site), b"").ok();
        assert_each(server.log().iter().map(|served| &served.head), |head| head.contains(agent));
    }
}

#[test]
fn the_api_is_asked_politely_and_throttling_is_waited_out() {
    let requests = AtomicUsize::new(0);
    let throttling = move |target: &str| {
        if requests.fetch_add(1, Ordering::SeqCst) == 1 {
            Reply::status(429).with("Retry-After", "1")
        } else {
            wikipedia(target)
        }
    };
    let server = Server::start(throttling);
    assert_scraped(&["--wikipedia", "--url", &server.origin]);
    assert!(
        server.log().len() == 3
            && server.log().iter().all(|served| served.head.to_lowercase().contains("user-agent: hee/"))
    );
}

#[test]
fn error_replies_are_named_and_the_old_file_stays() {
    let folder = Folder::new();
    let out = folder.file("list.csv", "old");
    let cases = [
        (Reply::ok(json!({ "error": { "code": "nosuchrevid", "info": "gone" } }).to_string()), "nosuchrevid"),
        (Reply::ok(json!({ "query": { "pages": [{ "missing": true }] } }).to_string()), "no such article"),
        (Reply::ok("<html>"), "not JSON"),
        (Reply::status(500), "HTTP 500"),
        (Reply::status(429).with("Retry-After", "0"), "HTTP 429"),
        (Reply::status(429).with("Retry-After", "86400"), "HTTP 429"),
        (Reply { breaks: true, ..Reply::ok("{ \"query\": 1 }") }, "download failed"),
    ];
    for (reply, cause) in cases {
        hee(&["fetch", "--wikipedia", "--url", &Server::start(move |_| reply.clone()).origin, "--out", &out])
            .fails_with(cause);
    }
    hee(&["fetch", "--url", &Server::start(|_| Reply::ok("trivias_list = []")).origin, "--out", &out])
        .fails_with("differs from the pinned copy");
    assert_eq!(std::fs::read_to_string(out).unwrap(), "old");
}

mod with_data {
    use super::*;

    #[test]
    #[ignore = "needs HEE_DATA"]
    fn the_pinned_copy_gives_the_list() {
        let (folder, server) = (Folder::new(), Server::start(|_| Reply::ok(pinned_list())));
        let out = folder.path("list.csv");
        assert_eq!(hee(&["fetch", "--json", "--url", &server.origin, "--out", &out]).json()[0]["rows"], 1032);
        for name in ["id", "text", "hee", "max_hee"] {
            assert_eq!(column(&out, name), column(data("trivia-ja.csv"), name));
        }
    }
}
