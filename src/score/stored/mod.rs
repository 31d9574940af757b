//! Models as they lie in files, and their conversion to and from the working types.

mod parts;
mod v1;
mod v2;

use super::Model;
use crate::error::{Error, Result};
use crate::pack::{self, Kind, Section, Stored};

impl Model {
    /// Opens a model of any released version.
    ///
    /// # Errors
    /// If the file holds no sound model, or one from a later release.
    pub fn open(file: &[u8]) -> Result<Self> {
        let section = Section::find(Kind::Model, file)?;
        let model = match section.version {
            v1::StoredModel::VERSION => section.decode::<v1::StoredModel>()?.into_model(),
            _ => section.decode::<v2::StoredModel>()?.into_model()?,
        };
        if model.is_valid() { Ok(model) } else { Err(Error::DamagedPack) }
    }

    /// The model's file, in the newest version.
    pub fn to_bytes(&self) -> Vec<u8> {
        pack::seal(&v2::StoredModel::of(self))
    }
}
