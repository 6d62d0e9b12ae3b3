//! Where the sources stand among the tags, and what the site then calls unreleased.

use serde_json::json;

use crate::support::{
    PAGE, Run, Sandbox, assert_has, assert_in_order, assert_lacks, texts_at, widget,
};

/// Writes a Widget with one field for each letter.
fn write_fields(sandbox: &Sandbox, letters: &str) {
    let fields = letters
        .chars()
        .map(|letter| (letter.to_string(), json!({"type": "string"})));
    sandbox.crd(&widget(fields.collect()));
}

fn commit_fields(sandbox: &Sandbox, letters: &str) {
    write_fields(sandbox, letters);
    sandbox.git(&format!("commit --all --message={letters}"));
}

/// Each release adds a field. A commit without a tag, which adds `c`, follows v1.1.0.
fn three_releases() -> Sandbox {
    let sandbox = Sandbox::new();
    write_fields(&sandbox, "a");
    sandbox.tag("v1.0.0");
    write_fields(&sandbox, "ab");
    sandbox.tag("v1.1.0");
    commit_fields(&sandbox, "abc");
    write_fields(&sandbox, "abcd");
    sandbox.tag("v1.2.0");
    sandbox
}

struct Built {
    page: String,
    changes: String,
}

impl Built {
    fn of(sandbox: &Sandbox, source: &str) -> Self {
        sandbox.ok(&format!("build {source} --tags v*"));
        Self {
            page: sandbox.read(PAGE),
            changes: sandbox.read("site/changes/index.html"),
        }
    }

    fn picker(&self) -> Vec<String> {
        texts_at(&self.page, ".picker a.keeps-field")
    }

    fn unreleased(&self) -> Vec<String> {
        texts_at(&self.changes, "[data-release=Unreleased] .changes > li")
    }
}

#[test]
fn at_the_newest_tag_that_release_is_listed_once() {
    let sandbox = three_releases();

    let built = Built::of(&sandbox, "crds");

    assert_eq!(built.picker(), ["v1.2.0", "v1.1.0", "v1.0.0"]);
    assert!(sandbox.has("site/releases/v1.2.0/index.html"));
}

#[test]
fn at_an_older_tag_nothing_is_unreleased() {
    let sandbox = three_releases();
    sandbox.git("checkout v1.1.0");

    let built = Built::of(&sandbox, "crds");

    assert_eq!(built.picker(), ["v1.1.0", "v1.2.0", "v1.0.0"]);
    assert_lacks(&built.changes, &["Unreleased", "field removed"]);
    assert_lacks(&built.page, &["spec.d"]);
}

#[test]
fn a_git_source_stands_where_its_ref_does() {
    let built = Built::of(&three_releases(), "git:v1.0.0:crds");

    assert_eq!(built.picker(), ["v1.0.0", "v1.2.0", "v1.1.0"]);
}

#[test]
fn between_two_tags_the_sources_are_compared_with_the_earlier() {
    let sandbox = three_releases();
    sandbox.git("checkout v1.2.0~1");

    let built = Built::of(&sandbox, "crds");

    assert_eq!(built.unreleased(), ["Widget v1 spec.c field added"]);
    assert_in_order(
        &built.changes,
        &[r#"id="v1.2.0""#, "differ from v1.1.0", r#"id="v1.1.0""#],
    );
}

#[test]
fn a_branch_off_an_old_tag_is_compared_with_that_tag() {
    let sandbox = three_releases();
    sandbox.git("checkout -b mend v1.1.0");
    commit_fields(&sandbox, "abx");

    let built = Built::of(&sandbox, "crds");

    assert_eq!(built.unreleased(), ["Widget v1 spec.x field added"]);
    let newest = sandbox.read("site/releases/v1.2.0/example.com/Widget/v1/index.html");
    assert_lacks(&newest, &["spec.x"]);
}

#[test]
fn the_trunk_follows_tags_that_were_made_on_a_release_branch() {
    let sandbox = three_releases();
    commit_fields(&sandbox, "abcde");
    sandbox.git("branch trunk");
    for (letters, tag) in [("abcdef", "v1.3.0"), ("abcdefg", "v1.3.1")] {
        write_fields(&sandbox, letters);
        sandbox.tag(tag);
    }
    sandbox.git("checkout trunk");
    commit_fields(&sandbox, "abcdefgh");

    let built = Built::of(&sandbox, "crds");

    assert_eq!(built.unreleased(), ["Widget v1 spec.h field added"]);
    assert_lacks(&built.changes, &["differ from"]);
}

#[test]
fn the_trunk_does_not_follow_a_tag_that_its_release_branch_got_later() {
    let sandbox = three_releases();
    commit_fields(&sandbox, "abcde");
    sandbox.git("branch trunk");
    write_fields(&sandbox, "abcdef");
    let mut git = sandbox.program("git");
    git.env("GIT_COMMITTER_DATE", "2099-01-01T00:00:00Z")
        .args(["-c", "user.name=Test", "-c", "user.email=test@example.com"])
        .args(["commit", "--all", "--message=later"]);
    Run::of(&mut git, b"").exits(0);
    sandbox.git("tag v1.3.0");
    sandbox.git("checkout trunk");
    commit_fields(&sandbox, "abcdeh");

    let built = Built::of(&sandbox, "crds");

    assert_eq!(
        built.unreleased(),
        ["Widget v1 spec.e and spec.h field added"]
    );
}

#[test]
fn a_branch_that_is_one_release_behind_is_compared_with_the_release_before() {
    let sandbox = three_releases();
    sandbox.git("checkout -b feature v1.2.0~1");
    sandbox.git("commit --allow-empty --message=words");
    write_fields(&sandbox, "abx");

    let built = Built::of(&sandbox, "crds");

    assert_eq!(built.unreleased(), ["Widget v1 spec.x field added"]);
}

#[test]
fn before_the_first_tag_there_is_nothing_to_compare_with() {
    let sandbox = three_releases();
    sandbox.git("checkout v1.0.0");
    sandbox.git("tag --delete v1.0.0");

    let built = Built::of(&sandbox, "crds");

    assert_lacks(&built.changes, &["field removed"]);
    assert_has(&built.changes, &["spec.d"]);
}

#[test]
fn tags_that_share_no_history_with_the_checkout_count_as_earlier() {
    let sandbox = three_releases();
    sandbox.git("checkout --orphan anew");
    commit_fields(&sandbox, "abcde");

    let built = Built::of(&sandbox, "crds");

    assert_eq!(built.unreleased(), ["Widget v1 spec.e field added"]);
}
