fn main() -> std::process::ExitCode {
    rwd_booking::main()
}
