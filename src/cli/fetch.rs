use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde_json::{Value, json};

use super::Common;
use super::destination::Output;
use super::failure::{Failure, Result};
use super::files;
use super::output::{list_skipped, notice};
use crate::show::{aired, wikipedia};
use crate::table::decode;

const WIKIPEDIA_API: &str = "https://ja.wikipedia.org/w/api.php";
const ARTICLE: &str = "トリビアの泉 〜素晴らしきムダ知識〜";
/// When Hee-AI read the table. Later revisions may not have it.
const REVISION_DATE: &str = "2020-06-25T23:59:59Z";
const ATTEMPTS: u32 = 4;
const LONGEST_WAIT_SECONDS: u64 = 60;

#[derive(Args)]
pub struct Arguments {
    /// Where to write the list
    #[arg(long)]
    out: PathBuf,
    /// Read the table from Wikipedia, in place of the pinned copy
    #[arg(long, conflicts_with = "html")]
    wikipedia: bool,
    /// Read the table from a saved page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// A mirror of the pinned copy or, with --wikipedia, of the MediaWiki API
    #[arg(long, conflicts_with = "html")]
    url: Option<String>,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<()> {
    let mut output = Output::create(&arguments.out, &arguments.html)?;
    let (format, url) = (output.table_format(common.json)?, arguments.url.as_deref());
    let (list, skipped) = match &arguments.html {
        Some(path) => files::read(path, |bytes| wikipedia::scrape(&decode(&bytes, common.encoding.as_deref())?))?,
        None if arguments.wikipedia => wikipedia::scrape(&article(url.unwrap_or(WIKIPEDIA_API))?)?,
        None => (aired::parse_pinned(&get(url.unwrap_or(aired::PINNED_URL), &[])?)?, Vec::new()),
    };
    aired::write(&list, format, &mut output)?;
    let mut printer = Output::printer(Some(&output), common.json);
    output.finish()?;
    list_skipped(&skipped);
    notice("the list is by Japanese Wikipedia's contributors, under CC BY-SA 3.0");
    let (rows, skipped) = (list.len(), skipped.len());
    printer
        .print(&json!({ "rows": rows, "skipped": skipped }), || format!("Saved {rows} trivia; skipped {skipped}."))?;
    Ok(printer.flush()?)
}

fn article(api: &str) -> Result<String> {
    let ask = |query: &[(&str, &str)], pointer: &str| {
        let reply = get(api, &[query, &[("format", "json"), ("formatversion", "2")]].concat())?;
        let reply: Value = serde_json::from_slice(&reply)
            .map_err(|_| Failure::Download("Wikipedia's reply is not JSON".to_owned()))?;
        // MediaWiki reports its errors under HTTP 200.
        let refusal = || match reply.get("error") {
            Some(error) => format!("Wikipedia answered {}: {}", error["code"], error["info"]),
            None => "Wikipedia has no such article or revision".to_owned(),
        };
        reply.pointer(pointer).cloned().ok_or_else(|| Failure::Download(refusal()))
    };
    let find = [("action", "query"), ("prop", "revisions"), ("titles", ARTICLE), ("redirects", "1")];
    let in_force = [("rvprop", "ids"), ("rvstart", REVISION_DATE), ("rvdir", "older"), ("rvlimit", "1")];
    let revision = ask(&[find, in_force].concat(), "/query/pages/0/revisions/0/revid")?;
    let html = ask(&[("action", "parse"), ("oldid", &revision.to_string()), ("prop", "text")], "/parse/text")?;
    Ok(html.as_str().unwrap_or_default().to_owned())
}

/// Wikimedia asks for a contact address. Only whoever publishes the site has one.
fn user_agent() -> String {
    let site = std::env::var("HEE_SITE_URL").ok().filter(|site| !site.is_empty());
    let contact = site.map(|site| format!("{site}; ")).unwrap_or_default();
    format!("Hee/{} ({contact}trivia scorer; reads one article once)", env!("CARGO_PKG_VERSION"))
}

/// Waits and tries again when the server asks for that.
fn get(url: &str, query: &[(&str, &str)]) -> Result<Vec<u8>> {
    let config = ureq::Agent::config_builder().http_status_as_error(false).user_agent(user_agent());
    let agent = config.timeout_global(Some(Duration::from_secs(60))).build().new_agent();
    let failed = |cause: &dyn std::fmt::Display| Failure::Download(format!("{url}: {cause}"));
    let mut attempt = 1;
    loop {
        let mut reply = agent.get(url).query_pairs(query.iter().copied()).call().map_err(|error| failed(&error))?;
        let asked_wait = reply.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
        let wait = asked_wait.unwrap_or(1 << attempt);
        match reply.status().as_u16() {
            200 => return reply.body_mut().read_to_vec().map_err(|error| failed(&error)),
            429 | 503 if attempt < ATTEMPTS && wait <= LONGEST_WAIT_SECONDS => {
                notice(format!("the server is busy; trying again in {wait} s"));
                std::thread::sleep(Duration::from_secs(wait));
            }
            _ => return Err(failed(&format!("HTTP {}", reply.status()))),
        }
        attempt += 1;
    }
}
