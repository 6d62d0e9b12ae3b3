//! The `text-` cases whose descriptions have a structure: lists, code, links and markers.

use insta::assert_snapshot;

use super::outputs::Outputs;

#[test]
fn lists_keep_their_structure() {
    let outputs = Outputs::case("text-blocks", "Recipe");

    assert_snapshot!(outputs.spec(), @"
    layout: layout string Layout is written like this: shelf: height: 2 Heights are in metres.
      portable: layout string Layout is written like this: (see code 1 under the table) Heights are in metres. shelf: height: 2
    legacy: legacy string First paragraph. Second paragraph.
    method: method string Method says how the dish is cooked. It is one of: Bake: uses the oven and needs a tray. Boil: uses a pot. Then: Wait. Serve.
      portable: method string Method says how the dish is cooked. It is one of: • Bake: uses the oven and needs a tray. • Boil: uses a pot. Then: 1. Wait. 2. Serve.
    script: script string For instance: # first step stir: times: 3
      portable: script string For instance: (see code 1 under the table) # first step stir: times: 3
    ");
    outputs.marks(
        "spec.method",
        "ul li",
        &["Bake: uses the oven and needs a tray.", "Boil: uses a pot."],
    );
    outputs.marks("spec.method", "ol li", &["Wait.", "Serve."]);
}

#[test]
fn code_keeps_its_lines() {
    let outputs = Outputs::case("text-blocks", "Recipe");

    outputs.marks("spec.layout", "pre", &["shelf:\n  height: 2"]);
    outputs.marks("spec.script", "pre", &["# first step\nstir:\n  times: 3"]);
}

#[test]
fn paragraphs_stay_apart() {
    let outputs = Outputs::case("text-blocks", "Recipe");

    assert_snapshot!(outputs.html.row("spec.legacy").html, @r##"<div class="head"><a class="name" href="#spec.legacy">legacy</a> <span class="type">string</span></div><p>First paragraph.</p><p>Second paragraph.</p>"##);
    assert_snapshot!(outputs.github.row("spec.legacy").html, @"<code>legacy</code> string First paragraph.<br><br>Second paragraph.");
}

#[test]
fn yaml_without_a_fence_keeps_its_lines() {
    let outputs = Outputs::case("text-unfenced-yaml", "Recipe");

    let lines = "kind: ConfigMap\nmetadata:\n  name: pantry\ndata:\n  flour: |\n    two cups";
    outputs.marks("spec.bare", "pre", &[lines]);
}

#[test]
fn bold_text_and_code_are_marked() {
    let outputs = Outputs::case("text-emphasis", "Glob");

    let code_in_the_description = "code:last-of-type:not(:first-child)";
    outputs.marks("spec.note", "strong", &["never"]);
    outputs.marks("spec.note", code_in_the_description, &["kubectl get"]);
}

#[test]
fn a_field_that_says_so_of_itself_is_deprecated() {
    let outputs = Outputs::case("text-deprecated", "Archive");

    let names = [
        "oldParagraph",
        "oldUpper",
        "oldInline",
        "oldBold",
        "oldSentence",
    ];
    let rows = names.map(|name| outputs.row(&format!("spec.{name}")));
    assert_snapshot!(rows.join("\n"), @"
    oldParagraph string deprecated Where files go. Deprecated: use current.
    oldUpper string deprecated DEPRECATED - use current.
    oldInline string deprecated Where files go. Deprecated: use current.
    oldBold string deprecated Deprecated Use current.
    oldSentence string deprecated This field is deprecated and will be removed.
    ");
}

#[test]
fn a_field_that_only_mentions_the_word_is_not_deprecated() {
    let outputs = Outputs::case("text-deprecated", "Archive");

    let rows = ["spec.current", "spec.report", "spec.stable"].map(|path| outputs.row(path));
    assert_snapshot!(rows.join("\n"), @"
    current string Replaces the deprecated oldUpper field.
    report boolean Warn when a client calls a deprecated endpoint.
    stable string This field is not deprecated.
    ");
}

#[test]
fn a_deprecated_value_does_not_mark_its_field() {
    assert_snapshot!(Outputs::case("text-deprecated-value", "Stove").spec(), @r#"
    fuel: fuel string required What the stove burns: gas comes from the mains. coal (deprecated) comes in sacks. Allowed "gas", "coal"
      portable: fuel string required What the stove burns: • gas comes from the mains. • coal (deprecated) comes in sacks. Allowed "gas", "coal"
    oldFuel: oldFuel string deprecated (deprecated) Set fuel instead.
    route: route string Where smoke goes, either flue or window (deprecated). Allowed "flue", "window"
    "#);
}

#[test]
fn generator_markers_go_and_prose_stays() {
    assert_snapshot!(Outputs::case("text-markers", "Draft").spec(), @"
    blank: blank string
    later: later string Kept for later. TODO: say what this does.
    missing: missing string
    onlyMarker: onlyMarker list of string
    preview: preview string Preview address. Only some builds honour it.
    size: size integer required Size of the draft.
    step: step integer Direction of travel: +1 moves forward.
    ");
}

#[test]
fn links_in_the_style_of_asciidoc_lead_to_their_address() {
    let outputs = Outputs::case("text-asciidoc-links", "Stencil");

    assert_snapshot!(outputs.spec(), @"
    guide: guide integer Cutting depth. See the Cutting guide first.
    proxy: proxy string An address such as https://proxy.example.com[:port] for outgoing calls.
    shapes: shapes string Written in shape notation.
    ");
    outputs.marks(
        "spec.guide",
        "a[href='https://example.com/guide.html']",
        &["Cutting guide"],
    );
    outputs.marks(
        "spec.shapes",
        "a[href*='/wiki/Shape_']:not([href*='['])",
        &["shape notation"],
    );
    outputs.marks("spec.proxy", "a[href^='http']", &[]);
}

#[test]
fn a_reference_is_a_link_and_its_definition_goes() {
    let outputs = Outputs::case("text-reference-links", "Dial");

    assert_snapshot!(outputs.spec(), @"zone: zone string The zone, as named in the list of zones.");
    outputs.marks(
        "spec.zone",
        "a[href='https://example.com/zones']",
        &["the list of zones"],
    );
}
