fn main() -> std::process::ExitCode {
    rwd_render::main(rw_engine::edition())
}
