//! `crdbook explain`.

use crdbook_core::diagnostic::Result;

use super::apis::USUAL_WIDTH;
use super::kind_options::KindOptions;
use super::{Context, Exit, console};
use crate::report::explain::FieldListing;

/// The best line should still be on the screen when the last is printed.
const MOST_FOUND: usize = 30;

/// Describe a kind or a field, as `kubectl explain` does, without a cluster
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook explain backupplan.spec.schedule -f config/crd
  crdbook explain backupplans.backup.example.com --recursive
  crdbook explain --find 'tls ca'")]
pub struct Arguments {
    /// A kind, plural, short name or plural.group, and then a field path
    #[arg(value_name = "KIND[.FIELD...]", required_unless_present = "find")]
    subject: Option<String>,
    /// List the kinds and fields that have these words in their paths, descriptions or enums
    #[arg(long, value_name = "WORDS", num_args = 1.., conflicts_with = "recursive")]
    find: Vec<String>,
    /// List the fields at every depth, without their descriptions
    // As in kubectl, it may be written `--recursive=true`.
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_value_t = false, default_missing_value = "true")]
    #[arg(hide_default_value = true, hide_possible_values = true)]
    recursive: bool,
    #[command(flatten)]
    kind: KindOptions,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let typed = match &arguments.subject {
        Some(typed) if arguments.find.is_empty() => typed,
        _ => return find(arguments, context),
    };
    let apis = arguments.kind.load(Some(typed), context)?;
    let subject = apis.subject(typed, arguments.kind.api_version())?;

    let listing = if arguments.recursive {
        FieldListing::Recursive
    } else {
        FieldListing::Full
    };
    console::print_report(&subject.explanation(listing, width()))?;
    Ok(Exit::Done)
}

/// As with grep, to find nothing is to fail.
fn find(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let apis = arguments.kind.load(None, context)?;
    // A kind before the flag is one more word.
    let words = [arguments.subject.as_slice(), &arguments.find]
        .concat()
        .join(" ");
    let found = apis.find(&words, arguments.kind.api_version(), MOST_FOUND)?;

    console::print_report(&found.lines)?;
    for remark in &found.remarks {
        context.console.say(remark);
    }
    Ok(Exit::failed_if(found.lines.is_empty()))
}

fn width() -> usize {
    let stated = std::env::var("COLUMNS")
        .ok()
        .and_then(|columns| columns.parse().ok());
    stated
        .or_else(width_of_terminal)
        .unwrap_or(USUAL_WIDTH)
        .clamp(30, 120)
}

fn width_of_terminal() -> Option<usize> {
    let (width, _) = terminal_size::terminal_size_of(std::io::stdout())?;
    Some(width.0.into())
}
