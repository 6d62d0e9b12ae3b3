//! The functions that Kubernetes adds to CEL.
//!
//! Here, a URL or an IP address is just its text, and a quantity is a double.

use std::cmp::Ordering;
use std::net::IpAddr;
use std::sync::{Arc, LazyLock};

use cel::common::ast::{CallExpr, Expr, LiteralValue};
use cel::extractors::This;
use cel::{Context, Env, ExecutionError, IdedExpr, Value};

use super::meter::{self, MATCHES};
use crate::validate::{formats, pattern};

/// When one of these fails, the value is at fault, and the server would refuse it too.
pub const REFUSING: [&str; 6] = ["url", "ip", "cidr", "quantity", "duration", "timestamp"];

type Library = Context<'static, 'static>;
type Declared = Result<(), cel::DeclarationError>;
type Text = Arc<String>;
type List = Arc<Vec<Value>>;
type Outcome<T> = Result<T, ExecutionError>;

pub fn with_context<T>(run: impl FnOnce(&Context<'_, 'static>) -> T) -> T {
    thread_local! {
        static CONTEXT: Library = context().expect("the library's names are distinct");
    }
    CONTEXT.with(|context| run(context))
}

/// Calls a constructor such as `duration` on a string.
pub fn construct(function: &str, text: &str) -> Option<Value> {
    let argument = IdedExpr {
        id: 0,
        expr: Expr::Literal(LiteralValue::String(text.to_owned().into())),
    };
    let call = IdedExpr {
        id: 1,
        expr: Expr::Call(CallExpr {
            func_name: function.to_owned(),
            target: None,
            args: vec![argument],
        }),
    };
    with_context(|context| context.resolve(&call).ok())
}

fn context() -> Result<Library, cel::DeclarationError> {
    static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| Arc::new(environment()));

    let mut library = Context::with_env(Arc::clone(&ENV));
    add_pattern_functions(&mut library)?;
    add_list_functions(&mut library)?;
    add_network_functions(&mut library)?;
    add_url_functions(&mut library)?;
    add_quantity_functions(&mut library)?;
    Ok(library)
}

fn environment() -> Env {
    let mut env = Env::stdlib().with_optional_support(true);
    for extension in [cel::extensions::strings, cel::extensions::lists] {
        env.add_extension(extension)
            .expect("the crate's own extensions fit together");
    }
    meter::declare_functions(&mut env).expect("the meter's names are its own");
    env
}

fn add_pattern_functions(library: &mut Library) -> Declared {
    library.add_function(MATCHES, |This(text): This<Text>, source: Text| {
        regex(&source).map(|regex| regex.is_match(&text))
    })?;
    library.add_function("find", find)
}

fn find(This(text): This<Text>, source: Text) -> Outcome<Text> {
    let found = regex(&source)?
        .find(&text)
        .map_or("", |found| found.as_str());
    Ok(Arc::new(found.to_owned()))
}

fn regex(source: &str) -> Outcome<Arc<regex::Regex>> {
    pattern::compile(source)
        .ok_or_else(|| ExecutionError::function_error(MATCHES, "unsupported pattern"))
}

fn add_list_functions(library: &mut Library) -> Declared {
    library.add_function("isSorted", |This(items): This<List>| items.is_sorted())?;
    library.add_function("sum", |This(items): This<List>| sum(&items))?;
    library.add_function("min", |This(items): This<List>| {
        extreme(&items, Ordering::Less)
    })?;
    library.add_function("max", |This(items): This<List>| {
        extreme(&items, Ordering::Greater)
    })
}

fn sum(items: &[Value]) -> Outcome<Value> {
    let Some((first, others)) = items.split_first() else {
        return Ok(Value::Int(0));
    };
    others
        .iter()
        .try_fold(first.clone(), |sum, item| sum + item.clone())
}

fn extreme(items: &[Value], wanted: Ordering) -> Outcome<Value> {
    let best = items.iter().reduce(|best, item| {
        if item.partial_cmp(best) == Some(wanted) {
            item
        } else {
            best
        }
    });
    best.cloned()
        .ok_or_else(|| ExecutionError::function_error("min or max", "the list is empty"))
}

