//! Strings as a person would write them: by format, by name, then stock values, and from the pattern last.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use regex_syntax::hir::{Class, Hir, HirKind};
use serde_json::Value;

use crate::model::{Keyword, Schema};
use crate::text::words;
use crate::validate::{cel, pattern};

const LONGEST: usize = 4096;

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

/// Keyed by the last word of a field's name, in the singular.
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

pub fn candidates<'a>(schema: &'a Schema, name: &str) -> impl Iterator<Item = Value> + use<'a> {
    let schemas = || {
        std::iter::once(schema).chain(
            schema
                .junctors()
                .into_iter()
                .flat_map(|(_, branches)| branches)
                .map(|branch| &**branch),
        )
    };
    let formats = schemas().filter_map(|schema| schema.text(&Keyword::Format));
    let by_format = formats
        .filter_map(|format| BY_FORMAT.iter().find(|(known, _)| *known == format))
        .map(|(_, value)| (*value).to_owned());
    let natural: Vec<String> = by_format.chain(by_name(name)).collect();
    let first = natural
        .first()
        .cloned()
        .unwrap_or_else(|| "example".to_owned());

    let programs: Vec<_> = schema.rules.iter().filter_map(cel::compile).collect();
    let literals = programs
        .iter()
        .flat_map(|program| &program.mentions.literals)
        .chain(schemas().flat_map(|schema| schema.list(&Keyword::Enum)));
    let from_literals: Vec<String> = literals
        .filter_map(Value::as_str)
        .flat_map(around)
        .collect();
    let mut patterns: Vec<String> = schemas()
        .filter_map(|schema| schema.text(&Keyword::Pattern))
        .map(str::to_owned)
        .collect();
    patterns.extend(
        programs
            .iter()
            .flat_map(|program| program.mentions.patterns.clone()),
    );

    let least = schemas()
        .filter_map(|schema| schema.count(&Keyword::MinLength))
        .max()
        .unwrap_or(0)
        .min(LONGEST);
    let most = schemas()
        .filter_map(|schema| schema.count(&Keyword::MaxLength))
        .min()
        .unwrap_or(usize::MAX);
    let resized: String = of_length("example".len().max(least).min(most));
    let is_open = patterns.is_empty() && schema.get(&Keyword::Format).is_none();
    let numbered = move |count| {
        let first = first.clone();
        (2..count).map(move |number| numbered(&first, number))
    };
    let readable = natural
        .into_iter()
        .chain(["example".to_owned(), resized])
        .chain(numbered(if is_open { 200 } else { 0 }));
    let stock = STOCK.iter().map(|text| (*text).to_owned());
    let generated = patterns
        .into_iter()
        .flat_map(move |pattern| from_pattern(&pattern, least));
    readable
        .chain(from_literals)
        .chain(stock)
        .chain(numbered(200))
        .chain(generated)
        .map(Value::from)
}

pub fn of_length(length: usize) -> String {
    "example".chars().cycle().take(length).collect()
}

pub fn stock() -> impl Iterator<Item = Value> {
    STOCK.iter().map(|text| Value::from(*text))
}

/// Strings that equal, start with or end in a literal of a rule.
pub fn around(literal: &str) -> [String; 4] {
    [
        literal.to_owned(),
        format!("{literal}example"),
        format!("example{literal}"),
        format!("{literal}example.com"),
    ]
}

fn by_name(name: &str) -> Option<String> {
    if name == "apiVersion" {
        return Some("example.com/v1".to_owned());
    }
    let singular = |word: &String| match word.as_str() {
        "addresses" => "address".to_owned(),
        word if word.ends_with("ss") || word.ends_with("us") || word.len() < 3 => word.to_owned(),
        word => word.strip_suffix("ies").map_or_else(
            || word.trim_end_matches('s').to_owned(),
            |stem| format!("{stem}y"),
        ),
    };
    let words: Vec<String> = words(name)
        .iter()
        .filter(|word| !["ref", "refs", "reference"].contains(&word.as_str()))
        .map(singular)
        .collect();
    let stock = |word: &str| {
        BY_NAME
            .iter()
            .find(|(names, _)| names.contains(&word))
            .map(|(_, value)| (*value).to_owned())
    };
    match &words[..] {
        [.., time, zone] if time == "time" && zone == "zone" => stock("timezone"),
        [.., what, last]
            if last == "name"
                && ["dns", "host", "domain", "server", "common"].contains(&what.as_str()) =>
        {
            stock("host")
        }
        [.., secret, key, last] if last == "name" && key == "key" => Some(format!("my-{secret}")),
        [.., what, last] if last == "name" && what.is_ascii() => Some(format!("my-{what}")),
        [.., last] => stock(last),
        [] => None,
    }
}

