//! The `schema-` and `names-` cases. Each file states its right result at its top.

use crate::support::{Docs, Sandbox, assert_has, assert_lacks};

#[test]
fn additional_properties_shape_the_type_and_are_no_field() {
    Docs::case("schema-additional-properties", "Ledger")
        .lists(
            "spec.",
            &["open", "sealed", "labels", "marks", "mixed", "mixed.known"],
        )
        .reads("spec.open", "open map of any value")
        .reads("spec.sealed", "sealed object Keys takes no keys")
        .reads("spec.labels", "labels map of string")
        .reads("spec.marks", "marks map of object")
        .shows("spec.mixed", &["Other keys allowed"]);
}

#[test]
fn rules_are_shown_where_they_are_declared() {
    let rule = "!has(self.low) || !has(self.high) || (self.low < self.high && self.id != 'none')";

    Docs::case("schema-cel-rules", "Window")
        .about(&[
            "self.metadata.name.size() <= 20",
            "'name must be <= 20 characters'",
        ])
        .shows(
            "spec",
            &[
                "low must be under high",
                rule,
                "fieldPath .low",
                "FieldValueForbidden",
            ],
        )
        .shows("spec.id", &["immutable", "self == oldSelf"])
        .shows(
            "spec.tags",
            &[
                "Each item",
                r"self.matches('^(a|b)\\d*$')",
                "use `a` | `b`, then digits",
            ],
        );
}

/// Returns the path of the innermost field of `schema-deep.yaml`.
fn deepest_path() -> String {
    let levels: Vec<String> = (1..=30).map(|level| format!("level{level:02}")).collect();
    format!("spec.{}.bottom", levels.join("."))
}

#[test]
fn no_depth_cuts_the_tree() {
    Docs::case("schema-deep", "Well").shows(&deepest_path(), &["The innermost field."]);
}

#[test]
fn explain_reaches_any_depth() {
    let sandbox = Sandbox::case("schema-deep.yaml");

    sandbox
        .ok(&format!("explain well.{}", deepest_path()))
        .prints(&["The innermost field."]);
}

#[test]
fn no_heading_is_deeper_than_markdown_allows() {
    let sandbox = Sandbox::case("schema-deep.yaml");

    let markdown = sandbox.ok("markdown -o -").stdout;

    assert_lacks(&markdown, &["#######"]);
}

