//! How a section's content is squeezed.

use std::io::Read;

use lzma_rust2::Lzma2Reader;

use crate::error::{Error, Result};
use crate::limits;

/// How far back LZMA may look: the whole dictionary.
const WINDOW_BYTES: u32 = 4 << 20;

/// The numbers are stored in files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coding {
    /// Quick to write and to read.
    Deflate = 0,
    /// A fifth smaller on the dictionary, and slower to open.
    Lzma = 1,
    /// For caches.
    Uncompressed = 2,
}

impl Coding {
    pub(super) fn from_byte(byte: u8) -> Option<Self> {
        [Self::Deflate, Self::Lzma, Self::Uncompressed].into_iter().find(|&coding| coding as u8 == byte)
    }

    pub(super) fn expand(self, payload: &[u8]) -> Result<Vec<u8>> {
        let content = match self {
            Self::Deflate => {
                miniz_oxide::inflate::decompress_to_vec_with_limit(payload, limits::PACK_BYTES as usize).ok()
            }
            Self::Lzma => {
                let mut content = Vec::new();
                let mut reader = Lzma2Reader::new(payload, WINDOW_BYTES, None).take(limits::PACK_BYTES);
                reader.read_to_end(&mut content).ok().map(|_| content)
            }
            Self::Uncompressed => Some(payload.to_vec()),
        };
        content.ok_or(Error::DamagedPack)
    }
}

pub(super) fn deflate(content: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(content, 7)
}

#[cfg(not(target_arch = "wasm32"))]
pub(super) fn lzma(content: &[u8]) -> Vec<u8> {
    use std::io::Write;

    let mut options = lzma_rust2::Lzma2Options::with_preset(9);
    options.lzma_options.dict_size = WINDOW_BYTES;
    // Columns of bytes have no alignment for the coder to exploit.
    options.lzma_options.pb = 0;
    options.lzma_options.nice_len = 273;
    let mut writer = lzma_rust2::Lzma2Writer::new(Vec::new(), options);
    writer.write_all(content).and_then(|()| writer.finish()).expect("writing to memory cannot fail")
}
