fn main() -> Result<(), Box<dyn std::error::Error>> {
    let model = hee::Trained::open(&std::fs::read("hee-en.model")?)?;
    let engine = hee::Engine::embedded().with_model(model);
    println!("{:?}", engine.answer("The parcel arrived late")?);
    Ok(())
}
