use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

/// The benchmarks point `HEE_CLI` at the release build.
pub fn cli_path() -> String {
    std::env::var("HEE_CLI").unwrap_or_else(|_| env!("CARGO_BIN_EXE_hee").to_owned())
}

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn hee(arguments: &[&str]) -> Run {
    run(Command::new(cli_path()).args(arguments), b"")
}

pub fn run(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

impl Run {
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(self) -> Vec<Value> {
        self.ok().stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Exits with 1, not by a panic or a signal, and names the cause on its last line.
    #[track_caller]
    pub fn fails_with(self, cause: &str) {
        assert_eq!(self.code, Some(1), "{}", self.stderr);
        assert!(self.stderr.lines().last().unwrap().contains(cause), "{}", self.stderr);
    }
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}
