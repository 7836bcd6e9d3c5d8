fn main() -> std::process::ExitCode {
    rwd_show::job::main()
}
