//! `crdbook example`.

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::example::{self, Example};
use crdbook_core::model::FieldPath;

use super::kind_options::KindOptions;
use super::{Context, Exit, console};

/// Print the smallest valid manifest of a kind
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook example backupplan -f config/crd | kubectl create --dry-run=server -f -
  crdbook example backupplan --full > plan.yaml")]
pub struct Arguments {
    /// A kind, plural, short name or plural.group
    #[arg(value_name = "KIND")]
    subject: String,
    /// Add every optional field, commented out
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    kind: KindOptions,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let names = FieldPath::split(&arguments.subject);
    let sets = arguments.kind.load(&names, context)?;
    let found = arguments.kind.find(&sets.shown, &names)?;
    let version = sets
        .real
        .counterpart(found.kind, arguments.kind.version_of(found.kind)?);

    let example = Example::of(found.only_kind()?, version);
    let yaml = if arguments.full {
        example::full(&example, &version.with_open_fields_shown())
    } else {
        example.to_yaml()
    };
    console::print(&yaml)?;

    if !example.warnings.is_empty() {
        let warning =
            Diagnostic::warning("the API server may refuse this example; its first lines say why");
        context.console.report(warning);
    }
    Ok(Exit::Done)
}
