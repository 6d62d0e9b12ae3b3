//! Adds what the Go types say to the kinds of a catalog, and adds the kinds that have no CRD.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crdbook_analysis::go::{self, Annotator, BadMarkers, Reached};
use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::model::{Catalog, DefinedBy, FieldOrder, GoPackage, Kind, Shared, Version};
use crdbook_core::util::grouping::group_by;

use super::go_code::{GoCache, GoCode};
use super::go_rivals;
use crate::config::{Config, GoKind};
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
    /// Whether to fail where the comments could be incomplete, or those of the wrong package.
    pub is_strict: bool,
}

/// The catalog while it is being added to.
#[derive(Default)]
struct GrowingCatalog {
    /// The key is the name of the kind's group, and then its own.
    kinds: BTreeMap<(String, String), Arc<Kind>>,
    warnings: Vec<Diagnostic>,
    /// What a strict reader fails on, and any other warns about.
    doubts: Vec<Diagnostic>,
    bad_markers: BadMarkers,
}

impl<'a> GoReader<'a> {
    pub fn new(config: &'a Config, cache: &'a GoCache) -> Self {
        Self {
            config,
            cache,
            keeps_positions: false,
            is_strict: false,
        }
    }

    /// Each kind gets the Go types of its own source's commit, or else those on disk.
    pub fn add_to(
        &self,
        catalog: &Catalog,
        sources: &[SourceKinds<'_>],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Catalog> {
        let go = &self.config.go;
        if go.sources.is_empty() && !go.kinds.is_empty() {
            let error = Diagnostic::error("`go.kinds` needs the Go types");
            return Err(error
                .hint("name their folder under `go.sources`, or with --go")
                .into());
        }
        if go.sources.is_empty() {
            return Ok(catalog.clone());
        }

        let mut growing = GrowingCatalog::default();
        for kind in catalog.kinds() {
            growing.put(Arc::clone(kind));
        }

        let documented = self.config.select(catalog);
        let trees = group_by(sources, |source| source.commit.map(|commit| &commit.tree));
        for sources in trees {
            let mut kinds: Vec<&Arc<Kind>> = sources
                .iter()
                .flat_map(|source| source.kinds.clone())
                .collect();
            // An OpenAPI document names its types itself, and nobody writes Go for a recipe.
            kinds.retain(|kind| {
                catalog.holds(kind)
                    && documented.get(kind.key()).is_some()
                    && kind.origin.defined_by.is_written_as_crd()
            });
            self.read_tree(sources[0].commit, &kinds, &mut growing)?;
        }

        if self.is_strict {
            let errors = growing.doubts.drain(..).map(Diagnostic::into_error);
            Failure::unless_empty(errors.collect())?;
        }

        // A file that does not parse is the likely cause of a missing struct, so it comes first.
        warnings.append(&mut growing.doubts);
        warnings.append(&mut growing.warnings);
        for named in &go.kinds {
            warnings.extend(growing.problem_with(named));
        }
        warnings.extend(growing.bad_markers.into_warnings());
        Ok(Catalog::new(growing.kinds.into_values().collect()))
    }

    fn read_tree(
        &self,
        commit: Option<&Commit>,
        kinds: &[&Arc<Kind>],
        growing: &mut GrowingCatalog,
    ) -> Result<(), Diagnostic> {
        let files = GoFiles::list(self.config, commit)?;
        let code = GoCode::new(&files, self.cache);
        if !code.has_files_to_search() {
            growing.doubts.push(no_go_files(self.config, commit));
            return Ok(());
        }

        let annotator = Annotator {
            packages: &code,
            keeps_order: self
                .config
                .field_order
                .is_none_or(|order| order == FieldOrder::Source),
            keeps_positions: self.keeps_positions,
            annotated_fields: RefCell::default(),
        };
        for kind in kinds {
            growing.add_annotated(kind, &annotator);
        }
        for named in &self.config.go.kinds {
            if growing.get(named).is_none() {
                growing.add_without_crd(named, &annotator)?;
            }
        }
        if self.config.markdown.shows_go_packages() {
            growing.add_packages(&annotator, self.config);
        }

        for error in code.take_unreadable() {
            growing.doubts.push(if self.is_strict {
                error.hint("mend it, or name only the folders that hold the API's types")
            } else {
                let warning = error.into_warning();
                warning.hint("it was skipped, so the docs lack what it declares")
            });
        }
        Ok(())
    }
}

impl GrowingCatalog {
    fn put(&mut self, kind: Arc<Kind>) {
        self.kinds
            .insert((kind.group.clone(), kind.name.clone()), kind);
    }

