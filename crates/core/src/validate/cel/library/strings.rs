//! The methods of strings. An index counts characters, not bytes.

use crate::validate::cel::function::{
    Function, function, method, product_of_weights, sum_of_weights,
};
use crate::validate::cel::stop::{Evaluated, error};
use crate::validate::cel::types::Type::{Bool, Bytes, Int, Text};
use crate::validate::cel::types::list;
use crate::validate::cel::value::Value;

pub fn functions() -> Vec<Function> {
    vec![
        function("size", &[Text], Int, length),
        method("size", &[Text], Int, length),
        function("size", &[Bytes], Int, |a| Ok(a[0].bytes()?.len().into())),
        method("size", &[Bytes], Int, |a| Ok(a[0].bytes()?.len().into())),
        method("contains", &[Text, Text], Bool, |a| {
            Ok(a[0].text()?.contains(a[1].text()?).into())
        }),
        method("startsWith", &[Text, Text], Bool, |a| {
            Ok(a[0].text()?.starts_with(a[1].text()?).into())
        }),
        method("endsWith", &[Text, Text], Bool, |a| {
            Ok(a[0].text()?.ends_with(a[1].text()?).into())
        }),
        method("lowerAscii", &[Text], Text, |a| {
            Ok(a[0].text()?.to_ascii_lowercase().into())
        }),
        method("upperAscii", &[Text], Text, |a| {
            Ok(a[0].text()?.to_ascii_uppercase().into())
        }),
        method("trim", &[Text], Text, |a| Ok(a[0].text()?.trim().into())),
        method("charAt", &[Text, Int], Text, char_at),
        method("substring", &[Text, Int], Text, substring),
        method("substring", &[Text, Int, Int], Text, substring),
        method("indexOf", &[Text, Text], Int, index_of),
        method("indexOf", &[Text, Text, Int], Int, index_of),
        method("lastIndexOf", &[Text, Text], Int, last_index_of),
        method("lastIndexOf", &[Text, Text, Int], Int, last_index_of),
        method("replace", &[Text, Text, Text], Text, replace).taking(steps_of_replacing),
        method("replace", &[Text, Text, Text, Int], Text, replace).taking(steps_of_replacing),
        method("split", &[Text, Text], list(Text), split).taking(steps_of_splitting),
        method("split", &[Text, Text, Int], list(Text), split).taking(steps_of_splitting),
        method("join", &[list(Text)], Text, join),
        method("join", &[list(Text), Text], Text, join).taking(product_of_weights),
        function("strings.quote", &[Text], Text, |a| {
            Ok(quoted(a[0].text()?).into())
        })
        .since(30),
    ]
}

fn length(arguments: &[Value]) -> Evaluated {
    Ok(arguments[0].text()?.chars().count().into())
}

fn char_at(arguments: &[Value]) -> Evaluated {
    let text = arguments[0].text()?;
    let rest = &text[offset_of(arguments[1].int()?, text)?..];
    Ok(String::from_iter(rest.chars().next()).into())
}

fn substring(arguments: &[Value]) -> Evaluated {
    let text = arguments[0].text()?;
    let start = offset_of(arguments[1].int()?, text)?;
    let end = match arguments.get(2) {
        Some(end) => offset_of(end.int()?, text)?,
        None => text.len(),
    };
    let part = text.get(start..end);
    Ok(part
        .ok_or_else(|| error("the substring ends before it starts"))?
        .into())
}

/// Returns where a character starts. The index of the end is in range too.
fn offset_of(index: i64, text: &str) -> Evaluated<usize> {
    let mut offsets = text
        .char_indices()
        .map(|(offset, _)| offset)
        .chain([text.len()]);
    usize::try_from(index)
        .ok()
        .and_then(|index| offsets.nth(index))
        .ok_or_else(|| error(format!("the index {index} is out of range")))
}

