//! Reads the addresses of git repositories: crdbook's own, and the user's.

use url::Url;

/// Checks the value of `--install-from`.
pub fn git_url(text: &str) -> Result<String, &'static str> {
    let url = Url::parse(text).ok().filter(|url| !url.cannot_be_a_base());
    let url = url.ok_or("it must be a full URL, such as https://… or ssh://…")?;

    // Over SSH a user name is usual, but over HTTP it is a token.
    let has_token = url.scheme().starts_with("http") && !url.username().is_empty();
    if has_token || url.password().is_some() {
        return Err("credentials do not belong in a workflow");
    }
    if text.contains("${{") {
        return Err("a workflow would read it as an expression");
    }
    Ok(text.to_owned())
}

/// Returns the repository that this binary came from, if whoever built it said so.
pub fn of_crdbook() -> Option<String> {
    git_url(option_env!("CRDBOOK_REPOSITORY")?).ok()
}

/// Returns `OWNER/NAME` for a repository on GitHub.
pub fn on_github(git_url: &str) -> Option<String> {
    let page = web_page(git_url)?;
    let name = page.strip_prefix("https://github.com/")?;
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./".contains(c);
    (name.matches('/').count() == 1 && name.chars().all(is_plain)).then(|| name.to_owned())
}

/// Makes the address of a repository's web page from that of a remote, without any login.
pub fn web_page(remote: &str) -> Option<String> {
    let as_url = match remote.split_once(':') {
        Some((host, path)) if !path.starts_with("//") => format!("ssh://{host}/{path}"),
        _ => remote.to_owned(),
    };
    let url = Url::parse(&as_url).ok()?;

    // A name without a dot is an alias from the user's own SSH config, or a drive.
    let host = url.host_str().filter(|host| host.contains('.'))?;
    let origin = match url.scheme() {
        "http" | "https" => url.origin().ascii_serialization(),
        _ => format!("https://{host}"),
    };
    Some(origin + url.path().trim_end_matches('/').trim_end_matches(".git"))
}
