//! The container of packs and models: a run of versioned, checksummed sections. See `docs/formats.md`.
//!
//! Only this module names bincode, so that it can be replaced in one place.

mod coding;
mod identity;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

pub use identity::{Identity, Names};

pub use crate::catalog::Kind;
use crate::error::{Error, Result};
use coding::Coding;

pub type Checksum = [u8; 32];

const MAGIC: &[u8; 3] = b"HEE";
const CODING_AT: usize = 3;
const KIND_AT: usize = 4;
const VERSION_AT: usize = 6;
const LENGTH_AT: usize = 8;
const CHECKSUM_AT: usize = 12;
const HEADER: usize = CHECKSUM_AT + size_of::<Checksum>();

/// One version of one kind of section. bincode is positional, so such a type can never change once it is released:
/// a new layout is a new type with the next version, which the old one is converted to on opening.
pub trait Stored: Serialize + DeserializeOwned {
    const KIND: Kind;
    const VERSION: u16;
}

/// One section that holds `value`. A file may hold several, end to end.
pub fn seal<T: Stored>(value: &T) -> Vec<u8> {
    Section::of(value).seal()
}

/// The value in the file's section of this kind.
///
/// # Errors
/// As for [`Section::find`] and [`Section::decode`].
pub fn open<T: Stored>(file: &[u8]) -> Result<(T, Names)> {
    let frame = Frame::find(T::KIND, file)?;
    let section = frame.expand(T::KIND)?;
    let names = Names {
        identity: Identity::of_content(&section.content),
        in_version_1: Identity::from_version_1(&frame.checksum),
    };
    Ok((section.decode()?, names))
}

/// A section's content, expanded but not yet decoded.
pub struct Section {
    pub kind: Kind,
    pub version: u16,
    pub content: Vec<u8>,
}

impl Section {
    pub fn of<T: Stored>(value: &T) -> Self {
        Self { kind: T::KIND, version: T::VERSION, content: encode(value) }
    }

    /// # Errors
    /// If any section of the file is cut off or altered, or none is of this kind.
    pub fn find(kind: Kind, file: &[u8]) -> Result<Self> {
        Frame::find(kind, file)?.expand(kind)
    }

    /// # Errors
    /// If the section is of another version than `T`, or does not hold one.
    pub fn decode<T: Stored>(&self) -> Result<T> {
        if self.version != T::VERSION {
            return Err(Error::UnknownVersion(self.version));
        }
        decode(&self.content).ok_or(Error::DamagedPack)
    }

    pub fn seal(&self) -> Vec<u8> {
        self.framed(Coding::Deflate, &coding::deflate(&self.content))
    }

    /// Smaller than [`Self::seal`] and much slower, for what every visitor downloads.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn seal_tightly(&self) -> Vec<u8> {
        self.framed(Coding::Lzma, &coding::lzma(&self.content))
    }

    /// Large, and the quickest to open.
    pub fn seal_loosely(&self) -> Vec<u8> {
        self.framed(Coding::Uncompressed, &self.content)
    }

    fn framed(&self, coding: Coding, payload: &[u8]) -> Vec<u8> {
        let mut file = MAGIC.to_vec();
        file.push(coding as u8);
        file.extend((self.kind as u16).to_le_bytes());
        file.extend(self.version.to_le_bytes());
        file.extend((payload.len() as u32).to_le_bytes());
        file.extend(checksum(&file, payload));
        file.extend(payload);
        file
    }
}

/// A section as it lies in a file.
struct Frame<'a> {
    header: &'a [u8; HEADER],
    checksum: Checksum,
    payload: &'a [u8],
}

