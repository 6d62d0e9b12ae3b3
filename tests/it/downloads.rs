//! Proxies and redirects. `source/proxy.rs` tests the names that do not lead to this machine.

use crate::support::{Run, Sandbox, web_server};

/// One server under two names. Only the name is ever sent to a proxy.
struct Hosts {
    by_address: String,
    by_name: String,
}

fn hosts() -> Hosts {
    let by_address = web_server();
    Hosts {
        by_name: by_address.replace("127.0.0.1", "localhost"),
        by_address,
    }
}

fn download(address: &str, variables: &[(&str, &str)]) -> Run {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("explain widget -f http://{address}"));
    Run::of(command.envs(variables.iter().copied()), b"")
}

#[test]
fn a_download_goes_through_the_proxy_of_its_own_scheme() {
    let Hosts {
        by_address,
        by_name,
    } = hosts();
    let proxied = format!("{by_name}/proxied.yaml");
    let direct = format!("{by_name}/direct.yaml");

    download(&proxied, &[]).exits(2).says(&["404"]);
    download(&proxied, &[("HTTP_PROXY", &by_address)]).exits(0);
    download(&direct, &[("HTTPS_PROXY", &by_address)]).exits(0);
}

#[test]
fn no_proxy_may_have_spaces_between_its_names() {
    let Hosts {
        by_address,
        by_name,
    } = hosts();
    let variables = [
        ("HTTP_PROXY", &*by_address),
        ("NO_PROXY", "a.test, localhost"),
    ];

    download(&format!("{by_name}/direct.yaml"), &variables).exits(0);
}

#[test]
fn the_proxy_is_chosen_anew_after_a_redirect() {
    let Hosts {
        by_address,
        by_name,
    } = hosts();
    let variables = [("HTTP_PROXY", &*by_address)];

    download(
        &format!("{by_address}/to/{by_name}/proxied.yaml"),
        &variables,
    )
    .exits(0);
    download(
        &format!("{by_name}/to/{by_address}/direct.yaml"),
        &variables,
    )
    .exits(0);
}

#[test]
fn a_proxy_that_is_not_valid_is_named_without_its_password() {
    let address = format!("{}/crds.yaml", hosts().by_name);

    download(&address, &[("HTTP_PROXY", "gopher://me:hunter2@localhost")])
        .exits(2)
        .says(&["HTTP_PROXY is not the address of a proxy"])
        .never_mentions(&["hunter2"]);
}

#[test]
fn a_login_follows_a_redirect_only_on_its_own_host() {
    let Hosts {
        by_address,
        by_name,
    } = hosts();
    let start = format!("me:hunter%402@{by_address}/to");

    download(&format!("{start}/{by_address}/private.yaml"), &[]).exits(0);
    download(&format!("{start}/{by_name}/private.yaml"), &[])
        .exits(2)
        .says(&["404"]);
}

#[test]
fn redirects_in_a_circle_end() {
    download(&format!("{}/circle", hosts().by_address), &[])
        .exits(2)
        .says(&["redirects more than ten times"]);
}
