//! Imports go one way. Between crates the compiler sees to that, and within a crate this test.

use std::collections::{BTreeMap, BTreeSet};

use crdbook_testing::{files_in, project};

use crate::support::captures;

/// For each top-level module of a crate, the others that it imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

#[test]
fn no_modules_of_a_crate_import_each_other() {
    for folder in [
        "crates/core/src",
        "crates/analysis/src",
        "crates/project/src",
        "src",
    ] {
        let imports = imports_in(folder);

        assert!(imports.values().any(|imported| !imported.is_empty()));
        assert_eq!(in_circles(imports), Imports::new(), "in {folder}");
    }
}

fn imports_in(folder: &str) -> Imports {
    let mut imports = Imports::new();
    for (file, bytes) in files_in(&project(folder)) {
        let module = file.split(['/', '.']).next().unwrap();
        let mut names = modules_named_in(str::from_utf8(&bytes).unwrap());
        names.remove(module);
        imports.entry(module.to_owned()).or_default().extend(names);
    }
    imports
}

/// Returns the modules that the code reaches through the root of its crate.
fn modules_named_in(code: &str) -> BTreeSet<String> {
    let paths = captures(r"crate::(\{[^}]*\}|\w+)", code);
    BTreeSet::from_iter(captures(r"(\w+)", &paths.join(" ")))
}

/// Takes away the lowest modules again and again. What remains imports in a circle.
fn in_circles(mut imports: Imports) -> Imports {
    loop {
        let remaining: BTreeSet<String> = imports.keys().cloned().collect();
        imports.retain(|_, imported| !imported.is_disjoint(&remaining));
        if imports.len() == remaining.len() {
            return imports;
        }
    }
}
