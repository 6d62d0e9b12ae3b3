//! The Go files of one folder, with their declarations indexed by name.

use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use super::marker::argument_of;
use super::syntax::{Constant, File, TypeDeclaration};

/// All the Go code that there is to read. A package is parsed only when it is asked for.
pub trait Packages {
    /// Returns `None` for a package that is not among the sources.
    fn import(&self, path: &str) -> Option<&Package>;

    /// Returns the copy in `vendor` of another module's package. It is empty if there is none.
    fn vendored(&self, path: &str) -> Rc<Package>;

    /// Lists the packages to search for kinds whose folders have this name, such as `v1`.
    fn in_folders_named(&self, name: &str) -> Vec<&Package>;

    /// Lists the packages to search for kinds that may declare this type. It reads every file.
    fn declaring(&self, type_name: &str) -> Vec<&Package>;
}

pub struct Package {
    pub import_path: String,
    pub name: String,
    /// The API group and version, if the package states them.
    pub group: Option<String>,
    pub version: Option<String>,
    pub is_vendored: bool,
    /// Whether one of its files could not be read.
    pub is_incomplete: bool,
    files: Vec<Arc<File>>,
    types: HashMap<String, Location>,
    constants: HashMap<String, Location>,
    /// The key is the name of a type of this package.
    constants_by_type: HashMap<String, Vec<Location>>,
}

/// Which of a package's files has a declaration, and which of that file's declarations it is.
#[derive(Clone, Copy)]
struct Location {
    file: usize,
    declaration: usize,
}

/// A declaration, with what is needed to understand the names in it.
pub struct Declared<'a, T> {
    pub declaration: &'a T,
    pub file: &'a File,
    pub package: &'a Package,
}

impl<T> Clone for Declared<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Declared<'_, T> {}

impl Package {
    /// A package outside any module has no import path, and goes by its name.
    pub fn new(import_path: &str, mut files: Vec<Arc<File>>) -> Self {
        files.retain(|file| !file.is_ignored);
        let name = files
            .first()
            .map(|file| file.package.clone())
            .unwrap_or_default();

        let mut package = Self {
            import_path: if import_path.is_empty() {
                &name
            } else {
                import_path
            }
            .to_owned(),
            group: stated_group(&files),
            version: stated_version(&files, &name, import_path),
            name,
            is_vendored: false,
            is_incomplete: false,
            files,
            types: HashMap::default(),
            constants: HashMap::default(),
            constants_by_type: HashMap::default(),
        };
        package.index_declarations();
        package
    }

    /// Returns the comment on the package. A licence often stands in the same place, and is none.
    pub fn comment(&self) -> &str {
        let mut comments = self.files.iter().map(|file| file.package_comment.as_str());
        let found = comments.find(|comment| !comment.is_empty() && !comment.contains("Copyright"));
        found.unwrap_or_default()
    }

    /// Names the version that it gives a kind without a CRD.
    pub fn version_or_name(&self) -> &str {
        self.version.as_deref().unwrap_or(&self.name)
    }

    pub fn type_named(&self, name: &str) -> Option<Declared<'_, TypeDeclaration>> {
        let location = self.types.get(name)?;
        let file = &self.files[location.file];
        Some(Declared {
            declaration: &file.types[location.declaration],
            file,
            package: self,
        })
    }

    pub fn constant_named(&self, name: &str) -> Option<Declared<'_, Constant>> {
        Some(self.constant_at(*self.constants.get(name)?))
    }

    pub fn constants_of_type(&self, name: &str) -> impl Iterator<Item = Declared<'_, Constant>> {
        self.constants_by_type
            .get(name)
            .into_iter()
            .flatten()
            .map(|location| self.constant_at(*location))
    }

    pub fn all_types(&self) -> impl Iterator<Item = Declared<'_, TypeDeclaration>> {
        self.types.keys().filter_map(|name| self.type_named(name))
    }

    pub fn all_constants(&self) -> impl Iterator<Item = Declared<'_, Constant>> {
        self.files.iter().flat_map(move |file| {
            file.constants.iter().map(move |declaration| Declared {
                declaration,
                file,
                package: self,
            })
        })
    }

    pub fn has_marker(&self, name: &str) -> bool {
        self.files
            .iter()
            .flat_map(|file| &file.package_markers)
            .any(|marker| marker == name)
    }

    pub fn has_marshal_method(&self, type_name: &str, name: &str) -> bool {
        let mut methods = self.files.iter().flat_map(|file| &file.marshal_methods);
        methods.any(|method| method.receiver == type_name && method.name == name)
    }

    fn constant_at(&self, location: Location) -> Declared<'_, Constant> {
        let file = &self.files[location.file];
        Declared {
            declaration: &file.constants[location.declaration],
            file,
            package: self,
        }
    }

    /// Files for different platforms may declare the same name. The first one counts.
    fn index_declarations(&mut self) {
        for (file, parsed) in self.files.iter().enumerate() {
            for (declaration, declared) in parsed.types.iter().enumerate() {
                self.types
                    .entry(declared.name.clone())
                    .or_insert(Location { file, declaration });
            }

            for (declaration, constant) in parsed.constants.iter().enumerate() {
                let location = Location { file, declaration };
                self.constants
                    .entry(constant.name.clone())
                    .or_insert(location);
                if let Some(own_type) = constant
                    .constant_type
                    .as_ref()
                    .filter(|name| name.qualifier.is_none())
                {
                    self.constants_by_type
                        .entry(own_type.name.clone())
                        .or_default()
                        .push(location);
                }
            }
        }
    }
}

fn stated_group(files: &[Arc<File>]) -> Option<String> {
    marker_argument(files, "groupName")
        .or_else(|| files.iter().find_map(|file| file.registered_group.clone()))
}

/// Like controller-gen, this takes the package's name unless a marker says otherwise.
fn stated_version(files: &[Arc<File>], package_name: &str, import_path: &str) -> Option<String> {
    let folder = import_path.rsplit('/').next().unwrap_or_default();
    let registered = files
        .iter()
        .find_map(|file| file.registered_version.as_deref());
    let from_names = [Some(package_name), registered, Some(folder)]
        .into_iter()
        .flatten()
        .find(|name| is_version_name(name));
    marker_argument(files, "versionName").or(from_names.map(str::to_owned))
}

fn is_version_name(name: &str) -> bool {
    name.strip_prefix('v')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn marker_argument(files: &[Arc<File>], name: &str) -> Option<String> {
    let mut markers = files.iter().flat_map(|file| &file.markers);
    let argument = markers.find_map(|marker| argument_of(marker, name))?;
    Some(argument.trim_matches('"').to_owned())
}
