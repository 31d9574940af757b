fn main() -> std::process::ExitCode {
    hee::cli::main()
}
