fn main() {
    #[cfg(target_arch = "wasm32")]
    hee::web::workshop::main();
}
