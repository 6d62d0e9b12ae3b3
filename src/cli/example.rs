//! `crdbook example`.

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::example;

use super::apis::MadeExample;
use super::kind_options::KindOptions;
use super::{Context, Exit, console};

/// Print the smallest valid manifest of a kind
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook example backupplan -f config/crd | kubectl create --dry-run=server -f -
  crdbook example backupplan --set spec.retries --set spec.target.tlsConfig.ca
  crdbook example backupplan --full > plan.yaml")]
pub struct Arguments {
    /// A kind, plural, short name or plural.group
    #[arg(value_name = "KIND")]
    subject: String,
    /// Set this field too, with all that it demands; repeat it for more
    #[arg(long = "set", value_name = "PATH", value_delimiter = ',')]
    fields: Vec<String>,
    /// Add every optional field, commented out
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    kind: KindOptions,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let Arguments {
        subject,
        fields,
        kind,
        ..
    } = arguments;
    let apis = kind.load(Some(subject), context)?;
    let MadeExample { example, version } =
        apis.example(subject, kind.api_version(), fields, |_| &[])?;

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
