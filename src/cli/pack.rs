use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::Common;
use super::destination::Output;
use super::failure::{Failure, Result, about};
use super::output::progress_bar;
use crate::table::encoding_named;
use crate::words::{build, vector_file};

#[derive(Args)]
pub struct Arguments {
    /// GloVe text, fastText .vec or word2vec, most frequent word first
    vectors: PathBuf,
    /// Where to write the pack
    #[arg(long)]
    out: PathBuf,
}

pub fn run(Arguments { vectors, out }: &Arguments, common: &Common) -> Result<()> {
    let lang = common.lang.ok_or(Failure::BadArgument { option: "--lang", expected: "given: ja or en" })?;
    if common.encoding.as_deref().map(encoding_named).transpose()?.is_some_and(|named| named != encoding_rs::UTF_8) {
        return Err(Failure::BadArgument {
            option: "--encoding",
            expected: "utf-8 for a vector file; convert it first",
        });
    }
    let output = Output::create(out, [vectors])?;
    let file = about(vectors, || vector_file::read(BufReader::with_capacity(1 << 20, File::open(vectors)?)))?;
    let mut printer = Output::printer(Some(&output), common.json);
    output.write_whole(&build::pack(&file, lang, &progress_bar("Finding neighbours")))?;
    let (words, skipped) = (file.words.len(), file.skipped);
    printer.print(&json!({ "words": words, "skipped": skipped }), || {
        format!("Packed {words} words; skipped {skipped} rows.")
    })?;
    Ok(printer.flush()?)
}