fn index_of(arguments: &[Value]) -> Evaluated {
    let text = arguments[0].text()?;
    let wanted = arguments[1].text()?;
    let first = arguments.get(2).map_or(Ok(0), Value::int)?;
    if wanted.is_empty() {
        return Ok(first.into());
    }

    let found =
        start_of_search(first, text)?.and_then(|start| Some(start + text[start..].find(wanted)?));
    Ok(index_at(found, text))
}

fn last_index_of(arguments: &[Value]) -> Evaluated {
    let text = arguments[0].text()?;
    let wanted = arguments[1].text()?;
    let Some(last) = arguments.get(2) else {
        return Ok(index_at(text.rfind(wanted), text));
    };
    if wanted.is_empty() {
        return Ok(last.clone());
    }

    let found = start_of_search(last.int()?, text)?
        .and_then(|start| text[..text.floor_char_boundary(start + wanted.len())].rfind(wanted));
    Ok(index_at(found, text))
}

/// A search that starts past the last character finds nothing, and is no error.
fn start_of_search(index: i64, text: &str) -> Evaluated<Option<usize>> {
    if index >= text.chars().count() as i64 {
        return Ok(None);
    }
    offset_of(index, text).map(Some)
}

fn index_at(offset: Option<usize>, text: &str) -> Value {
    offset.map_or(Value::Int(-1), |offset| {
        text[..offset].chars().count().into()
    })
}

fn replace(arguments: &[Value]) -> Evaluated {
    let text = arguments[0].text()?;
    let most = limit(arguments.get(3))?;
    Ok(text
        .replacen(arguments[1].text()?, arguments[2].text()?, most)
        .into())
}

fn steps_of_replacing(arguments: &[Value]) -> usize {
    let added = occurrences(arguments).saturating_mul(arguments[2].weight());
    added.saturating_add(sum_of_weights(arguments))
}

fn split(arguments: &[Value]) -> Evaluated {
    let text = arguments[0].text()?;
    let separator = arguments[1].text()?;
    let most = limit(arguments.get(2))?;
    if !separator.is_empty() {
        return Ok(text.splitn(most, separator).collect());
    }

    // Go cuts between the characters, where Rust would cut at both ends too.
    let mut starts: Vec<usize> = text
        .char_indices()
        .map(|(offset, _)| offset)
        .take(most)
        .collect();
    starts.push(text.len());
    Ok(starts
        .windows(2)
        .map(|pair| &text[pair[0]..pair[1]])
        .collect())
}

fn steps_of_splitting(arguments: &[Value]) -> usize {
    occurrences(arguments) + sum_of_weights(arguments)
}

/// Counts how often the first argument holds the second.
fn occurrences(arguments: &[Value]) -> usize {
    match arguments {
        [Value::Text(text), Value::Text(part), ..] => text.matches(&**part).count(),
        _ => 0,
    }
}

/// Without a count, or with a negative one, there is no limit.
pub fn limit(count: Option<&Value>) -> Evaluated<usize> {
    let count = count.map_or(Ok(-1), Value::int)?;
    Ok(usize::try_from(count).unwrap_or(usize::MAX))
}

fn join(arguments: &[Value]) -> Evaluated {
    let parts: Vec<&str> = arguments[0]
        .items()?
        .iter()
        .map(Value::text)
        .collect::<Evaluated<_>>()?;
    let separator = arguments.get(1).map_or(Ok(""), Value::text)?;
    Ok(parts.join(separator).into())
}

pub fn quoted(text: &str) -> String {
    const ESCAPED: &str = "\x07\x08\x0c\n\r\t\x0b\\\"";
    const LETTERS: &[u8] = b"abfnrtv\\\"";

    let mut quoted = String::from('"');
    for c in text.chars() {
        match ESCAPED.find(c) {
            Some(index) => quoted.extend(['\\', char::from(LETTERS[index])]),
            None => quoted.push(c),
        }
    }
    quoted + "\""
}
