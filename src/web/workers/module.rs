//! What `hee.js` calls. It does the fetching, since only it knows whether it is in a browser or in Node.

use js_sys::Array;
use wasm_bindgen::{JsError, JsValue};

use crate::engine::Supplied;
use crate::score::Record;
use crate::web::assets;
use crate::{Engine, Error, Pack, Trained};

pub struct Module {
    packs: Supplied,
    engine: Engine,
}

impl Module {
    /// # Errors
    /// If the bytes are no sound model.
    pub fn new(model: Option<Vec<u8>>) -> Result<Self, JsError> {
        let packs = Supplied::default();
        let mut engine = Engine::new(packs.clone());
        if let Some(model) = model {
            let model = Trained::open(&model)?;
            engine = engine.only(model.lang())?.with_model(model);
        }
        Ok(Self { packs, engine })
    }

    /// # Errors
    /// If the bytes are not those of the pack at that address.
    pub fn supply(&self, address: &str, bytes: Vec<u8>) -> Result<(), JsError> {
        let pack = Pack::ALL.into_iter().find(|&pack| assets::address(pack) == address).ok_or(Error::NotAPack)?;
        assets::check(pack, &bytes)?;
        self.packs.supply(pack, bytes);
        Ok(())
    }

    /// The line that `hee score --json` would print or, first, an array of the addresses of the packs that it takes.
    ///
    /// # Errors
    /// If the model was trained with other vectors.
    pub fn score(&self, text: &str) -> Result<JsValue, JsError> {
        match self.engine.answer(text) {
            Err(Error::MissingPacks(packs)) => {
                Ok(packs.into_iter().map(|pack| JsValue::from(assets::address(pack))).collect::<Array>().into())
            }
            Err(Error::OtherWords) => Err(Error::OtherWords.into()),
            answer => Ok(serde_json::to_string(&Record::new(text, &answer)).unwrap_or_default().into()),
        }
    }
}
