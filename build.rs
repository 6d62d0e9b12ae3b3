//! Cargo cannot see which files `include_dir!` embeds, so name their folders here.

fn main() {
    for folder in [
        "templates",
        "themes/default",
        "themes/minified",
        "themes/plain",
        "themes/style",
    ] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
