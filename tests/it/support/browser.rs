//! A real browser behind WebDriver, with blocking calls that wait for the page.

use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fantoccini::elements::Element;
use fantoccini::wd::{TimeoutConfiguration, WebDriverCompatibleCommand, WindowHandle};
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use super::cli::Folder;

const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq)]
pub enum Engine {
    Chromium,
    /// With wasm memory capped at 512 MB, as on a phone.
    SmallChromium,
    Firefox,
}

pub struct Browser {
    runtime: Runtime,
    client: Client,
    driver: Child,
    downloads: Folder,
}

#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "timed out waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn on_path(names: &[&str]) -> Option<String> {
    let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let found =
        names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name))).find(|path| path.is_file());
    Some(found?.canonicalize().ok()?.to_str()?.to_owned())
}

fn capabilities(engine: Engine, language: &str, downloads: &str) -> Value {
    if engine == Engine::Firefox {
        let prefs = json!({ "intl.accept_languages": language, "browser.download.folderList": 2, "browser.download.dir": downloads });
        return json!({ "moz:firefoxOptions": { "binary": on_path(&["firefox-esr", "firefox"]), "args": ["-headless"], "prefs": prefs } });
    }
    let mut arguments = vec![
        "--headless",
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--window-size=1200,900",
    ];
    if engine == Engine::SmallChromium {
        arguments.push("--js-flags=--wasm-max-mem-pages=8192");
    }
    if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
        arguments.push("--no-sandbox");
    }
    let prefs = json!({
        "intl.accept_languages": language,
        "download.default_directory": downloads,
        "profile.default_content_setting_values.automatic_downloads": 1,
    });
    json!({ "goog:chromeOptions": { "args": arguments, "prefs": prefs }, "goog:loggingPrefs": { "browser": "ALL", "performance": "ALL" } })
}

