fn main() {
    #[cfg(target_arch = "wasm32")]
    hee::web::workers::infer::main();
}

/// Exported here, since what the library exports would be in all four programs.
#[cfg(target_arch = "wasm32")]
mod exports {
    use hee::web::workers::module::Module;
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    pub struct Scorer(Module);

    #[wasm_bindgen]
    impl Scorer {
        #[wasm_bindgen(constructor)]
        pub fn new(model: Option<Vec<u8>>) -> Result<Self, JsError> {
            Module::new(model).map(Self)
        }

        pub fn supply(&self, address: &str, bytes: Vec<u8>) -> Result<(), JsError> {
            self.0.supply(address, bytes)
        }

        pub fn score(&self, text: &str) -> Result<JsValue, JsError> {
            self.0.score(text)
        }
    }
}
