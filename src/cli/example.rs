use super::options::KindOptions;
use super::{Context, Outcome, console};
use crate::diagnostic::{Diagnostic, Result};
use crate::example::{self, Example};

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

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome> {
    arguments
        .kind
        .with_kind(&arguments.subject, context, |kind, version, rest| {
            kind.refuse_path(rest)?;
            let example = Example::of(kind, version);
            console::print(&if arguments.full {
                example::full(&example, version)
            } else {
                example.to_yaml()
            })?;
            if !example.warnings.is_empty() {
                context.console.warn(Diagnostic::warning(
                    "the API server may refuse this example; its first lines say why",
                ));
            }
            Ok(Outcome::Done)
        })
}