    fn get(&self, named: &GoKind) -> Option<&Arc<Kind>> {
        self.kinds.get(&(named.group.clone(), named.name.clone()))
    }

    /// However many of its versions lack a struct, a kind gets one warning.
    fn add_annotated(&mut self, kind: &Kind, annotator: &Annotator<'_>) {
        let mut annotated = kind.clone();
        let mut without_struct = Vec::new();
        for version in &mut annotated.versions {
            match self.annotated_schema(kind, version, annotator) {
                Some(schema) => version.schema = schema,
                None => without_struct.push(version.name.clone()),
            }
        }

        if !without_struct.is_empty() {
            self.warnings.push(no_struct(kind, &without_struct));
        }
        self.put(Arc::new(annotated));
    }

    /// Returns `None` if no struct fits the version.
    fn annotated_schema(
        &mut self,
        kind: &Kind,
        version: &Version,
        annotator: &Annotator<'_>,
    ) -> Option<Shared> {
        let mut structs = go::structs_of_version(kind, version, annotator.packages).into_iter();
        let chosen = structs.next()?;
        let schema = annotator.annotate(version, chosen);

        for rival in structs {
            if !go_rivals::have_same_comments(&schema, &annotator.annotate(version, rival)) {
                self.doubts
                    .push(go_rivals::warning(&version.name, chosen, rival));
            }
        }

        match go::with_open_fields(&schema, chosen, annotator) {
            Ok(with_open_fields) => Some(with_open_fields),
            Err(error) => {
                let warning = error.into_warning().in_file(Arc::clone(&chosen.file.name));
                self.warnings.push(warning.hint(format!(
                    "the open fields of {} are shown without their own",
                    kind.name
                )));
                Some(schema)
            }
        }
    }

    fn add_without_crd(
        &mut self,
        named: &GoKind,
        annotator: &Annotator<'_>,
    ) -> Result<(), Diagnostic> {
        let all = go::structs_without_crd(named.key(), annotator.packages);

        let mut structs = Vec::new();
        for of_one_version in group_by(all, |declared| declared.package.version_or_name()) {
            let chosen = of_one_version[0];
            let version = chosen.package.version_or_name();
            for rival in &of_one_version[1..] {
                self.doubts
                    .push(go_rivals::warning(version, chosen, *rival));
            }
            structs.push(chosen);
        }

        if !structs.is_empty() {
            let kind = go::kind_from(named.key(), &structs, annotator, &mut self.bad_markers)?;
            self.put(Arc::new(kind));
        }
        Ok(())
    }

    /// Gives the first version that has a struct in each package what else that package declares.
    fn add_packages(&mut self, annotator: &Annotator<'_>, config: &Config) {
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

            let mut rest = GoPackage {
                comment: package.comment().to_owned(),
                ..GoPackage::default()
            };
            if config.markdown.shows_go_only_types() {
                rest.go_only_types = reached.go_only_in(package, annotator.packages);
            }
            for other in reached.others_in(package, annotator, &mut self.bad_markers) {
                match other {
                    Ok(schema) => rest.other_types.push(schema),
                    Err(error) => self.warnings.push(error.into_warning()),
                }
            }
            version.go_package = Some(Arc::new(rest));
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

        let defined_by = &kind.origin.defined_by;
        let other = if defined_by.has_crd() {
            "a CRD"
        } else {
            "an OpenAPI document"
        };
        let warning = Diagnostic::warning(format!(
            "`{group}/{name}` under `go.kinds` has {other}, which is used instead"
        ));
        let has_other = *defined_by != DefinedBy::GoStruct;
        has_other.then(|| warning.in_file(Arc::clone(&kind.origin.file)))
    }
}

fn no_struct(kind: &Kind, versions: &[String]) -> Diagnostic {
    let Kind { name, group, .. } = kind;
    let message = format!(
        "found no Go struct that fits {name} {}, so it shows only what its CRD says",
        versions.join(", ")
    );
    let hint = format!(
        "crdbook looks for `type {name} struct` in a package of that version, \
         with `+groupName={group}` or no group"
    );
    Diagnostic::warning(message)
        .in_file(Arc::clone(&kind.origin.file))
        .at(kind.origin.position)
        .hint(hint)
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
