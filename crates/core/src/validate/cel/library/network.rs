//! IP addresses and CIDR ranges. Rules are stricter about them than the formats are.

use std::net::IpAddr;

use super::conversions::{parsed, to_text};
use crate::validate::cel::function::{Function, function, method};
use crate::validate::cel::stop::Evaluated;
use crate::validate::cel::types::Type::{Bool, Cidr, Int, Ip, Text};
use crate::validate::cel::value::Value;
use crate::validate::formats::network::{self, bits_of};

pub fn functions() -> Vec<Function> {
    vec![
        function("ip", &[Text], Ip, |a| to_ip(&a[0])),
        function("isIP", &[Text], Bool, |a| Ok(to_ip(&a[0]).is_ok().into())),
        function("ip.isCanonical", &[Text], Bool, |a| {
            Ok((to_text(&to_ip(&a[0])?)? == a[0].text()?).into())
        }),
        method("family", &[Ip], Int, |a| {
            Ok(Value::Int(if a[0].ip()?.is_ipv4() { 4 } else { 6 }))
        }),
        method("isUnspecified", &[Ip], Bool, |a| {
            Ok(a[0].ip()?.is_unspecified().into())
        }),
        method("isLoopback", &[Ip], Bool, |a| {
            Ok(a[0].ip()?.is_loopback().into())
        }),
        method("isLinkLocalMulticast", &[Ip], Bool, |a| {
            Ok(is_link_local_multicast(a[0].ip()?).into())
        }),
        method("isLinkLocalUnicast", &[Ip], Bool, |a| {
            Ok(is_link_local_unicast(a[0].ip()?).into())
        }),
        method("isGlobalUnicast", &[Ip], Bool, |a| {
            Ok(is_global_unicast(a[0].ip()?).into())
        }),
        function("cidr", &[Text], Cidr, |a| to_cidr(&a[0])),
        function("isCIDR", &[Text], Bool, |a| {
            Ok(to_cidr(&a[0]).is_ok().into())
        }),
        method("ip", &[Cidr], Ip, |a| Ok(Value::Ip(a[0].cidr()?.address))),
        method("prefixLength", &[Cidr], Int, |a| {
            Ok(Value::Int(a[0].cidr()?.bits.into()))
        }),
        method("masked", &[Cidr], Cidr, |a| {
            Ok(Value::Cidr(a[0].cidr()?.masked()))
        }),
        method("containsIP", &[Cidr, Ip], Bool, |a| {
            contains_ip(&a[0], &a[1])
        }),
        method("containsIP", &[Cidr, Text], Bool, |a| {
            contains_ip(&a[0], &to_ip(&a[1])?)
        }),
        method("containsCIDR", &[Cidr, Cidr], Bool, |a| {
            contains_cidr(&a[0], &a[1])
        }),
        method("containsCIDR", &[Cidr, Text], Bool, |a| {
            contains_cidr(&a[0], &to_cidr(&a[1])?)
        }),
    ]
}

fn to_ip(text: &Value) -> Evaluated {
    parsed(text, "an IP address", |text| {
        parse_address(text).map(Value::Ip)
    })
}

/// An IPv4 address in the form of IPv6, such as `::ffff:1.2.3.4`, is refused.
fn parse_address(text: &str) -> Option<IpAddr> {
    let address: IpAddr = text.parse().ok()?;
    (address.to_canonical() == address).then_some(address)
}

fn to_cidr(text: &Value) -> Evaluated {
    parsed(text, "a CIDR range", |text| {
        parse_range(text).map(Value::Cidr)
    })
}

fn parse_range(text: &str) -> Option<network::Cidr> {
    let (address, digits) = text.split_once('/')?;
    let address = parse_address(address)?;
    let bits: u8 = digits.parse().ok()?;
    let is_plainly_written = bits.to_string() == digits;
    (is_plainly_written && bits <= bits_of(address)).then_some(network::Cidr { address, bits })
}

fn is_link_local_multicast(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => matches!(address.octets(), [224, 0, 0, _]),
        IpAddr::V6(address) => address.segments()[0] & 0xff0f == 0xff02,
    }
}

fn is_link_local_unicast(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    }
}

/// To Go, a private address is a global one too.
fn is_global_unicast(address: IpAddr) -> bool {
    let is_broadcast = matches!(address, IpAddr::V4(address) if address.is_broadcast());
    !(is_broadcast
        || address.is_unspecified()
        || address.is_loopback()
        || address.is_multicast()
        || is_link_local_unicast(address))
}

fn contains_ip(range: &Value, address: &Value) -> Evaluated {
    Ok(range.cidr()?.contains(address.ip()?).into())
}

fn contains_cidr(outer: &Value, inner: &Value) -> Evaluated {
    let outer = outer.cidr()?;
    let inner = inner.cidr()?;
    Ok((outer.bits <= inner.bits && outer.contains(inner.address)).into())
}
