//! The page "Use these schemas", and the sizes in `llms.txt`.

use crdbook_core::util::text::byte_size;
use serde_json::{Value, json};

use crate::support::{
    PAGE, Sandbox, assert_has, assert_links_resolve, captures, plain_widget, platform, texts_at,
};

const SCHEMAS_PAGE: &str = "site/use-these-schemas.html";

#[test]
fn each_setting_has_the_address_of_the_site_even_an_odd_one() {
    let sandbox = Sandbox::with(&plain_widget());

    sandbox.ok("build --base-url https://example.com/it's&{{x}}");

    let address = "https://example.com/it%27s&%7B%7Bx%7D%7D/";
    let blocks = texts_at(&sandbox.read(SCHEMAS_PAGE), "pre");
    let [vs_code, neovim, kubeconform, flux, mcp] = &blocks[..] else {
        panic!("{blocks:?}");
    };
    let as_json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!(
        as_json(vs_code)["yaml.kubernetesCRDStore.url"],
        format!("{address}schemas")
    );
    assert_has(neovim, &[&format!("url = \"{address}schemas\"")]);
    assert_has(
        kubeconform,
        &[&format!("'{address}schemas/{{{{.Group}}}}/")],
    );
    assert_has(flux, &[&format!("'{address}schemas'")]);
    assert_eq!(
        as_json(mcp)["mcpServers"]["crdbook"]["args"],
        json!([
            "mcp",
            "--config",
            "path/to/crdbook.yaml",
            "--base-url",
            address
        ])
    );
    assert_has(
        &sandbox.read(PAGE),
        &[r#"href="../../../use-these-schemas.html""#],
    );
}

#[test]
fn the_projects_of_a_site_lead_to_the_page_of_their_hub() {
    let sandbox = platform();

    sandbox.ok("build");

    assert_has(&sandbox.read(SCHEMAS_PAGE), &["kubeconform"]);
    assert!(!sandbox.has("site/queues/use-these-schemas.html"));
    assert_has(
        &sandbox.read("site/queues/index.html"),
        &[r#"href="../use-these-schemas.html""#],
    );
    assert_links_resolve(&sandbox);
}

/// Returns how many pages the file lists, each of which must have its true size.
#[track_caller]
fn pages_with_sizes(sandbox: &Sandbox, folder: &str) -> usize {
    let text = sandbox.read(&format!("{folder}/llms.txt"));
    let lines = Vec::from_iter(text.lines().filter(|line| line.starts_with("- [")));
    for line in &lines {
        let url = &captures(r"\]\(([^)]+)\)", line)[0];
        let size = byte_size(sandbox.read(&format!("{folder}/{url}")).len());
        assert!(line.ends_with(&format!(" ({size})")), "{line} is {size}");
    }
    lines.len()
}

#[test]
fn llms_txt_gives_the_size_of_each_page_also_of_a_project_that_is_not_built_again() {
    let sandbox = platform();

    for words in ["3 projects", "3 unchanged"] {
        sandbox.ok("build").says(&[words]);

        assert_eq!(pages_with_sizes(&sandbox, "site/ours"), 2);
        assert!(pages_with_sizes(&sandbox, "site") >= 4);
    }
}
