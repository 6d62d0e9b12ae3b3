//! The string formats that the API server checks.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::pattern;

const HOSTNAME: &str =
    r"^([a-zA-Z0-9]([-a-zA-Z0-9]*[a-zA-Z0-9])?\.)*[a-zA-Z0-9]([-a-zA-Z0-9]*[a-zA-Z0-9])?$";
const EMAIL: &str = r"^([^<>]*<)?[^@\s]+@[^@\s]+$";
const MAC: &str =
    r"^[0-9a-fA-F]{2}([:-][0-9a-fA-F]{2}){5,}$|^[0-9a-fA-F]{4}(\.[0-9a-fA-F]{4}){2,}$";
const UUID: &str = r"^(?i)[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$";
const UUID_3: &str = r"^(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?3[0-9a-f]{3}-?[0-9a-f]{4}-?[0-9a-f]{12}$";
const UUID_4: &str =
    r"^(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?4[0-9a-f]{3}-?[89ab][0-9a-f]{3}-?[0-9a-f]{12}$";
const UUID_5: &str =
    r"^(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?5[0-9a-f]{3}-?[89ab][0-9a-f]{3}-?[0-9a-f]{12}$";
const BASE_64: &str = r"^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$";
const DATE: &str = r"^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$";
const TIME: &str = r"^\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)$";
const DURATION: &str = r"^0$|\d\s*(ns|us|µs|ms|s|m|h|d|w|nano|micro|milli)";
const HEX_COLOUR: &str = r"^#?([0-9a-fA-F]{3}|[0-9a-fA-F]{6})$";
const BSON_OBJECT_ID: &str = r"^[0-9a-fA-F]{24}$";

/// How crdbook checks one format.
enum Check {
    Pattern(&'static str),
    Function(fn(&str) -> bool),
    /// The server checks the format, and crdbook cannot.
    Unsupported,
}

/// Returns `None` for a format that the server does not know, and therefore ignores.
fn check_for(format: &str) -> Option<Check> {
    Some(match format.replace('-', "").as_str() {
        "ipv4" => Check::Function(|text| text.parse::<Ipv4Addr>().is_ok()),
        "ipv6" => Check::Function(|text| text.parse::<Ipv6Addr>().is_ok()),
        "cidr" => Check::Function(is_cidr),
        "uri" => Check::Function(is_url),
        "hostname" => Check::Function(|text| text.len() <= 255 && matches(HOSTNAME, text)),
        "k8sshortname" => Check::Function(|text| text.len() <= 63 && is_dns_label(text)),
        "k8slongname" => Check::Function(is_object_name),
        "datetime" => Check::Function(is_date_time),
        "date" => Check::Pattern(DATE),
        "duration" => Check::Pattern(DURATION),
        "email" => Check::Pattern(EMAIL),
        "mac" => Check::Pattern(MAC),
        "uuid" => Check::Pattern(UUID),
        "uuid3" => Check::Pattern(UUID_3),
        "uuid4" => Check::Pattern(UUID_4),
        "uuid5" => Check::Pattern(UUID_5),
        "byte" => Check::Pattern(BASE_64),
        "hexcolor" => Check::Pattern(HEX_COLOUR),
        "bsonobjectid" => Check::Pattern(BSON_OBJECT_ID),
        "isbn" | "isbn10" | "isbn13" | "creditcard" | "ssn" | "rgbcolor" => Check::Unsupported,
        _ => return None,
    })
}

/// Whether the server refuses any value because of this format.
pub fn is_checked(format: &str) -> bool {
    format == "int32" || check_for(format).is_some()
}

/// Whether the server accepts the text in this format. Returns `None` if crdbook cannot tell.
pub fn fits(format: &str, text: &str) -> Option<bool> {
    match check_for(format) {
        Some(Check::Pattern(pattern)) => Some(matches(pattern, text)),
        Some(Check::Function(is_valid)) => Some(is_valid(text)),
        Some(Check::Unsupported) => None,
        None => Some(true),
    }
}

fn matches(pattern: &str, text: &str) -> bool {
    pattern::compile(pattern).is_some_and(|regex| regex.is_match(text))
}

fn is_date_time(text: &str) -> bool {
    text.split_once(['T', 't'])
        .is_some_and(|(date, time)| matches(DATE, date) && matches(TIME, time))
}

pub fn is_object_name(text: &str) -> bool {
    text.len() <= 253 && text.split('.').all(is_dns_label)
}

fn is_dns_label(label: &str) -> bool {
    let has_only_allowed = label
        .chars()
        .all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'));
    has_only_allowed && !label.is_empty() && !label.starts_with('-') && !label.ends_with('-')
}

pub fn is_cidr(text: &str) -> bool {
    let Some((address, prefix_length)) = text.split_once('/') else {
        return false;
    };
    let longest_prefix = match address.parse() {
        Ok(IpAddr::V4(_)) => 32,
        Ok(IpAddr::V6(_)) => 128,
        Err(_) => return false,
    };
    prefix_length
        .parse::<u8>()
        .is_ok_and(|bits| bits <= longest_prefix)
}

/// Whether the text is an absolute address or an absolute path, as Go's `ParseRequestURI` wants.
pub fn is_url(text: &str) -> bool {
    let has_scheme = text
        .split_once(':')
        .is_some_and(|(scheme, _)| is_scheme(scheme));
    (has_scheme || text.starts_with('/')) && !text.contains(char::is_control)
}

fn is_scheme(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
}
