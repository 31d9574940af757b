//! Where `--out` goes: a file, written whole or not at all, or a stream.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use super::failure::{Failure, Result, about};
use super::output::Printer;
use crate::error::Error;
use crate::table::export::Format;

/// These name a file that is already open, perhaps for appending, so they must not be replaced.
const DESCRIPTORS: [&str; 5] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd", "/dev/tty"];

pub struct Output {
    path: PathBuf,
    out: BufWriter<Box<dyn Write>>,
    /// Nothing appears at a file's path until [`Self::finish`].
    draft: Option<Draft>,
    is_stdout: bool,
}

struct Draft {
    file: File,
    at: TempPath,
    /// Through a symbolic link, its target is what gets replaced.
    target: PathBuf,
}

impl Output {
    /// Called before the work starts, so that a bad path is found out at once. `-` is standard output.
    pub fn create<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let refuse = |expected| Err(Failure::BadArgument { option: "--out", expected });
        let is_stdout = path == Path::new("-") || path == Path::new("/dev/stdout");
        let existing = if is_stdout { None } else { fs::metadata(path).ok() };
        let own = match &existing {
            _ if is_stdout => Handle::stdout().ok(),
            Some(existing) if existing.is_dir() => return refuse("a file, not a folder"),
            Some(existing) if existing.permissions().readonly() => return refuse("a file that is not read-only"),
            Some(existing) if existing.is_file() => Handle::from_path(path).ok(),
            _ => None,
        };
        let inputs = inputs.into_iter().filter(|input| input.is_file()).map(Handle::from_path).chain([Handle::stdin()]);
        let own = own.filter(|own| own.as_file().metadata().is_ok_and(|it| it.is_file()));
        if own.is_some_and(|own| inputs.flatten().any(|input| input == own)) {
            return refuse("another file than the inputs");
        }
        let is_stream =
            DESCRIPTORS.iter().any(|name| path.starts_with(name)) || existing.as_ref().is_some_and(|it| !it.is_file());
        let (out, draft): (Box<dyn Write>, _) = about(path, || {
            Ok(if is_stdout {
                (Box::new(io::stdout()) as _, None)
            } else if is_stream {
                (Box::new(File::options().append(true).open(path)?) as _, None)
            } else {
                let draft = Draft::beside(path, existing)?;
                (Box::new(draft.file.try_clone()?) as _, Some(draft))
            })
        })?;
        Ok(Self { path: path.to_owned(), out: BufWriter::new(out), draft, is_stdout })
    }

    /// By the file's name. On standard output, `json` decides.
    pub fn table_format(&self, json: bool) -> Result<Format> {
        match self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            _ if self.is_stdout && json => Ok(Format::JsonLines),
            "jsonl" | "ndjson" | "json" => Ok(Format::JsonLines),
            "tsv" => Ok(Format::Tsv),
            "xlsx" => Ok(Format::Xlsx),
            "xls" | "ods" => {
                Err(Failure::BadArgument { option: "--out", expected: "a .csv, .tsv, .jsonl or .xlsx file" })
            }
            _ => Ok(Format::Csv),
        }
    }

    /// For a command's other results, which go to standard error if the output has taken standard output.
    pub fn printer(output: Option<&Self>, json: bool) -> Printer {
        if output.is_some_and(|output| output.is_stdout) { Printer::to(io::stderr(), json) } else { Printer::new(json) }
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush().map_err(Error::write)?;
        let Some(Draft { file, at, target }) = self.draft else { return Ok(()) };
        about(&self.path, || {
            file.sync_all()?;
            Ok(at.persist(target).map_err(|failed| failed.error)?)
        })
    }

    pub fn write_whole(mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).map_err(Error::write)?;
        self.finish()
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", self.path.display()))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|error| self.named(error))
    }
}

impl Draft {
    fn beside(path: &Path, existing: Option<fs::Metadata>) -> io::Result<Self> {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        let (file, at) =
            tempfile::Builder::new().prefix(".hee-").make_in(folder, |at| File::create_new(at))?.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        #[cfg(unix)]
        remove_on_signal(at.to_path_buf())?;
        Ok(Self { file, at, target })
    }
}

/// A signal runs no destructor. SIGHUP is left alone, so that `nohup` keeps working.
#[cfg(unix)]
fn remove_on_signal(draft: PathBuf) -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            let _ = fs::remove_file(&draft);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}
