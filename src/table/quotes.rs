//! Holds a file to CSV's rule for quotes. The csv crate forgives a stray one, and so merges rows without a word.

use std::collections::VecDeque;
use std::io::{self, Read};

use crate::error::Error;
use crate::limits;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quoting {
    /// Quotes enclose whole cells, with any spaces around them: `a, "b"`.
    Padded,
    /// Quotes enclose whole cells, and one after a space is part of the text.
    Strict,
    /// Quotes are text like any other.
    Literal,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    CellStart,
    Bare,
    Quoted,
    /// After a quote inside quotes, which either ends the cell or is doubled.
    Closing,
}

/// Passes text on without the padding around quotes, and knows the line of each byte that it passed.
pub(super) struct Checked<R> {
    inner: R,
    separator: u8,
    quoting: Quoting,
    place: Place,
    /// Spaces that are padding if a quote is next to them, and otherwise text.
    held_spaces: usize,
    previous: u8,
    ready: Vec<u8>,
    taken: usize,
    /// How many bytes came before those that are ready.
    passed: u64,
    /// Where the last quote was opened.
    opened_at: u64,
    is_stray: bool,
    breaks_ahead: VecDeque<u64>,
    line: u64,
}

impl<R> Checked<R> {
    pub fn new(inner: R, separator: u8, quoting: Quoting) -> Self {
        Self {
            inner,
            separator,
            quoting,
            place: if quoting == Quoting::Literal { Place::Bare } else { Place::CellStart },
            held_spaces: 0,
            previous: 0,
            ready: Vec::new(),
            taken: 0,
            passed: 0,
            opened_at: 0,
            is_stray: false,
            breaks_ahead: VecDeque::new(),
            line: 1,
        }
    }

    /// Offsets must be asked for in order. The csv crate's own count lags behind blank lines, and ignores a lone CR.
    pub fn line_of(&mut self, offset: u64) -> u64 {
        while self.breaks_ahead.pop_front_if(|at| *at < offset).is_some() {
            self.line += 1;
        }
        self.line
    }

    /// Why reading failed or never came to the row's end, if a quote is to blame.
    pub fn fault(&mut self) -> Option<Error> {
        let is_endless = self.place == Place::Quoted && self.offset() - self.opened_at > limits::ROW_BYTES / 2;
        (self.is_stray || is_endless).then(|| Error::StrayQuote(self.line_of(self.opened_at)))
    }

    fn offset(&self) -> u64 {
        self.passed + self.ready.len() as u64
    }

    fn step(&mut self, byte: u8) {
        let is_break = byte == b'\n' || byte == b'\r';
        let ends_cell = (is_break || byte == self.separator) && self.quoting != Quoting::Literal;
        self.place = match (self.place, byte) {
            (Place::Quoted, b'"') => Place::Closing,
            (Place::Quoted, _) => Place::Quoted,
            (Place::CellStart | Place::Closing, b' ') if self.quoting == Quoting::Padded => {
                self.held_spaces += 1;
                return;
            }
            (Place::CellStart, b'"') => {
                (self.held_spaces, self.opened_at) = (0, self.offset());
                Place::Quoted
            }
            (Place::Closing, b'"') if self.held_spaces == 0 => Place::Quoted,
            (Place::Closing, _) => {
                (self.held_spaces, self.is_stray) = (0, !ends_cell);
                Place::CellStart
            }
            _ if ends_cell => Place::CellStart,
            _ => Place::Bare,
        };
        self.release_spaces();
        if is_break && (self.previous, byte) != (b'\r', b'\n') {
            self.breaks_ahead.push_back(self.offset());
        }
        self.ready.push(byte);
        self.previous = byte;
    }

    fn release_spaces(&mut self) {
        if self.held_spaces > 0 {
            self.ready.resize(self.ready.len() + std::mem::take(&mut self.held_spaces), b' ');
        }
    }
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.taken == self.ready.len() {
            if self.is_stray || self.held_spaces as u64 > limits::ROW_BYTES {
                return Err(io::ErrorKind::InvalidData.into());
            }
            (self.passed, self.taken) = (self.offset(), 0);
            self.ready.clear();
            let count = self.inner.read(buffer)?;
            if count == 0 && self.place != Place::Quoted {
                return Ok(0);
            }
            self.is_stray = count == 0;
            for &byte in &buffer[..count] {
                self.step(byte);
                if self.is_stray {
                    break;
                }
            }
        }
        let count = (&self.ready[self.taken..]).read(buffer)?;
        self.taken += count;
        Ok(count)
    }
}
