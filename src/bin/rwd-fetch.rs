fn main() -> std::process::ExitCode {
    rwd_fetch::main()
}
