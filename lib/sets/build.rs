//! The art is embedded by listing its folder, so a new file must trigger a rebuild too.

fn main() {
    println!("cargo::rerun-if-changed=art");
}
