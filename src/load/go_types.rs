//! Adds what the Go types say to the kinds of a catalog, and adds the kinds that have no CRD.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::go_code::{GoCache, GoCode};
use crate::config::{Config, GoKind};
use crate::diagnostic::Diagnostic;
use crate::go::{self, Annotator, Reached};
use crate::grouping::group_by;
use crate::model::{Catalog, FieldOrder, Format, Kind};
use crate::source::git::Commit;
use crate::source::go_files::GoFiles;

/// The kinds of one source, and the commit that they came from if the source is in git.
pub struct SourceKinds<'a> {
    pub kinds: Vec<&'a Arc<Kind>>,
    pub commit: Option<&'a Commit>,
}

pub struct GoReader<'a> {
    pub config: &'a Config,
    pub cache: &'a GoCache,
    pub keeps_positions: bool,
}

/// The catalog while it is being added to.
struct Progress {
    /// The key is the name of the kind's group, and then its own.
    kinds: BTreeMap<(String, String), Arc<Kind>>,
    warnings: Vec<Diagnostic>,
}

impl<'a> GoReader<'a> {
    pub fn new(config: &'a Config, cache: &'a GoCache) -> Self {
        Self {
            config,
            cache,
            keeps_positions: false,
        }
    }

    /// Each kind gets the Go types of its own source's commit, or else those on disk.
    pub fn add_to(
        &self,
        catalog: &Catalog,
        sources: &[SourceKinds<'_>],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Catalog, Diagnostic> {
        let go = &self.config.go;
        if go.sources.is_empty() && !go.kinds.is_empty() {
            let error = Diagnostic::error("`go.kinds` needs the Go types");
            return Err(error.hint("name their folder under `go.sources`, or with --go"));
        }
        if go.sources.is_empty() {
            return Ok(catalog.clone());
        }

        let mut progress = Progress {
            kinds: BTreeMap::new(),
            warnings: Vec::new(),
        };
        for kind in catalog.kinds() {
            progress.put(Arc::clone(kind));
        }

        let documented = self.config.select(catalog);
        let trees = group_by(sources, |source| source.commit.map(|commit| &commit.tree));
        for sources in trees {
            let mut kinds: Vec<&Arc<Kind>> = sources
                .iter()
                .flat_map(|source| source.kinds.clone())
                .collect();
            kinds.retain(|kind| documented.holds(kind));
            self.read_tree(sources[0].commit, &kinds, &mut progress)?;
        }

        warnings.append(&mut progress.warnings);
        warnings.extend(
            self.config
                .go
                .kinds
                .iter()
                .filter_map(|named| progress.problem_with(named)),
        );
        Ok(Catalog::new(progress.kinds.into_values().collect()))
    }

    fn read_tree(
        &self,
        commit: Option<&Commit>,
        kinds: &[&Arc<Kind>],
        progress: &mut Progress,
    ) -> Result<(), Diagnostic> {
        let files = GoFiles::list(self.config, commit)?;
        let code = GoCode::new(&files, self.cache);
        if !code.has_files_to_search() {
            progress.warnings.push(no_go_files(self.config, commit));
            return Ok(());
        }

        let annotator = Annotator {
            packages: &code,
            keeps_order: self
                .config
                .field_order
                .is_none_or(|order| order == FieldOrder::Source),
            keeps_positions: self.keeps_positions,
        };
        let mut warnings = Vec::new();
        for kind in kinds {
            progress.put(Arc::new(annotated(kind, &annotator, &mut warnings)));
        }
        for named in &self.config.go.kinds {
            let structs = if progress.get(named).is_none() {
                go::structs_without_crd(named.key(), &code)
            } else {
                Vec::new()
            };
            if !structs.is_empty() {
                progress.put(Arc::new(go::kind_from(named.key(), &structs, &annotator)?));
            }
        }

        if self.config.markdown.shows_other_types() {
            progress.add_other_types(&annotator);
        }

        // A file that does not parse is the likely cause of a missing struct, so it comes first.
        progress.warnings.extend(code.take_warnings());
        progress.warnings.extend(warnings);
        Ok(())
    }
}

impl Progress {
    fn put(&mut self, kind: Arc<Kind>) {
        self.kinds
            .insert((kind.group.clone(), kind.name.clone()), kind);
    }

