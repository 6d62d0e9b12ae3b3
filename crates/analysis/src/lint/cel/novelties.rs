//! Finds the rules that use what the server does not have yet.

use crdbook_core::validate::cel::{Novelty, ServerVersion};

use super::{Installed, Server};
use crate::lint::finding::Finding;
use crate::lint::rule::Rule;
use crate::lint::rules::cel::{DOUBTFUL, TOO_NEW};

/// From this version on, `--min-compatibility-version` lets rules use the server's newest libraries.
const HAS_FLAG_FOR_NEWEST: ServerVersion = ServerVersion::new(35);

pub fn check(installed: &Installed<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for expression in &installed.expressions {
        if let Some(Novelty { since, name }) = expression.typed.newest_part()
            && since > installed.server.version()
        {
            let (rule, help) = rule_and_help(since, installed.server);
            let predicate = format!("needs Kubernetes {since} or later for {name}");
            findings.push(installed.finding(rule, expression, &predicate, help));
        }
    }
    findings
}

fn rule_and_help(since: ServerVersion, server: Server) -> (&'static Rule, String) {
    let version = server.version();
    let key = format!("`kubernetes: \"{since}\"`");
    match server {
        Server::Usual => (
            &TOO_NEW,
            format!("crdbook judges as {version} does; if your clusters are newer, set {key}"),
        ),
        Server::Unknown => (
            &DOUBTFUL,
            format!("the key `kubernetes` names no version; with {key} this is settled"),
        ),
        Server::Named(_) if version >= HAS_FLAG_FOR_NEWEST && version.next() == since => (
            &DOUBTFUL,
            format!("{version} takes it only with --min-compatibility-version={version}"),
        ),
        Server::Named(_) => (
            &TOO_NEW,
            format!("the key `kubernetes` names {version}; raise that, or do without it"),
        ),
    }
}
