//! How the `file-` and `versions-` cases are read. Each states its right result in or beside its
//! file.

use insta::assert_snapshot;

use crdbook_testing::outline;

use crate::support::case;

#[test]
fn anchors_and_merges_mean_what_they_mean_to_kubectl() {
    assert_snapshot!(outline(&case("file-anchors-merge.yaml")), @r#"
    Pipe file.example.com/v1 (pipes, Namespaced, served, storage)
      . {"type":"object"}
      spec {"type":"object"}
      spec.after {"description":"Own text.","maxLength":8,"type":"string"}
      spec.before {"description":"Short text.","maxLength":8,"type":"string"}
      spec.drain {"type":"object"}
      spec.drain.depth {"type":"integer"}
      spec.drain.host {"type":"string"}
      spec.drain.port {"type":"integer"}
      spec.filled {"description":"Filled text.","minLength":1,"type":"string"}
      spec.inlet {"type":"object"}
      spec.inlet.host {"type":"string"}
      spec.inlet.port {"type":"integer"}
      spec.outlet {"type":"object"}
      spec.outlet.host {"type":"string"}
      spec.outlet.port {"type":"integer"}
      spec.several {"description":"Short text.","maxLength":8,"minLength":1,"type":"string"}
      spec.short {"description":"Short text.","maxLength":8,"type":"string"}
    "#);
}

#[test]
fn a_bundle_gives_only_its_definitions() {
    assert_snapshot!(outline(&case("file-bundle.yaml")), @r#"
    Anvil file.example.com/v1 (anvils, Namespaced, served, storage)
      . {"type":"object"}
      spec {"type":"object"}
      spec.mass {"type":"integer"}
    Hammer file.example.com/v1 (hammers, Namespaced, served, storage)
      . {"type":"object"}
      spec {"type":"object"}
      spec.grip {"type":"string"}
    "#);
}

#[test]
fn helm_guards_are_read_past() {
    assert_snapshot!(outline(&case("file-helm-guards.yaml")), @r#"
    Chart file.example.com/v1 (charts, Namespaced, served, storage)
      . {"type":"object"}
      spec {"type":"object"}
      spec.title {"description":"Title, in which {{ .Name }} is expanded.","type":"string"}
    "#);
}

#[test]
fn json_objects_may_stand_in_a_row() {
    assert_snapshot!(outline(&case("file-json-stream.json")), @r#"
    Bolt file.example.com/v1 (bolts, Namespaced, served, storage)
      . {"type":"object"}
      spec {"type":"object"}
      spec.turns {"maximum":100,"type":"integer"}
    Rivet file.example.com/v1 (rivets, Namespaced, served, storage)
      . {"type":"object"}
      spec {"type":"object"}
      spec.head {"description":"Path a/b, <tag> and 🚀.","type":"string"}
    "#);
}

#[test]
fn yaml_that_kubectl_tolerates_is_read() {
    assert_snapshot!(outline(&case("file-lenient-yaml.yaml")), @r#"
    Swatch file.example.com/v1 (swatches, Namespaced, served, storage)
      . {"type":"object"}
      spec {"type":"object"}
      spec.empty {"type":"object"}
      spec.note {"description":"First line.\n\nSecond line.","type":"string"}
      spec.shade {"description":"Depth of colour.","enum":["light","dark"],"type":"string"}
      spec.size {"type":"integer"}
    "#);
}

#[test]
fn plain_scalars_mean_what_they_mean_to_kubectl() {
    assert_snapshot!(outline(&case("file-plain-scalars.yaml")), @r#"
    Plot file.example.com/v1 (plots, Namespaced, served, storage)
      . {"type":"object"}
      spec {"type":"object"}
      spec.count {"default":1000,"type":"integer"}
      spec.day {"default":"2031-04-05","type":"string"}
      spec.mode {"default":420,"type":"integer"}
      spec.operator {"enum":["=","!=","=~"],"type":"string"}
      spec.power {"enum":[true,false,"auto"],"type":"string"}
      spec.time {"default":"12:30","type":"string"}
      spec.true {"type":"integer"}
      spec.visible {"default":true,"type":"boolean"}
      spec.x {"type":"integer"}
    "#);
}

#[test]
fn the_old_format_shares_its_schema_among_versions() {
    let kiln = case("versions-v1beta1.yaml").only(|kind| kind.name == "Kiln");

    assert_snapshot!(outline(&kiln), @r#"
    Kiln versions.example.com/v1 (kilns, Namespaced, served, storage)
      column Heat: .spec.heat
      . {"type":"object"}
      spec {"required":["heat"],"type":"object"}
      spec.heat {"type":"integer"}
    Kiln versions.example.com/v1alpha1 (kilns, Namespaced, served)
      column Heat: .spec.heat
      . {"type":"object"}
      spec {"required":["heat"],"type":"object"}
      spec.heat {"type":"integer"}
    "#);
}

#[test]
fn the_old_format_may_name_a_single_version() {
    let oven = case("versions-v1beta1.yaml").only(|kind| kind.name == "Oven");

    assert_snapshot!(outline(&oven), @r#"
    Oven versions.example.com/v1alpha1 (ovens, Namespaced, served, storage)
      . {"type":"object"}
      spec {"type":"object"}
      spec.door {"type":"string"}
    "#);
}