/// A command that only ChromeDriver has.
#[derive(Debug)]
struct Extension(&'static str, Value);

impl WebDriverCompatibleCommand for Extension {
    fn endpoint(&self, base: &url::Url, session: Option<&str>) -> Result<url::Url, url::ParseError> {
        base.join(&format!("session/{}/{}", session.unwrap(), self.0))
    }

    fn method_and_body(&self, _: &url::Url) -> (http::Method, Option<String>) {
        (http::Method::POST, Some(self.1.to_string()))
    }
}

impl Browser {
    pub fn open(engine: Engine, language: &str) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut driver = Command::new(if engine == Engine::Firefox { "geckodriver" } else { "chromedriver" });
        let driver = driver
            .arg(format!("--port={port}"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("scripts/test installs the driver");
        eventually("the driver", || TcpStream::connect(("127.0.0.1", port)).ok());
        let (runtime, downloads) =
            (tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap(), Folder::new());
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(capabilities(engine, language, &downloads.path("")).as_object().unwrap().clone());
        let client = runtime.block_on(builder.connect(&format!("http://127.0.0.1:{port}"))).unwrap();
        runtime.block_on(client.update_timeouts(TimeoutConfiguration::new(Some(PATIENCE * 4), None, None))).unwrap();
        Self { runtime, client, driver, downloads }
    }

    /// Loads the address anew, even if only its fragment differs.
    pub fn visit(&self, address: &str) {
        self.runtime.block_on(self.client.goto("about:blank")).unwrap();
        self.runtime.block_on(self.client.goto(address)).unwrap();
    }

    pub fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
    }

    /// Runs the body of an async function, which has `$`, `args` and `until`.
    #[track_caller]
    pub fn run(&self, body: &str, args: Value) -> Value {
        let script = format!(
            "const $ = (css) => document.querySelector(css), args = arguments[0];
             const until = (test) => new Promise((done) => {{
               const check = () => test() && (watcher.disconnect(), done()), watcher = new MutationObserver(check);
               watcher.observe(document, {{ subtree: true, childList: true, attributes: true, characterData: true }});
               check();
             }});
             return (async () => {{ {body} }})();"
        );
        self.runtime.block_on(self.client.execute(&script, vec![args])).unwrap()
    }

    #[track_caller]
    pub fn eval(&self, expression: &str) -> Value {
        self.run(&format!("return {expression};"), Value::Null)
    }

    #[track_caller]
    pub fn wait(&self, expression: &str) -> Value {
        eventually(expression, || {
            Some(self.eval(expression)).filter(|value| !value.is_null() && *value != false && *value != "")
        })
    }

    /// Waits until a visible element that matches holds `part`, and gives its text.
    #[track_caller]
    pub fn sees(&self, css: &str, part: &str) -> String {
        let visible = format!("[...document.querySelectorAll({css:?})].filter((node) => node.checkVisibility())");
        self.wait(&format!("{visible}.map((node) => node.textContent).find((text) => text.includes({}))", json!(part)))
            .as_str()
            .unwrap()
            .to_owned()
    }

    pub fn has(&self, css: &str) -> bool {
        self.eval(&format!("$({css:?}) !== null")) == true
    }

    /// Waits for the score of the text that is in the box.
    #[track_caller]
    pub fn hee(&self) -> u64 {
        self.wait("$('[data-hee]')?.dataset.hee").as_str().unwrap().parse().unwrap()
    }

    fn find(&self, css: &str) -> Option<Element> {
        self.runtime.block_on(self.client.find(Locator::Css(css))).ok()
    }

    #[track_caller]
    pub fn click(&self, css: &str) {
        // As a person would, it waits for the element to hold still.
        let is_still = "const place = () => JSON.stringify($(args)?.getBoundingClientRect());
            $(args)?.scrollIntoView({ block: 'nearest' });
            const before = place();
            await new Promise((done) => setTimeout(done, 60));
            return before === place();";
        eventually(css, || {
            self.runtime.block_on(self.find(css).filter(|_| self.run(is_still, json!(css)) == true)?.click()).ok()
        });
    }

    /// Real key presses; for a file input, the path to pick.
    #[track_caller]
    pub fn keys(&self, css: &str, keys: &str) {
        eventually(css, || self.runtime.block_on(self.find(css)?.send_keys(keys)).ok());
    }

    /// Replaces a field's value, or a menu's choice, in one go.
    #[track_caller]
    pub fn fill(&self, css: &str, value: &str) {
        self.wait(&format!("$({css:?}) !== null"));
        let fill = "const field = $(args[0]); field.value = args[1];
                    for (const type of ['input', 'change']) field.dispatchEvent(new InputEvent(type, { bubbles: true }));";
        self.run(fill, json!([css, value]));
    }

    /// Waits for a download, and takes it away.
    #[track_caller]
    pub fn downloaded(&self, name: &str) -> Vec<u8> {
        let path = self.downloads.path(name);
        let bytes = eventually(name, || std::fs::read(&path).ok().filter(|bytes| !bytes.is_empty()));
        std::fs::remove_file(path).unwrap();
        bytes
    }

    /// Switches to a new tab, and gives the one that was left.
    pub fn new_tab(&self) -> WindowHandle {
        let left = self.runtime.block_on(self.client.window()).unwrap();
        self.switch_to(self.runtime.block_on(self.client.new_window(true)).unwrap().handle);
        left
    }

    pub fn switch_to(&self, tab: WindowHandle) {
        self.runtime.block_on(self.client.switch_to_window(tab)).unwrap();
    }

    pub fn screenshot(&self, path: impl AsRef<Path>) {
        std::fs::write(path, self.runtime.block_on(self.client.screenshot()).unwrap()).unwrap();
    }

    /// Chromium only, as are the rest.
    pub fn devtools(&self, command: &str, params: Value) -> Value {
        self.runtime
            .block_on(self.client.issue_cmd(Extension("goog/cdp/execute", json!({ "cmd": command, "params": params }))))
            .unwrap()
    }

    pub fn before_each_page(&self, script: &str) {
        self.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }));
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.devtools(
            "Emulation.setDeviceMetricsOverride",
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false }),
        );
    }

    /// The `browser` or `performance` messages since the last call.
    pub fn log(&self, kind: &str) -> Vec<String> {
        let entries =
            self.runtime.block_on(self.client.issue_cmd(Extension("se/log", json!({ "type": kind })))).unwrap();
        entries.as_array().unwrap().iter().map(|entry| entry["message"].as_str().unwrap().to_owned()).collect()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        if std::thread::panicking()
            && let Ok(shown) = self.runtime.block_on(self.client.execute("return document.body.innerText", Vec::new()))
        {
            eprintln!("the page showed: {:.3000}", shown.to_string());
        }
        let _ = self.runtime.block_on(self.client.clone().close());
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
