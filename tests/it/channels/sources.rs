//! Where a channel's files may lie, and how `init` finds them.

use super::{preview, standard, with_a_channel};
use crate::support::{Sandbox, assert_has, gadget, yaml};

/// Each set has a file of its own in the one folder.
fn with_files_side_by_side() -> Sandbox {
    let sandbox = Sandbox::with_file("crds/widgets-Default.crd.yaml", yaml(&standard()));
    sandbox.write("crds/widgets-Beta.crd.yaml", yaml(&preview()));
    sandbox.write("crds/gadgets-Beta.crd.yaml", yaml(&gadget()));
    sandbox
}

#[test]
fn a_channel_may_lie_among_the_files_of_the_main_set() {
    let run =
        with_files_side_by_side().ok("markdown crds --channel Beta=crds/*-Beta.crd.yaml -o -");

    run.prints(&["**Beta only**", "[v1](#gadget-v1) (Beta only)"])
        .never_mentions(&["defined differently"]);
}

#[test]
fn a_channel_may_lie_in_a_folder_of_the_main_set() {
    let sandbox = Sandbox::with(&standard());
    sandbox.write("crds/alpha/widget.yaml", yaml(&preview()));
    sandbox.write("crds/other/alpha/gadget.yaml", yaml(&gadget()));

    let run = sandbox.ok("markdown crds --channel alpha=crds/alpha -o -");

    run.prints(&["**alpha only**", "[Gadget]"])
        .never_mentions(&["defined differently"]);
}

#[test]
fn init_proposes_a_folder_beside_the_standard_one() {
    let sandbox = Sandbox::with_file("crd/standard/widget.yaml", yaml(&standard()));
    sandbox.write("crd/experimental/widget.yaml", yaml(&preview()));
    sandbox.write("crd/experimental/gadget.yaml", yaml(&gadget()));

    sandbox
        .ok("init")
        .says(&["channel experimental in crd/experimental"]);

    assert_has(
        &sandbox.read("crdbook.yaml"),
        &["sources:\n- crd/standard\n"],
    );
    sandbox
        .ok("markdown -o -")
        .prints(&["**experimental only**"]);
}

#[test]
fn init_proposes_files_beside_the_default_ones() {
    let sandbox = with_files_side_by_side();

    sandbox
        .ok("init")
        .says(&["channel Beta in crds/*-Beta.crd.yaml"]);

    sandbox.ok("markdown -o -").prints(&["**Beta only**"]);
}

#[test]
fn init_takes_copies_with_other_names_for_no_channels() {
    let sandbox = Sandbox::with_file("crd/old/widget.yaml", yaml(&standard()));
    sandbox.write("crd/new/widget.yaml", yaml(&preview()));

    sandbox.ok("init").never_mentions(&["channel"]);
}

#[test]
fn a_bad_channel_gets_an_error_that_names_it() {
    let sandbox = with_a_channel();

    sandbox.refuses("build --channel preview", &["--channel takes NAME=SOURCE"]);
    sandbox.refuses(
        "build --channel ../up=preview",
        &["not a valid channel name"],
    );
    sandbox.refuses(
        "build --channel beta=missing",
        &["in the beta channel", "missing"],
    );

    sandbox.write("crdbook.yaml", "title: A\nchannels:\n  a b: preview\n");
    sandbox.refuses("build", &["crdbook.yaml:3", "is no channel name"]);
}

#[test]
fn no_output_replaces_a_file_of_a_channel() {
    let sandbox = with_a_channel();

    sandbox.run("markdown -o preview/widget.yaml").exits(2);

    assert_eq!(sandbox.read("preview/widget.yaml"), yaml(&preview()));
}
