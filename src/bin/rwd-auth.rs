fn main() -> std::process::ExitCode {
    rwd_auth::main()
}
