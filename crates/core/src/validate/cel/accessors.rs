//! The methods, such as `text()`, by which a function gets at what its arguments hold.

use std::net::IpAddr;

use super::stop::{Evaluated, Stop};
use super::value::{List, Map, Value};
use crate::validate::formats::network::Cidr;
use crate::validate::formats::quantity::Quantity;
use crate::validate::formats::time::Timestamp;
use crate::validate::formats::url::Url;

/// Defines a method that returns what one variant holds, and fails for any other.
macro_rules! accessors {
    ($($name:ident: $variant:ident($inner:pat) => $held:expr, $result:ty;)*) => {
        impl Value {
            $(pub fn $name(&self) -> Evaluated<$result> {
                match self {
                    Self::$variant($inner) => Ok($held),
                    _ => Err(Stop::WrongTypes),
                }
            })*
        }
    };
}

accessors! {
    flag: Bool(flag) => *flag, bool;
    int: Int(number) => *number, i64;
    text: Text(text) => text, &str;
    bytes: Bytes(bytes) => bytes, &[u8];
    duration: Duration(nanoseconds) => *nanoseconds, i64;
    timestamp: Timestamp(time) => *time, Timestamp;
    list: List(list) => list, &List;
    items: List(list) => &list.items, &[Value];
    map: Map(map) => map, &Map;
    content: Optional(inner) => inner.as_deref(), Option<&Value>;
    url: Url(url) => url, &Url;
    ip: Ip(address) => *address, IpAddr;
    cidr: Cidr(range) => *range, Cidr;
    quantity: Quantity(quantity) => *quantity, Quantity;
    semver: Semver(version) => version, &semver::Version;
    format_name: Format(name) => name, &str;
}
