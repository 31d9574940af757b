//! A static host on the loopback address that can be slow, broken or redeployed.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use flate2::Compression;
use flate2::write::GzEncoder;

#[derive(Clone, Default)]
pub struct Reply {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
    /// Hangs up halfway through the body.
    pub breaks: bool,
}

impl Reply {
    pub fn ok(body: impl Into<Vec<u8>>) -> Self {
        Self { status: 200, body: body.into(), ..Self::default() }
    }

    pub fn status(status: u16) -> Self {
        Self { status, ..Self::default() }
    }

    pub fn with(mut self, name: &'static str, value: &str) -> Self {
        self.headers.push((name, value.to_owned()));
        self
    }

    pub fn gzipped(self) -> Self {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&self.body).unwrap();
        Self { body: encoder.finish().unwrap(), ..self }.with("Content-Encoding", "gzip")
    }

    /// The file of `folder` that `target` names, when the folder is served at `base`.
    pub fn file(folder: impl AsRef<Path>, base: &str, target: &str) -> Self {
        let Some(name) = target.split('?').next().unwrap().strip_prefix(base) else { return Self::status(404) };
        let name = if name.is_empty() { "index.html" } else { name };
        let kind = match name.rsplit('.').next().unwrap() {
            "html" => "text/html",
            "js" => "text/javascript",
            "css" => "text/css",
            "wasm" => "application/wasm",
            "svg" => "image/svg+xml",
            _ => "application/octet-stream",
        };
        std::fs::read(folder.as_ref().join(name))
            .map_or(Self::status(404), |body| Self::ok(body).with("Content-Type", kind))
    }
}

#[derive(Clone)]
pub struct Served {
    pub target: String,
    pub head: String,
    pub bytes: usize,
}

type Handler = Arc<dyn Fn(&str) -> Reply + Send + Sync>;

struct Shared {
    handler: Mutex<Handler>,
    log: Mutex<Vec<Served>>,
    /// Latency, bytes a second, and when the one line that all replies share is next free.
    line: Mutex<Option<(Duration, f64, Instant)>>,
    is_down: AtomicBool,
}

pub struct Server {
    pub origin: String,
    shared: Arc<Shared>,
}

impl Server {
    pub fn start(handler: impl Fn(&str) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let handler = Mutex::new(Arc::new(handler) as Handler);
        let shared = Arc::new(Shared { handler, log: Mutex::default(), line: Mutex::default(), is_down: false.into() });
        let state = Arc::clone(&shared);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = Arc::clone(&state);
                thread::spawn(move || state.serve(stream));
            }
        });
        Self { origin, shared }
    }

    pub fn answer(&self, handler: impl Fn(&str) -> Reply + Send + Sync + 'static) {
        *self.shared.handler.lock().unwrap() = Arc::new(handler);
    }

    pub fn throttle(&self, latency: Duration, bits_per_second: f64) {
        *self.shared.line.lock().unwrap() = Some((latency, bits_per_second / 8.0, Instant::now()));
    }

    /// From now on every connection is dropped, as when offline.
    pub fn go_down(&self) {
        self.shared.is_down.store(true, Ordering::SeqCst);
    }

    pub fn log(&self) -> Vec<Served> {
        self.shared.log.lock().unwrap().clone()
    }
}

impl Shared {
    fn serve(&self, mut stream: TcpStream) -> Option<()> {
        stream.set_nodelay(true).ok()?;
        let lines: Vec<String> =
            BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let target = lines.first()?.split(' ').nth(1).filter(|_| !self.is_down.load(Ordering::SeqCst))?;
        let (asked, handler) = (Instant::now(), Arc::clone(&self.handler.lock().unwrap()));
        let reply = handler(target);
        self.log.lock().unwrap().push(Served {
            target: target.to_owned(),
            head: lines.join("\n"),
            bytes: reply.body.len(),
        });
        let latency = self.line.lock().unwrap().map(|(latency, ..)| latency).unwrap_or_default();
        thread::sleep(latency.saturating_sub(asked.elapsed()));
        let headers: String = reply.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let head = format!(
            "HTTP/1.1 {} -\r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n",
            reply.status,
            reply.body.len()
        );
        stream.write_all(head.as_bytes()).ok()?;
        for chunk in reply.body[..reply.body.len() / if reply.breaks { 2 } else { 1 }].chunks(16_384) {
            let arrival = self.line.lock().unwrap().as_mut().map(|(_, speed, free)| {
                *free = Instant::now().max(*free) + Duration::from_secs_f64(chunk.len() as f64 / *speed);
                *free
            });
            arrival.inspect(|arrival| thread::sleep(arrival.saturating_duration_since(Instant::now())));
            stream.write_all(chunk).ok()?;
        }
        Some(())
    }
}
