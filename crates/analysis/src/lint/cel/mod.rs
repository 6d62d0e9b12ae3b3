//! Checks whether a server takes the CEL rules of a version: for what they use, and what they cost.

mod costs;
mod expressions;
mod novelties;
mod remedy;
mod remedy_words;

use crdbook_core::known_types;
use crdbook_core::model::{DefinedBy, Kind, Version};
use crdbook_core::validate::cel::ServerVersion;
use rayon::prelude::*;

use super::finding::Finding;
use super::rule::{Linted, Rule};

use costs::Overspent;
use expressions::Expression;

/// The API server that is to install the CRDs, by the key `kubernetes`.
#[derive(Clone, Copy)]
pub enum Server {
    /// The key is not set.
    Usual,
    Named(ServerVersion),
    /// The key names a file or a cluster.
    Unknown,
}

impl Server {
    fn version(self) -> ServerVersion {
        match self {
            Self::Named(version) => version,
            Self::Usual | Self::Unknown => ServerVersion::USUAL,
        }
    }
}

/// One version of a kind, as the server gets it.
struct Installed<'a> {
    kind: &'a Kind,
    version: &'a Version,
    expressions: Vec<Expression<'a>>,
    server: Server,
}

impl Installed<'_> {
    /// Makes a finding at the field that has the expression.
    fn finding(&self, rule: &Rule, at: &Expression<'_>, predicate: &str, help: String) -> Finding {
        let path = at.path();
        let mut subject = format!("{} {}", self.kind.name, self.version.name);
        if !path.is_root() {
            subject = format!("`{path}` of {subject}");
        }

        let declared = self.kind.version(&self.version.name);
        let position = declared
            .unwrap_or(self.version)
            .position_nearest_to(&path.names());
        let message = format!("{subject} has {}, which {predicate}", at.in_words());
        let finding = rule.finding(self.kind, position, message, help);
        finding.about(&self.version.name, &path)
    }
}

pub fn check_all(subject: &Linted<'_>, server: Server) -> Vec<Finding> {
    let mut versions = Vec::new();
    for kind in subject.kinds().filter(|kind| has_real_rules(kind)) {
        versions.extend(
            kind.versions
                .iter()
                .map(|own| (kind, known_types::as_installed(kind, own))),
        );
    }
    let all = versions.par_iter().map(|(kind, version)| Installed {
        kind,
        version,
        expressions: expressions::all_in(&version.schema),
        server,
    });
    let all: Vec<Installed<'_>> = all.collect();

    let mut overspent: Vec<Overspent<'_>> = all.par_iter().filter_map(Overspent::of).collect();
    costs::agree_on_markers(&mut overspent);

    let too_new = all.iter().flat_map(novelties::check);
    too_new
        .chain(overspent.iter().flat_map(Overspent::findings))
        .collect()
}

/// In a template that Helm has not rendered, any bound may be a stand-in.
fn has_real_rules(kind: &Kind) -> bool {
    let origin = &kind.origin;
    origin.defined_by.has_crd()
        && origin.defined_by != DefinedBy::LegacyCrd
        && !origin.from_template
}