/// Another value of the same sort.
fn numbered(text: &str, number: usize) -> String {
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

/// Plain matches of growing length first, then random ones.
pub fn from_pattern(go_pattern: &str, least: usize) -> impl Iterator<Item = String> + use<> {
    let hir = regex_syntax::parse(&pattern::to_rust_syntax(go_pattern))
        .ok()
        .filter(|hir| {
            hir.properties()
                .minimum_len()
                .is_some_and(|length| length <= LONGEST)
        });
    let hir = hir.map(without_anchors);
    let repeats = [
        3,
        1,
        least,
        least.saturating_sub(1),
        least.saturating_sub(2),
        least / 2,
        0,
    ];
    let plain: Vec<_> = hir
        .iter()
        .flat_map(|hir| repeats.map(|repeat| plainest(hir, repeat)))
        .collect();
    let sampler = hir
        .and_then(|hir| rand_regex::Regex::with_hir(hir, 8).ok())
        .filter(|sampler| sampler.is_utf8() && sampler.capacity() < 1 << 20);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let sampled = (0..300).filter_map(move |_| {
        sampler
            .as_ref()
            .map(|sampler| random.sample::<String, _>(sampler))
    });
    plain.into_iter().chain(sampled)
}

fn without_anchors(hir: Hir) -> Hir {
    match hir.into_kind() {
        HirKind::Empty | HirKind::Look(_) => Hir::empty(),
        HirKind::Literal(literal) => Hir::literal(literal.0),
        HirKind::Class(class) => Hir::class(class),
        HirKind::Capture(capture) => without_anchors(*capture.sub),
        HirKind::Repetition(repetition) => {
            Hir::repetition(repetition.with(without_anchors(Hir::clone(&repetition.sub))))
        }
        HirKind::Concat(parts) => Hir::concat(parts.into_iter().map(without_anchors).collect()),
        HirKind::Alternation(parts) => {
            Hir::alternation(parts.into_iter().map(without_anchors).collect())
        }
    }
}

/// A match that spells "example" or counts "123" where it can, with each run of a class `repeat` long if allowed.
fn plainest(hir: &Hir, repeat: usize) -> String {
    fn write(hir: &Hir, repeat: usize, position: usize, out: &mut String) {
        match hir.kind() {
            HirKind::Literal(literal) => out.push_str(&String::from_utf8_lossy(&literal.0)),
            HirKind::Class(Class::Unicode(class)) => {
                let allows = |c: &char| {
                    class
                        .ranges()
                        .iter()
                        .any(|range| (range.start()..=range.end()).contains(c))
                };
                let wished = ["example", "EXAMPLE", "1234567"]
                    .map(|word| char::from(word.as_bytes()[position % word.len()]));
                let is_hex = allows(&'0') && allows(&'a') && !allows(&'x');
                let wished = wished.into_iter().skip(if is_hex { 2 } else { 0 });
                out.extend(
                    wished
                        .chain('a'..='z')
                        .chain('!'..='~')
                        .find(allows)
                        .or(class.ranges().first().map(|range| range.start())),
                );
            }
            HirKind::Repetition(repetition) => {
                let wished = if matches!(repetition.sub.kind(), HirKind::Class(_))
                    && repetition.max != Some(1)
                {
                    repeat
                } else {
                    0
                };
                let times = wished
                    .max(repetition.min as usize)
                    .min(repetition.max.map_or(usize::MAX, |most| most as usize));
                (0..times.min(LONGEST.saturating_sub(out.len())))
                    .for_each(|index| write(&repetition.sub, repeat, index, out));
            }
            HirKind::Concat(parts) => parts
                .iter()
                .for_each(|part| write(part, repeat, position, out)),
            HirKind::Alternation(parts) => {
                let choice = parts
                    .iter()
                    .find(|part| part.properties().minimum_len() != Some(0))
                    .or(parts.first());
                choice
                    .into_iter()
                    .for_each(|part| write(part, repeat, position, out));
            }
            _ => {}
        }
    }
    let mut out = String::new();
    write(hir, repeat, 0, &mut out);
    out
}
