fn main() -> std::process::ExitCode {
    rwd_web::main(rwd_web::Build { version: env!("CARGO_PKG_VERSION"), commit: env!("COMMIT"), date: env!("BUILT_ON") })
}
