//! The texts that `score` and `augment` work on: arguments, a file or standard input.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::PathBuf;

use clap::Args;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Common;
use super::output::notice;
use crate::error::Result;
use crate::limits;
use crate::table::encoding_named;

#[derive(Args)]
pub struct Texts {
    /// The texts [default: the lines of standard input]
    #[arg(value_name = "TEXT", conflicts_with = "file")]
    texts: Vec<String>,
    /// A table, or a text file with one text a line
    #[arg(long)]
    pub file: Option<PathBuf>,
}

impl Texts {
    /// Hands over the arguments or else standard input, a batch at a time, until `each` returns `false`.
    pub fn each_batch(&self, common: &Common, mut each: impl FnMut(&[String]) -> Result<bool>) -> Result<()> {
        if self.texts.is_empty() { read_lines(common, each) } else { each(&self.texts).map(drop) }
    }
}

/// Hands over the lines of standard input as they come, so that a person or a program can wait for each answer.
fn read_lines(common: &Common, mut each: impl FnMut(&[String]) -> Result<bool>) -> Result<()> {
    if io::stdin().is_terminal() {
        notice("type one text a line; end with Ctrl-D");
    }
    let encoding = encoding_named(common.encoding.as_deref().unwrap_or("utf-8"))?;
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .bom_override(true)
        .build_with_buffer(io::stdin(), vec![0; 1 << 18])?;
    let (mut input, mut batch) = (BufReader::with_capacity(1 << 18, decoded), Vec::new());
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(limits::ROW_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        } else if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        batch.push(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned());
        if !input.buffer().contains(&b'\n') && !each(&std::mem::take(&mut batch))? {
            return Ok(());
        }
    }
}
