//! The `text-` cases whose symbols must show as they were typed.

use insta::assert_snapshot;

use super::outputs::Outputs;

/// This selector finds what a description's text must never turn into by accident.
const MARKUP: &str = "h1, h2, hr, del, strong, img, script, style, .math";

#[track_caller]
fn assert_no_markup(outputs: &Outputs, names: &[&str]) {
    for name in names {
        outputs.marks(&format!("spec.{name}"), MARKUP, &[]);
    }
}

#[test]
fn placeholders_stay_visible() {
    let outputs = Outputs::case("text-angle-brackets", "Mount");

    assert_snapshot!(outputs.spec(), @"
    delay: delay string Keep it <100ms when a && b hold; see https://example.com/mounts.
    owner: owner string Written as <namespace>/<name>, or as uid:<id>.
    path: path string Files appear under /data/<volume-name>/ on the node.
    target: target string Rows are copied to <schema>.<table> each night.
    ");
    assert_no_markup(&outputs, &["path", "target"]);
    outputs.marks(
        "spec.delay",
        "a[href='https://example.com/mounts']",
        &["https://example.com/mounts"],
    );
}

#[test]
fn dashes_split_nothing() {
    let outputs = Outputs::case("text-dashes", "Divider");

    assert_snapshot!(outputs.spec(), @"
    certificate: certificate string Starts with -----BEGIN CERTIFICATE----- and is ignored under --dry-run.
    last: last string The final field.
    style: style string Style of the line. --- More styles may be added later.
    width: width integer Width in points. --- Wider lines cost more ink.
    ");
    assert_no_markup(&outputs, &["style", "width", "certificate", "last"]);
}

#[test]
fn globs_and_underscores_are_no_emphasis() {
    let outputs = Outputs::case("text-emphasis", "Glob");

    assert_snapshot!(outputs.spec(), @r#"
    escape: escape string $(NAME) is expanded, $$(NAME) is not; the share is \\files\_new.
    files: files string Reads ~/a,~/b and logs/**/old/**/x.
    hosts: hosts string Matches *.example.com and *.*.example.com, or "*" for all and "*/*" for any pair.
    label: label string The labels __name__ and __tmp_shard_id__ are reserved.
    note: note string This is never shown by kubectl get.
    schedule: schedule string Five fields, for instance */5 * * * * or 0 0 * * *.
    "#);
    assert_no_markup(&outputs, &["hosts", "schedule", "label", "files", "escape"]);
    outputs.marks("spec.hosts", "em", &[]);
}

#[test]
fn text_beyond_ascii_is_intact() {
    let outputs = Outputs::case("text-non-ascii", "Greeting");

    assert_snapshot!(outputs.spec(), @r#"
    arabic: arabic string نص التحية
    emoji: emoji string Shown to 👩‍🔧 staff. Allowed "✓", "✗"
    escaped: escaped string café 🚀
    japanese: japanese string この項目は挨拶の文面を指定します。空の場合は既定の文面が使われます。この項目は挨拶の文面を指定します。空の場合は既定の文面が使われます。この項目は挨拶の文面を指定します。空の場合は既定の文面が使われます。この項目は挨拶の文面を指定します。空の場合は既定の文面が使われます。
    latin: latin string Größe in µm — “rounded”, ≤ 5 °C.
    "#);
    assert_no_markup(&outputs, &["latin", "japanese", "arabic", "emoji"]);
}

#[test]
fn bars_add_no_column() {
    assert_snapshot!(Outputs::case("text-pipes", "Filter").spec(), @r#"
    after: after string This row is intact.
    mode: mode string One of fast|safe, or a|b for both. Write \| for a literal bar. Pattern ^(fast|safe)(\|[a-z]*-[a-z]*){0,2}$
    quote: quote string A lone ` is allowed here. Pattern ^[^`]+`$
    separator: separator string default "|" Ends in a backslash \
      api.md: separator string Ends in a backslash \ default "|"
    "#);
}

#[test]
fn html_is_text() {
    let outputs = Outputs::case("text-raw-html", "Banner");

    assert_snapshot!(outputs.spec(), @r#"
    body: body string default "</script><b>hello</b>" Markup such as <script>document.title = "changed"</script> is allowed.
      api.md: body string Markup such as <script>document.title = "changed"</script> is allowed. default "</script><b>hello</b>"
    footer: footer string Text after </td></tr></table> or <style> or <!-- is kept.
    last: last string The final field.
    picture: picture string For instance <img src="logo.png" onerror="this.remove()"> or [go back](javascript:history.back()).
    "#);
    assert_no_markup(&outputs, &["body", "picture", "footer", "last"]);
    outputs.marks("spec.picture", "a[href^=javascript]", &[]);
}

#[test]
fn braces_are_visible() {
    let outputs = Outputs::case("text-template-braces", "Notice");

    assert_snapshot!(outputs.spec(), @r#"
    body: body string May hold {% if urgent %}, {% endraw %}, {# a remark #} or {{< badge >}}.
    route: route string Expands /users/{id} and ${HOME}; an empty selector is {} and a full one {"app": "web"}. Pattern ^[a-z]{1,8}$
    subject: subject string default "{{ .Name }}" A template such as {{ .Name }} or {{ .Labels.team | upper }}; a lone {{ is an error.
      api.md: subject string A template such as {{ .Name }} or {{ .Labels.team | upper }}; a lone {{ is an error. default "{{ .Name }}"
    transfer: transfer object import rules are read first. export rules are read last.
    transfer.order: order string
    "#);
    assert_no_markup(&outputs, &["body", "route", "transfer"]);
}
