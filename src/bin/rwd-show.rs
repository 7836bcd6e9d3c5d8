fn main() -> std::process::ExitCode {
    rwd_show::daemon::main()
}
