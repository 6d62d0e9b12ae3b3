//! Every function and operator that a rule of a CRD can use.
//!
//! In the short bodies of the tables, `a` is the list of arguments.
//!
//! Each is stated once, with the signature that `lint` checks and the body that `validate` runs.
//! The evaluators of the cel and kube-cel crates differ from the server in quantities, URLs,
//! durations, sets and errors, and they neither count steps nor check types.

mod arithmetic;
mod comparisons;
mod conversions;
mod formats;
mod lists;
mod network;
mod optionals;
mod patterns;
mod printf;
mod quantities;
mod strings;
mod time;
mod urls;
mod versions;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::function::Function;

pub use patterns::TAKING_A_PATTERN;

static BY_NAME: LazyLock<BTreeMap<&str, Vec<Function>>> = LazyLock::new(|| {
    let libraries = [
        arithmetic::functions(),
        comparisons::functions(),
        conversions::functions(),
        since(32, formats::functions()),
        lists::functions(),
        since(31, network::functions()),
        since(29, optionals::functions()),
        patterns::functions(),
        since(30, printf::functions()),
        since(29, quantities::functions()),
        strings::functions(),
        time::functions(),
        urls::functions(),
        since(34, versions::functions()),
    ];

    let mut by_name = BTreeMap::<&str, Vec<Function>>::new();
    for function in libraries.into_iter().flatten() {
        by_name.entry(function.name).or_default().push(function);
    }
    by_name
});

fn since(minor: u16, library: Vec<Function>) -> Vec<Function> {
    let functions = library.into_iter();
    functions.map(|function| function.since(minor)).collect()
}

/// There are no overloads for a name that Kubernetes does not know.
pub fn overloads_of(name: &str) -> &'static [Function] {
    BY_NAME.get(name).map_or(&[], Vec::as_slice)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    BY_NAME.keys().copied()
}
