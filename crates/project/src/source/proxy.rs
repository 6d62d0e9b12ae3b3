//! Chooses the proxy for an address from the environment, by the rules of Go, which Helm keeps too.
//!
//! ureq's own choice ignores the scheme, and knows no subdomains or networks in `NO_PROXY`.

use proxyvars::NoProxy;
use ureq::Proxy;
use url::Url;

/// Returns the proxy for this address, or else the name of the variable that is not valid.
pub fn for_url(url: &Url) -> Result<Option<Proxy>, &'static str> {
    choose(url, |name| std::env::var(name).ok())
}

fn choose(
    url: &Url,
    environment: impl Fn(&str) -> Option<String>,
) -> Result<Option<Proxy>, &'static str> {
    let setting = |name: &str| {
        let values = [environment(name), environment(&name.to_lowercase())];
        values.into_iter().flatten().find(|value| !value.is_empty())
    };

    let exceptions = setting("NO_PROXY").unwrap_or_default().to_lowercase();
    if NoProxy::from(exceptions).matches(url.as_str()) {
        return Ok(None);
    }

    let for_scheme = match url.scheme() {
        "https" => "HTTPS_PROXY",
        _ => "HTTP_PROXY",
    };
    for name in [for_scheme, "ALL_PROXY"] {
        if let Some(address) = setting(name) {
            return Proxy::new(&address).map(Some).map_err(|_| name);
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the host of the proxy, or `direct`.
    fn route(url: &str, variables: &[(&str, &str)]) -> String {
        let environment = |name: &str| {
            let (_, value) = variables.iter().find(|(own, _)| *own == name)?;
            Some((*value).to_owned())
        };
        match choose(&url.parse().unwrap(), environment).unwrap() {
            Some(proxy) => proxy.host().to_owned(),
            None => "direct".to_owned(),
        }
    }

    #[test]
    fn each_scheme_has_its_own_variable() {
        let both = [("http_proxy", "plain:1"), ("HTTPS_PROXY", "secure:1")];
        let with_all = [("ALL_PROXY", "socks5://all"), both[1], ("HTTP_PROXY", "")];

        assert_eq!(route("http://a.test/", &both), "plain");
        assert_eq!(route("https://a.test/", &both), "secure");
        assert_eq!(route("http://a.test/", &both[1..]), "direct");
        assert_eq!(route("https://a.test/", &both[..1]), "direct");
        assert_eq!(route("http://a.test/", &with_all), "all");
        assert_eq!(route("https://a.test/", &with_all), "secure");
    }

    #[test]
    fn no_proxy_knows_subdomains_lists_ports_and_networks() {
        for (exceptions, host, expected) in [
            ("a.test", "a.test", "direct"),
            ("a.test", "files.a.test", "direct"),
            ("A.test", "files.a.TEST", "direct"),
            ("a.test", "data.test", "proxy"),
            (".a.test", "files.a.test", "direct"),
            ("*.a.test", "files.a.test", "direct"),
            (".a.test", "a.test", "proxy"),
            ("a.test, b.test", "b.test", "direct"),
            ("a.test, ,", "b.test", "proxy"),
            ("a.test:8443", "a.test:8443", "direct"),
            ("a.test:8443", "a.test", "proxy"),
            ("192.0.2.0/25", "192.0.2.7", "direct"),
            ("192.0.2.0/25", "192.0.2.200", "proxy"),
            ("*", "a.test", "direct"),
            ("", "127.0.0.1", "direct"),
        ] {
            let variables = [("HTTPS_PROXY", "proxy:1"), ("NO_PROXY", exceptions)];

            let found = route(&format!("https://{host}/a.yaml"), &variables);

            assert_eq!(found, expected, "{host} with NO_PROXY={exceptions}");
        }
    }
}