#[test]
fn falsy_defaults_are_shown() {
    Docs::case("schema-defaults", "Dial")
        .reads("spec.enabled", "enabled boolean default false")
        .reads("spec.retries", "retries integer default 0 Range at least 0")
        .reads("spec.prefix", r#"prefix string default """#)
        .reads(
            "spec.hosts",
            "hosts list of string default [] Size at most 0 items",
        )
        .shows("spec.options", &["default {}"])
        .shows("spec.word", &[r#"default "false""#])
        .shows("spec.policy", &[r#"default {"limit":2,"tags":["a","b"]}"#])
        .reads("spec.unset", "unset string")
        .reads("spec.cleared", "cleared string Nullable may be null");
}

#[test]
fn embedded_resources_are_marked() {
    Docs::case("schema-embedded-resource", "Wrapper")
        .shows("spec.template", &["embedded object", "a Kubernetes object"])
        .shows("spec.extras", &["list of embedded object"])
        .reads("spec.template.spec.count", "count integer");
}

#[test]
fn enum_values_keep_their_order_and_type() {
    Docs::case("schema-enums", "Switch")
        .reads("spec.code", "code integer Allowed 308, 301")
        .reads("spec.ratio", "ratio number Allowed 0.5, 1")
        .reads("spec.accepted", "accepted boolean Allowed true")
        .reads("spec.mixed", r#"mixed integer or string Allowed 1, "1""#)
        .reads(
            "spec.style",
            r#"style string Allowed "", "plain", "Plain", "*""#,
        )
        .reads(
            "spec.pair",
            r#"pair string Allowed "left, right", "up|down""#,
        )
        .shows("spec.tier", &[r#"Allowed "gold", null"#]);
}

#[test]
fn int_or_string_is_a_type_and_not_a_choice() {
    Docs::case("schema-int-or-string", "Valve")
        .reads("spec.port", "port integer or string")
        .reads(
            "spec.size",
            r#"size integer or string default "1Gi" Pattern ^[0-9]+(Mi|Gi)?$"#,
        )
        .reads("spec.burst", "burst integer or string default 25")
        .reads("spec.steps", "steps list of integer or string")
        .reads("spec.quotas", "quotas map of integer or string");
}

#[test]
fn items_and_values_have_their_own_constraints() {
    Docs::case("schema-item-constraints", "Roster")
        .shows(
            "spec.days",
            &[
                "A day on which the roster runs.",
                "at least 1 item",
                "List type set",
                r#"Each item Allowed "Mon", "Wed", "Fri""#,
            ],
        )
        .reads(
            "spec.notes",
            "notes map of string Size at most 5 keys Each value Length at most 40 characters",
        )
        .shows(
            "spec.seats",
            &[
                "Seats held for this roster.",
                "Each item One seat in the hall.",
                "Keyed by row and number",
            ],
        );
}

#[test]
fn junctors_are_put_in_words() {
    Docs::case("schema-junctors", "Feed")
        .lists("spec.source.", &["url", "path"])
        .marks("spec.source.url", "strong, .required:not(.choice)", &[])
        .shows("spec.source", &["set exactly one of url, path"])
        .shows("spec.auth", &["set at most one of token, password"])
        .shows("spec.notify", &["set at least one of mail, pager"])
        .shows("spec.name", &["3 to 12 characters", r#"not "default""#]);
}

#[test]
fn no_spec_is_invented() {
    Docs::case("schema-no-spec", "Rank")
        .about(&["Scope Cluster"])
        .lists(
            "",
            &[
                "apiVersion",
                "kind",
                "metadata",
                "metadata.name",
                "value",
                "rules",
                "rules.verb",
            ],
        );
}

#[test]
fn a_schema_that_kubernetes_refuses_is_still_shown() {
    let fields = [
        "bare",
        "untyped",
        "untyped.inner",
        "linked",
        "tuple",
        "blank",
    ];

    Docs::case("schema-not-structural", "Relic")
        .lists("spec.", &fields)
        .shows("spec.linked", &["#/definitions/Other"]);
}

#[test]
fn a_schema_that_kubernetes_refuses_gets_a_warning_for_each_field() {
    let sandbox = Sandbox::case("schema-not-structural.yaml");
    let fields = [
        "`spec.bare`",
        "`spec.untyped`",
        "`spec.linked`",
        "`spec.tuple`",
        "`spec.blank`",
    ];

    sandbox.ok("build").says(&fields);
    sandbox.ok("markdown").says(&fields);
}

#[test]
fn numbers_keep_every_digit() {
    Docs::case("schema-number-bounds", "Gauge")
        .shows(
            "spec.offset",
            &["-9223372036854775808 to 9223372036854775807"],
        )
        .shows("spec.serial", &["default 9007199254740993"])
        .shows("spec.counter", &["0 to 18446744073709551615"])
        .reads("spec.budget", "budget integer Range at most 1000000")
        .reads(
            "spec.share",
            "share number Range greater than 0 and at most 1 Multiple of 0.25",
        );
}

#[test]
fn only_what_keeps_unknown_fields_is_free_form() {
    Docs::case("schema-preserve-unknown", "Crate")
        .reads("spec.anything", "anything any value")
        .reads("spec.bag", "bag free-form object")
        .reads("spec.rows", "rows list of any value")
        .shows("spec.partial", &["any further fields are kept"])
        .lists("spec.partial.", &["label"])
        .reads("spec.closed", "closed object");
}

#[test]
fn required_applies_only_to_its_own_level() {
    Docs::case("schema-required-scope", "Parcel")
        .lists(
            "spec.",
            &["name", "mode", "sender", "sender.name", "sender.city"],
        )
        .reads("spec.name", "name string required")
        .reads("spec.mode", r#"mode string required default "ground""#)
        .reads("spec.sender.city", "city string required")
        .reads("spec", "spec object")
        .reads("spec.sender", "sender object")
        .reads("spec.sender.name", "name string");
}

#[test]
fn a_required_name_that_is_no_field_gets_a_warning() {
    let sandbox = Sandbox::case("schema-required-scope.yaml");

    sandbox.ok("build").says(&["requires `ghost`"]);
}

#[test]
fn every_field_of_a_wide_schema_is_listed() {
    let docs = Docs::case("schema-wide", "Forest");

    docs.shows("spec.f4.e.e.e.e", &["This sentence pads"]);
    assert_eq!(docs.html.paths_below("spec.").len(), 975);
    assert_eq!(docs.github.paths_below("spec.").len(), 975);
    assert_eq!(docs.portable.paths_below("spec.").len(), 975);
}

#[test]
fn a_repeated_table_is_written_once() {
    let sandbox = Sandbox::case("schema-wide.yaml");

    let size = sandbox.ok("markdown -o -").stdout.len();

    assert!(size < 50 * 1024, "api.md has {size} bytes");
}

#[test]
fn names_that_would_share_an_anchor_do_not() {
    Docs::case("names-anchor-collisions", "Route")
        .lists("spec.proxyURL.", &["one"])
        .lists("spec.proxyUrl.", &["two"])
        .lists("spec.proxy_url.", &["three"])
        .lists("spec.proxy.url.", &["four"])
        .lists("spec.rules.", &["five"])
        .lists("spec.rulesindex.", &["six"])
        .lists("spec.proxyurl-1.", &["seven"]);
}

#[test]
fn removing_a_field_leaves_the_anchors_of_similar_names_alone() {
    let file = "crds/names-anchor-collisions.yaml";
    let sandbox = Sandbox::case("names-anchor-collisions.yaml");
    let before = Docs::of(&sandbox, "names.example.com/Route/v1").github;

    let without_the_field: String = sandbox
        .read(file)
        .split_inclusive('\n')
        .filter(|line| !line.contains("proxyURL:"))
        .collect();
    sandbox.write(file, without_the_field);
    let after = Docs::of(&sandbox, "names.example.com/Route/v1").github;

    for path in ["spec.proxy_url", "spec.proxy.url", "spec.rulesindex"] {
        assert_eq!(after.row(path).html, before.row(path).html, "{path}");
    }
}

#[test]
fn names_are_shown_as_written() {
    let names = [
        r"log\.level",
        "log",
        "log.level",
        r"example\.com/owner",
        "$ref",
        "@type",
        "__proto__",
        "a|b",
        "8080",
        "two words",
        "größe",
    ];

    Docs::case("names-punctuation", "Panel")
        .lists("spec.", &names)
        .reads(r"spec.log\.level", "log.level integer")
        .reads("spec.log.level", "level string")
        .reads("spec.a|b", "a|b string")
        .marks("spec.__proto__", "strong", &[]);
}

#[test]
fn explain_tells_a_dot_in_a_name_from_a_dot_between_names() {
    let sandbox = Sandbox::case("names-punctuation.yaml");

    sandbox
        .ok(r"explain panel.spec.log\.level")
        .prints(&["log.level <integer>"]);
    sandbox
        .ok("explain panel.spec.log.level")
        .prints(&["level <string>"]);
}

#[test]
fn diff_escapes_a_dot_in_a_name() {
    let sandbox = Sandbox::case("names-punctuation.yaml");
    let old = sandbox.read("crds/names-punctuation.yaml");
    let new = old.replace("log.level: {type: integer}", "log.level: {type: boolean}");
    sandbox.write("new.yaml", new);

    let report = sandbox.ok("diff crds new.yaml --format json").json();

    assert_eq!(report["changes"][0]["path"], r"spec.log\.level");
}

#[test]
fn one_name_in_two_groups_gives_two_kinds() {
    let sandbox = Sandbox::case("names-same-kind-two-groups.yaml");

    Docs::of(&sandbox, "store.example.com/Bucket/v1").lists("spec.", &["region"]);
    Docs::of(&sandbox, "rate.example.com/Bucket/v1").lists("spec.", &["tokens"]);
}

#[test]
fn a_kind_named_index_leaves_its_groups_index_alone() {
    let sandbox = Sandbox::case("names-same-kind-two-groups.yaml");

    Docs::of(&sandbox, "store.example.com/Index/v1").lists("spec.", &["shards"]);

    let group_index = sandbox.read("site/store.example.com/index.html");
    assert_has(&group_index, &["Bucket/v1/index.html"]);
}
