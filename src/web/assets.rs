//! What this build expects of each pack, so that one from another deployment is never mistaken for it.

use crate::{Pack, pack};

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
