//! What this build expects of each pack, so that one from another deployment is never mistaken for it.

use crate::{Error, Pack, Result, pack};

pub struct Shipped {
    pub size: usize,
    pub fingerprint: u32,
}

pub fn shipped(wanted: Pack) -> Shipped {
    macro_rules! describe {
        ($name:literal) => {
            const {
                let file = include_bytes!(concat!("../../static/packs/", $name));
                Shipped { size: file.len(), fingerprint: pack::fingerprint(file) }
            }
        };
    }
    crate::catalog::with_pack_name!(wanted, describe)
}

/// Relative to the site.
pub fn address(pack: Pack) -> String {
    format!("packs/{}?v={:08x}", pack.file_name(), shipped(pack).fingerprint)
}

/// Whether the bytes are that very pack, whole.
pub fn check(wanted: Pack, bytes: &[u8]) -> Result<()> {
    if pack::fingerprint(bytes) == shipped(wanted).fingerprint { pack::verify(bytes) } else { Err(Error::DamagedPack) }
}
