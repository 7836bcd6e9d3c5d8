fn main() -> std::process::ExitCode {
    rwd_web::main()
}
