//! An export on its way to the page.

use std::io::{self, Write};

use crate::web::parcel::Data;

/// Bytes leave the worker's memory in pieces of about this size.
const PIECE_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Download {
    pieces: Vec<Data>,
    unsent: Vec<u8>,
}

impl Download {
    pub fn finish(mut self) -> Data {
        self.hand_over();
        Data::of_parts(&self.pieces.iter().map(|piece| &piece.blob).collect())
    }

    fn hand_over(&mut self) {
        self.pieces.push(Data::of_bytes(&self.unsent));
        self.unsent.clear();
    }
}

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unsent.extend(bytes);
        if self.unsent.len() >= PIECE_BYTES {
            self.hand_over();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
