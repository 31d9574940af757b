//! What a model calls the packs that it was trained with.

use serde::{Deserialize, Serialize};

use super::Checksum;

/// Names a section by its content, however that is compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity(u64);

/// The first bytes of the checksums that version 1 models recorded of the shipped dictionary, Japanese vectors and
/// English vectors, and the identities of the same contents.
const SHIPPED_IN_VERSION_1: [(u64, Identity); 3] = [
    (0x8c35_7976_ab0c_00a5, Identity(0x66f5_eda4_776d_fdd9)),
    (0xdb84_b422_72f7_c24e, Identity(0xefc6_49a1_4a9b_a8bd)),
    (0x34f1_39af_d91c_3d67, Identity(0x8b25_5267_19cc_a509)),
];

impl Identity {
    pub(super) fn of_content(content: &[u8]) -> Self {
        Self(twox_hash::XxHash64::oneshot(0, content))
    }

    /// Version 1 named a section by the checksum of its compressed bytes. For a user's pack that is all there is to go
    /// by, so [`Names`] answers to it too.
    pub fn from_version_1(checksum: &Checksum) -> Self {
        let prefix = u64::from_be_bytes(std::array::from_fn(|at| checksum[at]));
        SHIPPED_IN_VERSION_1.iter().find(|(known, _)| *known == prefix).map_or(Self(prefix), |(_, identity)| *identity)
    }
}

/// The names that an opened section answers to.
#[derive(Clone, Copy, Debug)]
pub struct Names {
    pub identity: Identity,
    pub(super) in_version_1: Identity,
}

impl Names {
    pub fn include(self, name: Identity) -> bool {
        name == self.identity || name == self.in_version_1
    }
}
