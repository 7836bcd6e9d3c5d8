fn main() -> std::process::ExitCode {
    rwctl::main()
}
