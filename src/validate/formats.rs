//! The string formats that the API server checks.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::pattern;

/// `None` for a format that the server checks and crdbook does not. The server ignores those it does not know.
pub fn fits(format: &str, text: &str) -> Option<bool> {
    let matches = |pattern| pattern::compile(pattern).is_some_and(|regex| regex.is_match(text));
    Some(match format.replace('-', "").as_str() {
        "ipv4" => text.parse::<Ipv4Addr>().is_ok(),
        "ipv6" => text.parse::<Ipv6Addr>().is_ok(),
        "cidr" => is_cidr(text),
        "uri" => is_url(text),
        "hostname" => {
            text.len() <= 255
                && matches(
                    r"^([a-zA-Z0-9]([-a-zA-Z0-9]*[a-zA-Z0-9])?\.)*[a-zA-Z0-9]([-a-zA-Z0-9]*[a-zA-Z0-9])?$",
                )
        }
        "k8sshortname" => text.len() <= 63 && matches(r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"),
        "k8slongname" => is_object_name(text),
        "email" => matches(r"^([^<>]*<)?[^@\s]+@[^@\s]+$"),
        "mac" => matches(
            r"^[0-9a-fA-F]{2}([:-][0-9a-fA-F]{2}){5,}$|^[0-9a-fA-F]{4}(\.[0-9a-fA-F]{4}){2,}$",
        ),
        "uuid" => matches(r"^(?i)[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$"),
        "uuid3" => {
            matches(r"^(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?3[0-9a-f]{3}-?[0-9a-f]{4}-?[0-9a-f]{12}$")
        }
        "uuid4" => matches(
            r"^(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?4[0-9a-f]{3}-?[89ab][0-9a-f]{3}-?[0-9a-f]{12}$",
        ),
        "uuid5" => matches(
            r"^(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?5[0-9a-f]{3}-?[89ab][0-9a-f]{3}-?[0-9a-f]{12}$",
        ),
        "byte" => matches(r"^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$"),
        "date" => matches(r"^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$"),
        "datetime" => matches(
            r"^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])[Tt]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)$",
        ),
        "duration" => text == "0" || matches(r"\d\s*(ns|us|µs|ms|s|m|h|d|w|nano|micro|milli)"),
        "hexcolor" => matches(r"^#?([0-9a-fA-F]{3}|[0-9a-fA-F]{6})$"),
        "bsonobjectid" => matches(r"^[0-9a-fA-F]{24}$"),
        "isbn" | "isbn10" | "isbn13" | "creditcard" | "ssn" | "rgbcolor" => return None,
        _ => true,
    })
}

pub fn is_object_name(text: &str) -> bool {
    let is_edge = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    text.len() <= 253
        && text.split('.').all(|label| {
            label.starts_with(is_edge)
                && label.ends_with(is_edge)
                && label.chars().all(|c| is_edge(c) || c == '-')
        })
}

pub fn is_cidr(text: &str) -> bool {
    let Some((Ok(address), Ok(bits))) = text
        .split_once('/')
        .map(|(address, bits)| (address.parse::<IpAddr>(), bits.parse::<u8>()))
    else {
        return false;
    };
    bits <= if address.is_ipv4() { 32 } else { 128 }
}

/// An absolute address or an absolute path, as for Go's `ParseRequestURI`.
pub fn is_url(text: &str) -> bool {
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    !text.contains(char::is_control)
        && (text.starts_with('/')
            || text
                .split_once(':')
                .is_some_and(|(scheme, _)| is_scheme(scheme)))
}
