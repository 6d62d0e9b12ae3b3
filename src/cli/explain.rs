//! `crdbook explain`.

use std::sync::Arc;

use crdbook_core::diagnostic::Result;
use crdbook_core::model::FieldPath;
use crdbook_core::model::lookup::{self, KindAndPath};

use super::kind_options::KindOptions;
use super::{Context, Exit, console};
use crate::report::explain::Explanation;
use crate::view::page::KindPage;
use crate::view::types::TypeIndex;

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
    // As in kubectl, it may be written `--recursive=true`.
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_value_t = false, default_missing_value = "true")]
    #[arg(hide_default_value = true, hide_possible_values = true)]
    recursive: bool,
    #[command(flatten)]
    kind: KindOptions,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let names = FieldPath::split(&arguments.subject);
    let catalog = arguments.kind.load(&names, context)?.shown;
    let KindAndPath { kind, path } = arguments.kind.find(&catalog, &names)?;
    let version = arguments.kind.version_of(kind)?;
    lookup::check_field(kind, version, path)?;

    let page = KindPage::new(kind, version);
    let parent = path.split_last().and_then(|(_, above)| page.root.at(above));
    let field = parent
        .as_ref()
        .and_then(|parent| parent.field(path.last()?));

    let explanation = Explanation {
        page: &page,
        field,
        path: &FieldPath::from_names(path),
        types: &TypeIndex::of_versions([(&Arc::new(kind.clone()), version)]),
        recursive: arguments.recursive,
        width: width(),
    };
    console::print_report(&explanation.render())?;
    Ok(Exit::Done)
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
