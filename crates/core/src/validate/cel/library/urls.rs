//! `url()` and the parts of what it returns.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::conversions::parsed;
use crate::validate::cel::function::{Function, function, method};
use crate::validate::cel::stop::Evaluated;
use crate::validate::cel::types::Type::{Bool, Text, Url};
use crate::validate::cel::types::{list, map};
use crate::validate::cel::value::{Map, Value};
use crate::validate::formats::url;

pub fn functions() -> Vec<Function> {
    vec![
        function("isURL", &[Text], Bool, |a| {
            Ok(url::is_request_uri(a[0].text()?).into())
        }),
        function("url", &[Text], Url, |a| {
            parsed(&a[0], "a URL", |text| {
                url::Url::parse(text).map(Arc::new).map(Value::Url)
            })
        }),
        method("getScheme", &[Url], Text, |a| {
            Ok(a[0].url()?.scheme.as_str().into())
        }),
        method("getHost", &[Url], Text, |a| {
            Ok(a[0].url()?.host.as_str().into())
        }),
        method("getHostname", &[Url], Text, |a| {
            Ok(a[0].url()?.hostname().into())
        }),
        method("getPort", &[Url], Text, |a| Ok(a[0].url()?.port().into())),
        method("getEscapedPath", &[Url], Text, |a| {
            Ok(a[0].url()?.escaped_path().into())
        }),
        method("getQuery", &[Url], map(Text, list(Text)), query),
    ]
}

fn query(arguments: &[Value]) -> Evaluated {
    let mut values_by_key = BTreeMap::<String, Vec<String>>::new();
    for (key, value) in arguments[0].url()?.query_pairs() {
        values_by_key.entry(key).or_default().push(value);
    }

    let entries = values_by_key
        .into_iter()
        .map(|(key, values)| (key.into(), Value::from_iter(values)));
    Ok(Map::new(entries.collect()).into())
}
