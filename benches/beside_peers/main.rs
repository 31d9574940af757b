//! Times Hee beside its peers and prints the tables of `docs/benchmarks.md`. Run it through `scripts/bench`.
//!
//! Arguments pick parts: training, augmenting, loading, scale, quality, classes, classifying. Without any, all run.

// The tests use the rest of it.
#[allow(dead_code)]
#[path = "../../tests/it/support/mod.rs"]
mod support;

mod classes;
mod inputs;
mod page;
mod quality;
mod races;
mod scale;

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

fn main() {
    let parts: [(&str, fn()); 7] = [
        ("training", races::training),
        ("augmenting", races::augmenting),
        ("loading", races::loading),
        ("scale", scale::run),
        ("quality", quality::run),
        ("classes", classes::accuracy),
        ("classifying", classes::speed),
    ];
    let asked: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_asked = |name: &str| asked.is_empty() || asked.iter().any(|asked| asked == name);
    if parts[..3].iter().any(|(name, _)| is_asked(name)) {
        println!("| Job | Hee | Peer | Times faster | Target |\n|---|---|---|---|---|");
    }
    parts.iter().filter(|(name, _)| is_asked(name)).for_each(|(_, run)| run());
}

fn tool(path: &str) -> String {
    format!("{}/{path}", std::env::var("HEE_TOOLS").expect("scripts/bench sets HEE_TOOLS"))
}

fn peer(script: &str, arguments: &[&str]) -> Value {
    let mut command = Command::new(tool("peers/bin/python"));
    // Some machines pin an old OpenBLAS kernel, which would slow the peer.
    command
        .arg(format!("benches/peers/{script}"))
        .args(arguments)
        .env_remove("OPENBLAS_CORETYPE")
        .env_remove("OPENBLAS_L2_SIZE");
    support::cli::run(&mut command, b"").json().remove(0)
}

fn median_of_three(mut measure: impl FnMut() -> f64) -> f64 {
    let mut found = [measure(), measure(), measure()];
    found.sort_by(f64::total_cmp);
    found[1]
}

/// From starting the process to its exit.
fn cli_seconds(arguments: &[&str]) -> f64 {
    median_of_three(|| {
        let start = Instant::now();
        support::hee(arguments).ok();
        start.elapsed().as_secs_f64()
    })
}