    fn get(&self, named: &GoKind) -> Option<&Arc<Kind>> {
        self.kinds.get(&(named.group.clone(), named.name.clone()))
    }

    /// Gives the first version that has a struct in each package the other types of that package.
    fn add_other_types(&mut self, annotator: &Annotator<'_>) {
        let mut homes = Vec::new();
        let mut first_versions = Vec::new();
        let mut seen = BTreeSet::new();
        for (key, kind) in &self.kinds {
            for version in kind.versions.iter().filter(|own| own.schema.go.is_some()) {
                if let Some(root) = go::struct_of_version(kind, version, annotator.packages)
                    && seen.insert(&root.package.import_path)
                {
                    homes.push(root.package);
                    first_versions.push((key.clone(), version.name.clone()));
                }
            }
        }

        let reached = Reached::from_objects_in(&homes, annotator.packages);
        for (package, (key, name)) in homes.into_iter().zip(first_versions) {
            let kind = self.kinds.get_mut(&key).map(Arc::make_mut);
            let mut versions = kind.into_iter().flat_map(|kind| &mut kind.versions);
            let Some(version) = versions.find(|version| version.name == name) else {
                continue;
            };

            version.other_types.clear();
            for other in reached.others_in(package, annotator) {
                match other {
                    Ok(schema) => version.other_types.push(schema),
                    Err(error) => self.warnings.push(error.into_warning()),
                }
            }
        }
    }

    fn problem_with(&self, named: &GoKind) -> Option<Diagnostic> {
        let GoKind { group, name } = named;
        let Some(kind) = self.get(named) else {
            let warning = Diagnostic::warning(format!(
                "found no Go struct for `{group}/{name}` under `go.kinds`"
            ));
            return Some(warning.hint(format!(
                "it needs `type {name} struct` in a package of that group"
            )));
        };

        let has_crd = kind.origin.format != Format::GoType;
        let warning = Diagnostic::warning(format!(
            "`{group}/{name}` under `go.kinds` has a CRD, which is used instead"
        ));
        has_crd.then(|| warning.in_file(Arc::clone(&kind.origin.file)))
    }
}

/// However many of its versions lack a struct, a kind gets one warning.
fn annotated(kind: &Kind, annotator: &Annotator<'_>, warnings: &mut Vec<Diagnostic>) -> Kind {
    let mut annotated = kind.clone();
    let mut without_struct = Vec::new();
    for version in &mut annotated.versions {
        match go::struct_of_version(kind, version, annotator.packages) {
            Some(root) => version.schema = annotator.annotate(version, root),
            None => without_struct.push(version.name.clone()),
        }
    }

    if !without_struct.is_empty() {
        let Kind {
            name,
            group,
            origin,
            ..
        } = kind;
        let message = format!(
            "found no Go struct that fits {name} {}, so it shows only what its CRD says",
            without_struct.join(", ")
        );
        let hint = format!(
            "crdbook looks for `type {name} struct` in a package of that version, \
             with `+groupName={group}` or no group"
        );
        warnings.push(
            Diagnostic::warning(message)
                .in_file(Arc::clone(&origin.file))
                .at(origin.position)
                .hint(hint),
        );
    }
    annotated
}

fn no_go_files(config: &Config, commit: Option<&Commit>) -> Diagnostic {
    let folders: Vec<String> = config
        .go
        .sources
        .iter()
        .map(|folder| folder.display().to_string())
        .collect();
    let place = if commit.is_some() {
        " at the git ref of the CRDs"
    } else {
        ""
    };
    Diagnostic::warning(format!("found no Go file in {}{place}", folders.join(", ")))
        .hint("name the folder that holds the Go types, or the whole repository")
}
