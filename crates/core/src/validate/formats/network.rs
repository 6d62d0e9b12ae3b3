//! The formats of addresses and host names.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use crate::validate::pattern;

/// A range of addresses. Its address may have bits that the mask would clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cidr {
    pub address: IpAddr,
    pub bits: u8,
}

impl Cidr {
    pub fn masked(self) -> Self {
        let mask = !u128::MAX.unbounded_shr(self.bits.into());
        let address = match self.address {
            IpAddr::V4(address) => (address & Ipv4Addr::from_bits((mask >> 96) as u32)).into(),
            IpAddr::V6(address) => (address & Ipv6Addr::from_bits(mask)).into(),
        };
        Self { address, ..self }
    }

    pub fn contains(self, address: IpAddr) -> bool {
        Self { address, ..self }.masked() == self.masked()
    }
}

/// Any text with a dot counts, so `::ffff:1.2.3.4` does too.
pub fn is_ipv4(text: &str) -> bool {
    text.contains('.') && address_with_leading_zeros(text).is_some()
}

pub fn is_ipv6(text: &str) -> bool {
    text.parse::<Ipv6Addr>().is_ok()
}

pub fn is_cidr(text: &str) -> bool {
    let Some((address, bits)) = text.split_once('/') else {
        return false;
    };
    let (Some(address), Ok(count)) = (address_with_leading_zeros(address), bits.parse::<u8>())
    else {
        return false;
    };
    count <= bits_of(address) && !bits.starts_with('+')
}

pub fn bits_of(address: IpAddr) -> u8 {
    if address.is_ipv4() { 32 } else { 128 }
}

/// Old versions of Go took `010.0.0.1`, and so these formats still do.
fn address_with_leading_zeros(text: &str) -> Option<IpAddr> {
    let mut plain = String::new();
    for part in text.split_inclusive(['.', ':']) {
        let after_zeros = part.trim_start_matches('0');
        if part.starts_with('0') && !after_zeros.starts_with(|c: char| c.is_ascii_hexdigit()) {
            plain.push('0');
        }
        plain += after_zeros;
    }
    plain.parse().ok()
}

/// A hardware address has 6, 8 or 20 bytes, as in `00:1b:…`, `00-1b-…` or `001b.…`.
pub fn is_mac(text: &str) -> bool {
    const NOTATIONS: [(char, usize); 3] = [(':', 1), ('-', 1), ('.', 2)];

    NOTATIONS.into_iter().any(|(separator, bytes_per_group)| {
        let groups: Vec<&str> = text.split(separator).collect();
        let are_bytes = groups.iter().all(|group| {
            group.len() == 2 * bytes_per_group && group.bytes().all(|c| c.is_ascii_hexdigit())
        });
        are_bytes && [6, 8, 20].contains(&(groups.len() * bytes_per_group))
    })
}

/// The server is strict in odd places. It refuses `my-host`, and `10.0.0.1` too.
pub fn is_hostname(text: &str) -> bool {
    const SINGLE: &str = r"^[0-9\pS\pL]-?[0-9\pS\pL]*$";
    const DOTTED: &str = r"^([0-9\pS\pL]([-0-9\pS\pL]*[0-9\pS\pL])?\.)+\pL{2,}$";

    let form = if text.contains('.') { DOTTED } else { SINGLE };
    text.len() <= 255
        && text.split('.').all(|label| label.len() <= 63)
        && pattern::compile(form).is_ok_and(|matcher| matcher.is_match(text))
}
