//! Models as they lie in files, and their conversion to and from the working types.

mod classifier;
mod parts;
mod v1;
mod v2;

use classifier::StoredClassifier;

use super::{Model, Trained};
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

impl Trained {
    /// Opens a model of scores or a classifier.
    ///
    /// # Errors
    /// As for [`Model::open`].
    pub fn open(file: &[u8]) -> Result<Self> {
        match Section::find(Kind::Classifier, file) {
            Err(Error::MissingSection(_)) => Ok(Model::open(file)?.into()),
            section => Ok(section?.decode::<StoredClassifier>()?.into_classifier()?.into()),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Scores(model) => model.to_bytes(),
            Self::Classes(classifier) => pack::seal(&StoredClassifier::of(classifier)),
        }
    }
}
