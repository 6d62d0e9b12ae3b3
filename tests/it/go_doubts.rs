//! Go code that leaves a doubt about the right comments. `fill` refuses it, and other commands warn.

use serde_json::json;

use crate::support::{GO_FILE, Sandbox, go_file, with_go, without_crd};

const SPEC: &str = "type WidgetSpec struct {\n// How large.\nSize int 'json:\"size\"'\n}";
const RIVAL_FILE: &str = "api/old/v1/types.go";

fn sandbox() -> Sandbox {
    with_go(json!({"size": {"type": "integer"}}), SPEC)
}

fn with_rival(code: &str) -> Sandbox {
    let sandbox = sandbox();
    sandbox.write(RIVAL_FILE, code);
    sandbox
}

#[test]
fn fill_writes_nothing_if_a_go_file_does_not_parse() {
    let sandbox = sandbox();
    sandbox.write("api/v1/part.go", "package v1\n\ntype Part struct {\n");

    let refusal = ["cannot read this Go file", "api/v1/part.go:3"];
    sandbox.refuses("fill -o filled.yaml", &refusal);

    assert!(!sandbox.has("filled.yaml"));
    assert_eq!(sandbox.refuses("fill", &refusal).stdout, "");
    sandbox.ok("markdown -o -").says(&refusal);
}

#[test]
fn fill_does_not_mind_a_broken_file_that_no_kind_leads_to() {
    let sandbox = sandbox();
    sandbox.write("api/tools/broken.go", "package {{ .Name }}\n");

    sandbox.ok("fill").prints(&["How large."]);
}

#[test]
fn fill_refuses_a_folder_without_go_files() {
    sandbox().refuses("fill --go crds", &["found no Go file in crds"]);
}

#[test]
fn two_packages_that_fit_equally_well_are_both_named() {
    let sandbox = with_rival(&go_file(&SPEC.replace("How large.", "Stale.")));
    let both = ["two Go packages declare Widget v1", GO_FILE, RIVAL_FILE];

    sandbox.refuses("fill -o filled.yaml", &both);

    assert!(!sandbox.has("filled.yaml"));
    sandbox.ok("markdown -o -").says(&both);
    sandbox.ok("fill --go api/v1").prints(&["How large."]);
}

#[test]
fn a_rival_is_no_doubt_if_it_fits_worse_or_says_the_same() {
    let stale = go_file(&SPEC.replace("How large.", "Stale."));

    for rival in [
        go_file(SPEC),
        stale.replace("\"size\"", "\"girth\""),
        stale.replace("// +groupName=example.com", ""),
    ] {
        with_rival(&rival)
            .ok("fill")
            .prints(&["How large."])
            .never_mentions(&["two Go packages"]);
    }
}

#[test]
fn two_packages_for_a_kind_without_a_crd_are_both_named() {
    let sandbox = without_crd(SPEC);
    sandbox.write(RIVAL_FILE, go_file(SPEC));

    sandbox
        .ok("markdown -o -")
        .says(&["two Go packages declare Widget v1", GO_FILE, RIVAL_FILE]);
}
