//! Where packs come from.

use std::sync::{Arc, OnceLock};

use crate::catalog::Pack;

/// Gives the engine the bytes of the shipped packs.
pub trait PackSource: Send + Sync {
    /// `None` if the pack is not here, or not yet. The engine then answers [`crate::Error::MissingPacks`], and asks
    /// again the next time.
    fn bytes(&self, pack: Pack) -> Option<&[u8]>;
}

/// The packs, built into the program.
pub struct Embedded;

impl PackSource for Embedded {
    fn bytes(&self, pack: Pack) -> Option<&[u8]> {
        macro_rules! embed {
            ($name:literal) => {
                include_bytes!(concat!("../../static/packs/", $name))
            };
        }
        Some(crate::catalog::with_pack_name!(pack, embed))
    }
}

/// Packs that are handed over as they arrive, say from a network. Clones share them.
///
/// ```
/// use hee::engine::Supplied;
/// use hee::{Engine, Error};
///
/// let packs = Supplied::default();
/// let engine = Engine::new(packs.clone());
/// let Err(Error::MissingPacks(missing)) = engine.score("Owls cannot move their eyes") else { unreachable!() };
/// for pack in missing {
///     packs.supply(pack, std::fs::read(format!("static/packs/{}", pack.file_name()))?);
/// }
/// assert!(engine.score("Owls cannot move their eyes").is_ok());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Supplied(Arc<[OnceLock<Vec<u8>>; Pack::ALL.len()]>);

impl Supplied {
    /// The first copy of a pack stays.
    pub fn supply(&self, pack: Pack, bytes: Vec<u8>) {
        self.slot(pack).get_or_init(|| bytes);
    }

    fn slot(&self, pack: Pack) -> &OnceLock<Vec<u8>> {
        &self.0[Pack::ALL.iter().take_while(|&&other| other != pack).count()]
    }
}

impl PackSource for Supplied {
    fn bytes(&self, pack: Pack) -> Option<&[u8]> {
        self.slot(pack).get().map(Vec::as_slice)
    }
}
