//! The functions that Kubernetes adds to CEL. A URL or an IP address is its text here, and a quantity a double.

use std::cmp::Ordering;
use std::net::IpAddr;
use std::sync::{Arc, LazyLock};

use cel::common::ast::{CallExpr, Expr, LiteralValue};
use cel::extractors::This;
use cel::{Context, Env, ExecutionError, IdedExpr, Value};

use super::meter::{self, MATCHES};
use crate::validate::{formats, pattern};

/// Functions whose failure is the value's fault, so that the server would refuse it too.
pub const REFUSING: [&str; 6] = ["url", "ip", "cidr", "quantity", "duration", "timestamp"];

type Text = Arc<String>;
type List = Arc<Vec<Value>>;
type Outcome<T> = Result<T, ExecutionError>;

pub fn with_context<T>(run: impl FnOnce(&Context<'_, 'static>) -> T) -> T {
    thread_local! {
        static CONTEXT: Context<'static, 'static> = context().expect("the library's names are distinct");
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

fn context() -> Result<Context<'static, 'static>, cel::DeclarationError> {
    static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| {
        let mut env = Env::stdlib().with_optional_support(true);
        for extension in [cel::extensions::strings, cel::extensions::lists] {
            env.add_extension(extension)
                .expect("the crate's own extensions fit together");
        }
        meter::declare_functions(&mut env).expect("the meter's names are its own");
        Arc::new(env)
    });
    let mut context = Context::with_env(ENV.clone());
    context.add_function(MATCHES, |This(text): This<Text>, source: Text| {
        regex(&source).map(|regex| regex.is_match(&text))
    })?;
    context.add_function("find", |This(text): This<Text>, source: Text| {
        regex(&source).map(|regex| {
            Arc::new(
                regex
                    .find(&text)
                    .map_or("", |found| found.as_str())
                    .to_owned(),
            )
        })
    })?;

    context.add_function("isSorted", |This(items): This<List>| items.is_sorted())?;
    context.add_function("sum", |This(items): This<List>| {
        items.iter().skip(1).cloned().try_fold(
            items.first().cloned().unwrap_or(Value::Int(0)),
            |sum, item| sum + item,
        )
    })?;
    context.add_function("min", |This(items): This<List>| {
        extreme(&items, Ordering::Less)
    })?;
    context.add_function("max", |This(items): This<List>| {
        extreme(&items, Ordering::Greater)
    })?;

    context.add_function("isIP", |text: Text| text.parse::<IpAddr>().is_ok())?;
    context.add_function("ip", |text: Text| {
        checked("ip", text.parse::<IpAddr>().is_ok(), text)
    })?;
    context.add_function(
        "family",
        |This(text): This<Text>| if text.contains(':') { 6_i64 } else { 4 },
    )?;
    context.add_function("isCIDR", |text: Text| formats::is_cidr(&text))?;
    context.add_function("cidr", |text: Text| {
        checked("cidr", formats::is_cidr(&text), text)
    })?;
    context.add_function("prefixLength", |This(text): This<Text>| {
        text.rsplit('/')
            .next()
            .and_then(|bits| bits.parse::<i64>().ok())
            .unwrap_or(0)
    })?;

    context.add_function("isURL", |text: Text| formats::is_url(&text))?;
    context.add_function("url", |text: Text| {
        checked("url", formats::is_url(&text), text)
    })?;
    context.add_function("getScheme", |This(url): This<Text>| {
        url.split_once(':')
            .filter(|_| !url.starts_with('/'))
            .unwrap_or_default()
            .0
            .to_owned()
    })?;
    context.add_function("getHost", |This(url): This<Text>| host(&url).to_owned())?;
    context.add_function("getHostname", |This(url): This<Text>| {
        host_and_port(&url).0.to_owned()
    })?;
    context.add_function("getPort", |This(url): This<Text>| {
        host_and_port(&url).1.to_owned()
    })?;

    context.add_function("isQuantity", |text: Text| quantity(&text).is_some())?;
    context.add_function("quantity", |text: Text| {
        quantity(&text).ok_or_else(|| ExecutionError::function_error("quantity", "not a quantity"))
    })?;
    context.add_function("isGreaterThan", |This(this): This<f64>, other: f64| {
        this > other
    })?;
    context.add_function("isLessThan", |This(this): This<f64>, other: f64| {
        this < other
    })?;
    context.add_function("compareTo", |This(this): This<f64>, other: f64| {
        this.total_cmp(&other) as i64
    })?;
    context.add_function("isInteger", |This(this): This<f64>| this.fract() == 0.0)?;
    context.add_function("asInteger", |This(this): This<f64>| this as i64)?;
    context.add_function("asApproximateFloat", |This(this): This<f64>| this)?;
    Ok(context)
}

fn regex(source: &str) -> Outcome<Arc<regex::Regex>> {
    pattern::compile(source)
        .ok_or_else(|| ExecutionError::function_error(MATCHES, "unsupported pattern"))
}

fn checked(function: &str, is_valid: bool, text: Text) -> Outcome<Text> {
    if is_valid {
        Ok(text)
    } else {
        Err(ExecutionError::function_error(function, "not valid"))
    }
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

fn host(url: &str) -> &str {
    let authority = url
        .split_once("://")
        .unwrap_or_default()
        .1
        .split(['/', '?', '#'])
        .next()
        .unwrap_or_default();
    authority.rsplit('@').next().unwrap_or_default()
}

fn host_and_port(url: &str) -> (&str, &str) {
    let (name, port) = host(url)
        .rsplit_once(':')
        .filter(|(_, port)| !port.ends_with(']'))
        .unwrap_or((host(url), ""));
    (name.trim_matches(['[', ']']), port)
}

fn quantity(text: &str) -> Option<f64> {
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let scale = match &text[number.len()..] {
        "" => 1.0,
        "n" => 1e-9,
        "u" => 1e-6,
        "m" => 1e-3,
        suffix => {
            let power = |suffixes: [&str; 6], base: f64| {
                suffixes
                    .iter()
                    .zip(1..)
                    .find(|(known, _)| **known == suffix)
                    .map(|(_, power)| base.powi(power))
            };
            power(["k", "M", "G", "T", "P", "E"], 1000.0)
                .or(power(["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"], 1024.0))?
        }
    };
    Some(number.parse::<f64>().ok()? * scale)
}
