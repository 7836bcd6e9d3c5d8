fn main() -> std::process::ExitCode {
    rwd_mail::main()
}
