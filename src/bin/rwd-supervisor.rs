fn main() -> std::process::ExitCode {
    rwd_supervisor::main()
}
