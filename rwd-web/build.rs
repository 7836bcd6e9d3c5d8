//! Builds Studio into `OUT_DIR`, from where it is embedded.

use std::path::PathBuf;
use std::process::Command;

fn main() {
    let root = PathBuf::from("..");
    for input in ["package.json", "package-lock.json", "rwd-web/studio", "rwd-web/pages"] {
        println!("cargo::rerun-if-changed={}", root.join(input).display());
    }
    let modified = |path: &str| root.join(path).metadata().and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        run(Command::new("npm").current_dir(&root).args(["ci", "--include=dev", "--no-audit", "--no-fund"]));
    }
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("studio");
    run(Command::new("npm").current_dir(&root).args(["run", "build", "--", "--emptyOutDir", "--outDir"]).arg(out));
}

fn run(command: &mut Command) {
    match command.status() {
        Ok(status) if status.success() => {}
        Ok(status) => panic!("{command:?} ended with {status}"),
        Err(error) => panic!("Studio is built with Node 20.19 or later and npm, and npm did not start: {error}"),
    }
}
