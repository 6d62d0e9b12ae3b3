//! The string formats that the API server checks, and the parsers that CEL shares with them.

mod checksums;
mod email;
pub mod names;
pub(super) mod network;
pub(super) mod quantity;
pub(super) mod time;
pub mod url;

use super::pattern;

const UUID: &str = r"^(?i)[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$";
const UUID_3: &str = r"^(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?3[0-9a-f]{3}-?[0-9a-f]{4}-?[0-9a-f]{12}$";
const UUID_4: &str =
    r"^(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?4[0-9a-f]{3}-?[89ab][0-9a-f]{3}-?[0-9a-f]{12}$";
const UUID_5: &str =
    r"^(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?5[0-9a-f]{3}-?[89ab][0-9a-f]{3}-?[0-9a-f]{12}$";
const BASE_64: &str = r"^([A-Za-z0-9+/]{4})*[A-Za-z0-9+/]{2}([A-Za-z0-9+/][A-Za-z0-9+/=]|==)$";
const HEX_COLOUR: &str = r"^#?([0-9a-fA-F]{3}|[0-9a-fA-F]{6})$";
const RGB_COLOUR: &str = concat!(
    r"^rgb\((\s*([1-9]?\d|1\d\d|2[0-4]\d|25[0-5])\s*,){2}",
    r"\s*([1-9]?\d|1\d\d|2[0-4]\d|25[0-5])\s*\)$",
);
const BSON_OBJECT_ID: &str = r"^[0-9a-fA-F]{24}$";
const SOCIAL_SECURITY_NUMBER: &str = r"^\d{3}[- ]\d{2}[- ]\d{4}$";

/// Kubernetes 1.34 ignores these formats, and later versions check them.
const ONLY_IN_LATER_VERSIONS: [&str; 2] = ["k8sshortname", "k8slongname"];

/// Returns `None` for a format that the server does not know, and therefore ignores.
fn check_for(format: &str) -> Option<fn(&str) -> bool> {
    Some(match format.replace('-', "").as_str() {
        "ipv4" => network::is_ipv4,
        "ipv6" => network::is_ipv6,
        "cidr" => network::is_cidr,
        "mac" => network::is_mac,
        "hostname" => network::is_hostname,
        "uri" => url::is_request_uri,
        "email" => email::is_address,
        "k8sshortname" => names::is_label,
        "k8slongname" => names::is_subdomain,
        "datetime" => time::is_date_time,
        "date" => |text| time::date(text).is_some(),
        "duration" => |text| time::lenient_duration(text).is_some(),
        "isbn" => |text| checksums::is_isbn_10(text) || checksums::is_isbn_13(text),
        "isbn10" => checksums::is_isbn_10,
        "isbn13" => checksums::is_isbn_13,
        "creditcard" => checksums::is_card_number,
        "uuid" => |text| matches(UUID, text),
        "uuid3" => |text| matches(UUID_3, text),
        "uuid4" => |text| matches(UUID_4, text),
        "uuid5" => |text| matches(UUID_5, text),
        "byte" => |text| matches(BASE_64, text),
        "hexcolor" => |text| matches(HEX_COLOUR, text),
        "rgbcolor" => |text| matches(RGB_COLOUR, text),
        "bsonobjectid" => |text| matches(BSON_OBJECT_ID, text),
        "ssn" => |text| matches(SOCIAL_SECURITY_NUMBER, text),
        _ => return None,
    })
}

pub fn is_checked_on_strings(format: &str) -> bool {
    check_for(format).is_some() && !is_checked_only_by_later_versions(format)
}

pub fn is_checked_only_by_later_versions(format: &str) -> bool {
    ONLY_IN_LATER_VERSIONS.contains(&format.replace('-', "").as_str())
}

pub fn fits(format: &str, text: &str) -> bool {
    check_for(format).is_none_or(|is_valid| is_valid(text))
}

fn matches(pattern: &str, text: &str) -> bool {
    pattern::compile(pattern).is_ok_and(|matcher| matcher.is_match(text))
}
