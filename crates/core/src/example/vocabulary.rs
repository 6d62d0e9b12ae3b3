//! The values that suit a format or a field's name.

use crate::util::text::words;

const BY_FORMAT: &[(&str, &str)] = &[
    ("date-time", "2030-01-01T00:00:00Z"),
    ("datetime", "2030-01-01T00:00:00Z"),
    ("date", "2030-01-01"),
    ("duration", "30s"),
    ("uri", "https://example.com"),
    ("url", "https://example.com"),
    ("hostname", "example.com"),
    ("email", "admin@example.com"),
    ("ipv4", "192.0.2.1"),
    ("ipv6", "2001:db8::1"),
    ("cidr", "10.0.0.0/24"),
    ("mac", "00:00:5e:00:53:01"),
    ("byte", "ZXhhbXBsZQ=="),
    ("uuid", "123e4567-e89b-42d3-a456-426614174000"),
    ("uuid3", "123e4567-e89b-32d3-a456-426614174000"),
    ("uuid4", "123e4567-e89b-42d3-a456-426614174000"),
    ("uuid5", "123e4567-e89b-52d3-a456-426614174000"),
    ("hexcolor", "#336699"),
    ("rgbcolor", "rgb(51,102,153)"),
    ("bsonobjectid", "0123456789abcdef01234567"),
    ("isbn", "9780000000002"),
    ("isbn10", "0000000000"),
    ("isbn13", "9780000000002"),
    ("creditcard", "4111111111111111"),
    ("ssn", "000-00-0000"),
];

/// The keys are the last word of a field's name, in the singular.
const BY_NAME: &[(&[&str], &str)] = &[
    (&["url", "uri", "endpoint", "issuer"], "https://example.com"),
    (
        &["host", "hostname", "domain", "fqdn", "server", "sni"],
        "example.com",
    ),
    (&["email", "mail"], "admin@example.com"),
    (&["cidr", "subnet", "route", "block"], "10.0.0.0/24"),
    (&["ip", "address"], "192.0.2.1"),
    (
        &[
            "timeout",
            "interval",
            "duration",
            "period",
            "ttl",
            "delay",
            "retention",
            "age",
        ],
        "30s",
    ),
    (&["schedule", "cron"], "0 2 * * *"),
    (&["image", "package"], "registry.example.com/app:1.0.0"),
    (&["path", "dir", "directory"], "/data"),
    (&["port"], "8080"),
    (&["cpu"], "100m"),
    (&["memory"], "128Mi"),
    (&["storage", "size", "capacity"], "1Gi"),
    (&["namespace"], "default"),
    (&["region"], "us-east-1"),
    (&["timezone"], "UTC"),
    (&["group"], "example.com"),
    (&["kind"], "Example"),
    (&["version"], "1.0.0"),
    (&["time", "timestamp"], "2030-01-01T00:00:00Z"),
    (&["json"], "{}"),
    (&["key"], "key"),
    (&["value"], "value"),
];

/// One of these fits most patterns that real CRDs have.
const STOCK: &[&str] = &[
    "example",
    "example.com",
    "https://example.com",
    "30s",
    "1",
    "1Gi",
    "Example",
    "EXAMPLE",
    "/example",
    "example.com/example",
    "192.0.2.1",
    "10.0.0.0/24",
    "v1",
    "1.0.0",
    "v1.0.0",
    "example.com:8080",
    "admin@example.com",
    "50%",
    "5m",
    "1h",
    "8080",
    "true",
    "demo",
    "a",
];

/// These words say nothing about the value, as in `hostRef`.
const REFERENCE_WORDS: [&str; 3] = ["ref", "refs", "reference"];
/// Before "name", these words make it the name of a host.
const HOST_WORDS: [&str; 5] = ["dns", "host", "domain", "server", "common"];

pub fn stock() -> impl Iterator<Item = String> {
    STOCK.iter().map(|text| (*text).to_owned())
}

pub fn for_format(format: &str) -> Option<String> {
    let (_, value) = BY_FORMAT.iter().find(|(known, _)| *known == format)?;
    Some((*value).to_owned())
}

pub fn for_name(name: &str) -> Option<String> {
    if name == "apiVersion" {
        return Some("example.com/v1".to_owned());
    }

    let singulars: Vec<String> = words(name)
        .iter()
        .filter(|word| !REFERENCE_WORDS.contains(&word.as_str()))
        .map(|word| singular(word))
        .collect();
    let singulars: Vec<&str> = singulars.iter().map(String::as_str).collect();
    match singulars[..] {
        [.., "time", "zone"] => for_word("timezone"),
        [.., owner, "name"] if HOST_WORDS.contains(&owner) => for_word("host"),
        // The name under `secretKeyRef` is that of the Secret.
        [.., owner, "key", "name"] => Some(format!("my-{owner}")),
        [.., owner, "name"] if owner.is_ascii() => Some(format!("my-{owner}")),
        [.., last] => for_word(last),
        [] => None,
    }
}

fn for_word(word: &str) -> Option<String> {
    let (_, value) = BY_NAME.iter().find(|(known, _)| known.contains(&word))?;
    Some((*value).to_owned())
}

fn singular(word: &str) -> String {
    if word == "addresses" {
        "address".to_owned()
    } else if word.ends_with("ss") || word.ends_with("us") || word.len() < 3 {
        word.to_owned()
    } else if let Some(stem) = word.strip_suffix("ies") {
        format!("{stem}y")
    } else {
        word.trim_end_matches('s').to_owned()
    }
}

/// Makes another value of the same sort.
pub fn numbered(text: &str, number: usize) -> String {
    match text {
        "192.0.2.1" => format!("192.0.2.{number}"),
        "2001:db8::1" => format!("2001:db8::{number}"),
        "10.0.0.0/24" => format!("10.0.{number}.0/24"),
        "30s" => format!("{number}m"),
        _ if text.contains("example.com") => {
            text.replace("example.com", &format!("host{number}.example.com"))
        }
        _ => format!("{text}-{number}"),
    }
}