impl<'a> Frame<'a> {
    fn all(mut file: &'a [u8]) -> Result<Vec<Self>> {
        if !file.starts_with(MAGIC) || file.get(CODING_AT).is_some_and(u8::is_ascii_graphic) {
            return Err(Error::NotAPack);
        }
        let mut frames = Vec::new();
        while !file.is_empty() {
            let (header, rest) = file.split_first_chunk::<HEADER>().ok_or(Error::DamagedPack)?;
            let (payload, rest) = rest.split_at_checked(word(header, LENGTH_AT) as usize).ok_or(Error::DamagedPack)?;
            let checksum = checksum(&header[..CHECKSUM_AT], payload);
            if checksum != header[CHECKSUM_AT..] {
                return Err(Error::DamagedPack);
            }
            frames.push(Self { header, checksum, payload });
            file = rest;
        }
        Ok(frames)
    }

    fn find(kind: Kind, file: &'a [u8]) -> Result<Self> {
        let found = Self::all(file)?.into_iter().find(|frame| frame.number_at(KIND_AT) == kind as u16);
        found.ok_or(Error::MissingSection(kind))
    }

    fn number_at(&self, at: usize) -> u16 {
        u16::from_le_bytes([self.header[at], self.header[at + 1]])
    }

    fn expand(&self, kind: Kind) -> Result<Section> {
        let version = self.number_at(VERSION_AT);
        let coding = Coding::from_byte(self.header[CODING_AT]).ok_or(Error::UnknownVersion(version))?;
        Ok(Section { kind, version, content: coding.expand(self.payload)? })
    }
}

/// # Errors
/// If any section of the file is cut off or altered.
pub fn verify(file: &[u8]) -> Result<()> {
    Frame::all(file).map(drop)
}

/// A short name for a file's bytes, from the checksums in its headers. At compile time, it does not embed the file.
pub const fn fingerprint(mut file: &[u8]) -> u32 {
    let mut fingerprint = file.len() as u32;
    while let Some((header, rest)) = file.split_first_chunk::<HEADER>()
        && let Some((_, next)) = rest.split_at_checked(word(header, LENGTH_AT) as usize)
    {
        fingerprint ^= word(header, CHECKSUM_AT);
        file = next;
    }
    fingerprint
}

const fn word(header: &[u8; HEADER], at: usize) -> u32 {
    u32::from_le_bytes([header[at], header[at + 1], header[at + 2], header[at + 3]])
}

fn checksum(preamble: &[u8], payload: &[u8]) -> Checksum {
    let header = Sha256::new().chain_update(preamble);
    if preamble[CODING_AT] == Coding::Uncompressed as u8 {
        // SHA-256 of these megabytes would take longer than all the rest of opening them.
        return header.chain_update(twox_hash::XxHash64::oneshot(0, payload).to_le_bytes()).finalize().into();
    }
    header.chain_update(payload).finalize().into()
}

/// Bare bincode, as in a section or a message between page and worker.
pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, bincode::config::standard()).expect("Hee's types all have known lengths")
}

/// `None` if the bytes are not exactly one encoded `T`.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let config = bincode::config::standard().with_limit::<{ 1 << 29 }>();
    let (value, read) = bincode::serde::borrow_decode_from_slice(bytes, config).ok()?;
    (read == bytes.len()).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Stored for String {
        const KIND: Kind = Kind::Thesaurus;
        const VERSION: u16 = 7;
    }

    #[test]
    fn recompressing_a_section_keeps_its_identity() {
        let section = Section::of(&"owls ".repeat(99));
        let (quick, tight) = (section.seal(), section.seal_tightly());
        let [first, second] = [&quick, &tight].map(|file| open::<String>(file).unwrap());
        assert!(quick != tight && first.0 == second.0 && first.1.identity == second.1.identity);
        assert_ne!(first.1.identity, open::<String>(&seal(&"cats".to_owned())).unwrap().1.identity);
    }

    #[test]
    fn each_kind_has_its_own_version() {
        let later_model = Section { kind: Kind::Model, version: 99, content: Vec::new() }.seal();
        assert_eq!(open::<String>(&[later_model, seal(&"owls".to_owned())].concat()).unwrap().0, "owls");
        let later = Section { version: 8, ..Section::of(&"owls".to_owned()) }.seal();
        assert_eq!(open::<String>(&later).err(), Some(Error::UnknownVersion(8)));
    }
}
