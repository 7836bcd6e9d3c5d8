fn main() -> std::process::ExitCode {
    rwd_keys::main()
}
