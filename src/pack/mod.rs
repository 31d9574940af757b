//! The container of packs and models: a run of versioned, checksummed sections. See `docs/formats.md`.
//!
//! Only this module names bincode, so that it can be replaced in one place.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::limits;

pub type Checksum = [u8; 32];

const MAGIC: &[u8; 4] = b"HEE\0";
const VERSION: u16 = 1;
const LENGTH_AT: usize = 8;
/// Magic, kind, version and length: the part of a header before the checksum.
const PREAMBLE: usize = 12;
const HEADER: usize = PREAMBLE + size_of::<Checksum>();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Dictionary = 1,
    Vectors = 2,
    Model = 3,
    Neighbours = 4,
    Thesaurus = 5,
}

/// One section that holds `value`. A file may hold several, end to end.
pub fn seal<T: Serialize>(kind: Kind, value: &T) -> Vec<u8> {
    seal_encoded(kind, &encode(value))
}

/// Like [`seal`], for a value that [`encode`] has already turned into bytes.
pub fn seal_encoded(kind: Kind, encoded: &[u8]) -> Vec<u8> {
    let payload = miniz_oxide::deflate::compress_to_vec(encoded, 7);
    let length = (payload.len() as u32).to_le_bytes();
    let preamble = [&MAGIC[..], &(kind as u16).to_le_bytes(), &VERSION.to_le_bytes(), &length].concat();
    [&preamble[..], &checksum(&preamble, &payload), &payload].concat()
}

/// The value in the file's section of this kind, and the checksum that identifies it.
///
/// # Errors
/// If any section of the file is cut off or altered, or none is of this kind and a known version.
pub fn open<T: DeserializeOwned>(kind: Kind, file: &[u8]) -> Result<(T, Checksum)> {
    let (encoded, checksum) = open_encoded(kind, file)?;
    Ok((decode(&encoded)?, checksum))
}

/// Like [`open`], stopping short of [`decode`].
///
/// # Errors
/// As for [`open`].
pub fn open_encoded(kind: Kind, file: &[u8]) -> Result<(Vec<u8>, Checksum)> {
    let sections = sections(file)?;
    let section = sections.iter().find(|section| section.kind == kind as u16);
    let section = section.ok_or_else(|| Error::MissingSection(format!("{kind:?}").to_lowercase()))?;
    if section.version != VERSION {
        return Err(Error::UnknownVersion(section.version));
    }
    let encoded = miniz_oxide::inflate::decompress_to_vec_with_limit(section.payload, limits::PACK_BYTES as usize);
    Ok((encoded.map_err(|_| Error::DamagedPack)?, section.checksum))
}

/// A short name for a file's content, from the checksums in its headers. At compile time, it does not embed the file.
pub const fn fingerprint(mut file: &[u8]) -> u32 {
    let mut fingerprint = file.len() as u32;
    while let Some((header, rest)) = file.split_first_chunk::<HEADER>()
        && let Some((_, next)) = rest.split_at_checked(word(header, LENGTH_AT) as usize)
    {
        fingerprint ^= word(header, PREAMBLE);
        file = next;
    }
    fingerprint
}

const fn word(header: &[u8; HEADER], at: usize) -> u32 {
    u32::from_le_bytes([header[at], header[at + 1], header[at + 2], header[at + 3]])
}

struct Section<'a> {
    kind: u16,
    version: u16,
    checksum: Checksum,
    payload: &'a [u8],
}

fn sections(mut file: &[u8]) -> Result<Vec<Section<'_>>> {
    if !file.starts_with(MAGIC) {
        return Err(Error::NotAPack);
    }
    let mut sections = Vec::new();
    while !file.is_empty() {
        let (header, rest) = file.split_first_chunk::<HEADER>().ok_or(Error::DamagedPack)?;
        let (payload, rest) = rest.split_at_checked(word(header, LENGTH_AT) as usize).ok_or(Error::DamagedPack)?;
        let checksum = checksum(&header[..PREAMBLE], payload);
        if checksum != header[PREAMBLE..] {
            return Err(Error::DamagedPack);
        }
        let [kind, version] = [4, 6].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
        sections.push(Section { kind, version, checksum, payload });
        file = rest;
    }
    Ok(sections)
}

fn checksum(preamble: &[u8], payload: &[u8]) -> Checksum {
    Sha256::new().chain_update(preamble).chain_update(payload).finalize().into()
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Bare bincode, as in a section or a message between page and worker.
pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, bincode::config::standard()).expect("Hee's types all have known lengths")
}

/// # Errors
/// If the bytes are not exactly one encoded `T`.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    match bincode::serde::borrow_decode_from_slice(bytes, bincode::config::standard().with_limit::<{ 1 << 29 }>()) {
        Ok((value, read)) if read == bytes.len() => Ok(value),
        _ => Err(Error::DamagedPack),
    }
}
