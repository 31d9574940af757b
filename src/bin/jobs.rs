fn main() {
    #[cfg(target_arch = "wasm32")]
    hee::web::workers::jobs::main();
}
