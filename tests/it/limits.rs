//! Each limit is refused by its name. On Linux, the run has a cap on its memory and its processor time.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, object, plain_widget, widget, yaml};

#[track_caller]
fn assert_refused(sandbox: &Sandbox, source: &str, limit: &str) {
    let mut command = sandbox.command("build");
    if cfg!(target_os = "linux") {
        command = sandbox.program("sh");
        command.args([
            "-c",
            "ulimit -d 2000000; ulimit -t 60; exec \"$0\" build \"$1\"",
            env!("CARGO_BIN_EXE_crdbook"),
        ]);
        // Each thread's stack counts towards the cap.
        command.env("RAYON_NUM_THREADS", "2");
    }
    Run::of(command.arg(source), b"").exits(2).says(&[limit]);
    assert!(!sandbox.has("site"));
}

fn with_text(text: String) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("crds/widget.yaml", text);
    sandbox
}

fn nested(levels: usize) -> Value {
    widget(
        json!({"a": (0..levels).fold(json!({"type": "string"}), |inner, _| object(json!({"a": inner})))}),
    )
}

#[test]
fn a_huge_file_is_refused() {
    let sandbox = Sandbox::with(&plain_widget());
    std::fs::File::options()
        .write(true)
        .open(sandbox.path("crds/widget.yaml"))
        .unwrap()
        .set_len(257 << 20)
        .unwrap();
    assert_refused(&sandbox, "crds", "size limit of 256 MiB");
}

#[test]
fn an_archive_that_unpacks_to_too_much_is_refused() {
    use std::io::Write;
    let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    member.write_all(&vec![0; 1 << 20]).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("chart.tgz", member.finish().unwrap().repeat(257));
    assert_refused(&sandbox, "chart.tgz", "size limit of 256 MiB");
}

#[test]
fn deep_nesting_is_refused_in_every_style() {
    let flow = format!(
        "{}extra: {}{}\n",
        yaml(&plain_widget()),
        "[".repeat(100_000),
        "]".repeat(100_000)
    );
    for text in [yaml(&nested(100)), nested(100).to_string(), flow] {
        assert_refused(&with_text(text), "crds", "nesting limit of 200");
    }
}

#[test]
fn nesting_within_the_limit_works_in_every_command() {
    let sandbox = Sandbox::with(&nested(94));
    for command in [
        "build",
        "markdown",
        "lint",
        "strip",
        "explain widget --recursive",
        "example widget --full",
        "diff crds crds",
    ] {
        sandbox.ok(command);
    }
}

#[test]
fn an_alias_bomb_is_refused() {
    let levels: String = (1..12)
        .map(|level| {
            format!(
                "l{level}: &l{level} [{}]\n",
                format!("*l{}, ", level - 1).repeat(10)
            )
        })
        .collect();
    assert_refused(
        &with_text(format!("{}l0: &l0 x\n{levels}", yaml(&plain_widget()))),
        "crds",
        "alias limit of 1,000,000",
    );
}

#[test]
fn too_many_fields_are_refused() {
    let fields: String = (0..200_001)
        .map(|number| format!("\"f{number}\": {{\"type\": \"string\"}},"))
        .collect();
    let text = widget(json!({"last": {"type": "string"}}))
        .to_string()
        .replace("\"last\"", &format!("{fields}\"last\""));
    assert_refused(&with_text(text), "crds", "field limit of 200,000");
}

#[test]
fn a_long_path_is_refused() {
    assert_refused(
        &with_text(widget(json!({"a".repeat(5000): {"type": "string"}})).to_string()),
        "crds",
        "path limit of 4,096",
    );
}

#[test]
fn small_schemas_that_multiply_their_work_are_cut_short() {
    let loops = (0..11).fold("true".to_owned(), |inner, level| {
        format!("[0,1,2,3,4,5,6,7,8,9].all(v{level}, {inner})")
    });
    let ruled = json!({"type": "string", "x-kubernetes-validations": [{"rule": loops}]});
    let listed = |inner| json!({"type": "array", "default": vec![json!({}); 10], "items": object(json!({"a": inner}))});
    let mut crd = widget(
        json!({"ruled": ruled, "defaulted": (0..9).fold(json!({"type": "string"}), |inner, _| listed(inner))}),
    );
    crate::support::root_schema(&mut crd)["properties"]["spec"]["required"] = json!(["ruled"]);
    Sandbox::with(&crd)
        .ok("example widget")
        .prints(&["cannot evaluate"]);
}