fn add_network_functions(library: &mut Library) -> Declared {
    library.add_function("isIP", |text: Text| is_ip(&text))?;
    library.add_function("ip", |text: Text| checked("ip", text, is_ip))?;
    library.add_function(
        "family",
        |This(ip): This<Text>| if ip.contains(':') { 6_i64 } else { 4 },
    )?;

    library.add_function("isCIDR", |text: Text| formats::is_cidr(&text))?;
    library.add_function("cidr", |text: Text| checked("cidr", text, formats::is_cidr))?;
    library.add_function("prefixLength", |This(cidr): This<Text>| {
        prefix_length(&cidr)
    })
}

fn is_ip(text: &str) -> bool {
    text.parse::<IpAddr>().is_ok()
}

fn prefix_length(cidr: &str) -> i64 {
    cidr.rsplit('/')
        .next()
        .and_then(|bits| bits.parse().ok())
        .unwrap_or(0)
}

/// Stands in for a constructor: the text passes through if it is valid.
fn checked(function: &str, text: Text, is_valid: fn(&str) -> bool) -> Outcome<Text> {
    if is_valid(&text) {
        Ok(text)
    } else {
        Err(ExecutionError::function_error(function, "not valid"))
    }
}

fn add_url_functions(library: &mut Library) -> Declared {
    library.add_function("isURL", |text: Text| formats::is_url(&text))?;
    library.add_function("url", |text: Text| checked("url", text, formats::is_url))?;
    library.add_function("getScheme", |This(url): This<Text>| scheme(&url).to_owned())?;
    library.add_function("getHost", |This(url): This<Text>| host(&url).to_owned())?;
    library.add_function("getHostname", |This(url): This<Text>| {
        hostname(&url).to_owned()
    })?;
    library.add_function("getPort", |This(url): This<Text>| port(&url).to_owned())
}

// These take a URL apart as Go does. The url crate would normalise it first.

fn scheme(url: &str) -> &str {
    match url.split_once(':') {
        Some((scheme, _)) if !url.starts_with('/') => scheme,
        _ => "",
    }
}

/// Returns the host with its port.
fn host(url: &str) -> &str {
    let after_scheme = url.split_once("://").map_or("", |(_, rest)| rest);
    let authority = after_scheme
        .split(['/', '?', '#'])
        .next()
        .unwrap_or_default();
    authority.rsplit('@').next().unwrap_or_default()
}

fn hostname(url: &str) -> &str {
    let name = split_port(host(url)).map_or(host(url), |(name, _)| name);
    name.trim_matches(['[', ']'])
}

fn port(url: &str) -> &str {
    split_port(host(url)).map_or("", |(_, port)| port)
}

/// The colons inside the brackets of an IPv6 address start no port.
fn split_port(host: &str) -> Option<(&str, &str)> {
    host.rsplit_once(':')
        .filter(|(_, port)| !port.ends_with(']'))
}

fn add_quantity_functions(library: &mut Library) -> Declared {
    library.add_function("isQuantity", |text: Text| quantity(&text).is_some())?;
    library.add_function("quantity", |text: Text| {
        quantity(&text).ok_or_else(|| ExecutionError::function_error("quantity", "not a quantity"))
    })?;
    library.add_function("isGreaterThan", |This(this): This<f64>, other: f64| {
        this > other
    })?;
    library.add_function("isLessThan", |This(this): This<f64>, other: f64| {
        this < other
    })?;
    library.add_function("compareTo", |This(this): This<f64>, other: f64| {
        this.total_cmp(&other) as i64
    })?;
    library.add_function("isInteger", |This(this): This<f64>| this.fract() == 0.0)?;
    library.add_function("asInteger", |This(this): This<f64>| this as i64)?;
    library.add_function("asApproximateFloat", |This(this): This<f64>| this)
}

fn quantity(text: &str) -> Option<f64> {
    const KIBI: f64 = 1024.0;

    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let scale = match &text[number.len()..] {
        "n" => 1e-9,
        "u" => 1e-6,
        "m" => 1e-3,
        "" => 1.0,
        "k" => 1e3,
        "M" => 1e6,
        "G" => 1e9,
        "T" => 1e12,
        "P" => 1e15,
        "E" => 1e18,
        "Ki" => KIBI,
        "Mi" => KIBI.powi(2),
        "Gi" => KIBI.powi(3),
        "Ti" => KIBI.powi(4),
        "Pi" => KIBI.powi(5),
        "Ei" => KIBI.powi(6),
        _ => return None,
    };
    Some(number.parse::<f64>().ok()? * scale)
}
