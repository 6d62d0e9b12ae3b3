use super::options::KindOptions;
use super::{Context, Outcome, console};
use crate::diagnostic::Result;
use crate::render::explain::Explanation;
use crate::view::fields::Node;

const USUAL_WIDTH: usize = 80;

/// Describe a kind or a field, as `kubectl explain` does, without a cluster
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook explain backupplan.spec.schedule -f config/crd
  crdbook explain backupplans.backup.example.com --recursive")]
pub struct Arguments {
    /// A kind, plural, short name or plural.group, and then a field path
    #[arg(value_name = "KIND[.FIELD...]")]
    subject: String,
    /// List the fields at every depth, without their descriptions
    #[arg(long, num_args = 0..=1, require_equals = true, default_value_t = false, default_missing_value = "true", hide_default_value = true, hide_possible_values = true, value_name = "BOOL")]
    recursive: bool,
    #[command(flatten)]
    kind: KindOptions,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome> {
    arguments
        .kind
        .with_kind(&arguments.subject, context, |kind, version, names| {
            kind.find_field(version, names)?;
            let root = Node::root(kind, version);
            let field = names.split_last().and_then(|(last, above)| {
                above
                    .iter()
                    .try_fold(root.clone(), |node, name| Some(node.field(name)?.node))?
                    .field(last)
            });
            let explanation = Explanation {
                kind,
                version,
                root: &root,
                field: field.as_ref(),
                recursive: arguments.recursive,
                width: width(),
            };
            console::print_report(&explanation.render())?;
            Ok(Outcome::Done)
        })
}

fn width() -> usize {
    let stated = std::env::var("COLUMNS")
        .ok()
        .and_then(|columns| columns.parse().ok());
    let measured = || {
        terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| usize::from(width.0))
    };
    stated
        .or_else(measured)
        .unwrap_or(USUAL_WIDTH)
        .clamp(30, 120)
}
