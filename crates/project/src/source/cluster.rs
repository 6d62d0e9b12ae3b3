//! The CRDs that a cluster has installed.

use std::process::Command;

use crdbook_core::diagnostic::Diagnostic;

use super::program;

pub fn definitions(context: Option<&str>) -> Result<Vec<u8>, Diagnostic> {
    let mut kubectl = Command::new("kubectl");
    kubectl.args(context.map(|context| format!("--context={context}")));
    // The raw list is compact. Indented, a large cluster's would pass the size limit.
    kubectl.args([
        "get",
        "--raw=/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
    ]);
    Ok(program::run(&mut kubectl, "list the cluster's CRDs")?)
}
