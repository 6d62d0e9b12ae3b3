//! Cargo cannot see which files `include_dir!` embeds, so name them here.

fn main() {
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=themes");
}
