//! Finds the packages among a project's Go files, and parses each when it is first needed.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use rayon::prelude::*;
use regex::Regex;

use crate::decode::decode;
use crate::diagnostic::Diagnostic;
use crate::go::{self, Package, Packages};
use crate::memo::Memo;
use crate::source::go_files::{GoFile, GoFiles, MODULE_FILE};

/// What was learned from each Go file, by its stamp. It serves every release and every rebuild.
#[derive(Default)]
pub struct GoCache {
    parsed: Memo<Result<Arc<go::File>, Diagnostic>>,
    type_names: Memo<Arc<[String]>>,
}

pub struct GoCode<'a> {
    files: &'a GoFiles<'a>,
    cache: &'a GoCache,
    folders: Vec<Folder<'a>>,
    folders_by_import_path: HashMap<String, usize>,
    /// For each searched folder, the names of the types that it seems to declare.
    type_names: OnceCell<Vec<Vec<Arc<[String]>>>>,
    warnings: RefCell<Vec<Diagnostic>>,
}

struct Folder<'a> {
    path: &'a str,
    /// The import path is empty outside any module.
    import_path: String,
    files: Vec<&'a GoFile>,
    package: OnceCell<Package>,
}

impl GoCache {
    pub fn forget_unused(&self) {
        self.parsed.forget_unused();
        self.type_names.forget_unused();
    }
}

impl<'a> GoCode<'a> {
    pub fn new(files: &'a GoFiles<'a>, cache: &'a GoCache) -> Self {
        let mut module_files = Vec::new();
        let mut files_by_folder = BTreeMap::<&str, Vec<&GoFile>>::new();
        for file in &files.files {
            match split_path(&file.path) {
                (_, MODULE_FILE) => module_files.push(file),
                (folder, _) => files_by_folder.entry(folder).or_default().push(file),
            }
        }

        let modules = module_paths(files, &module_files);
        let mut folders = Vec::new();
        let mut folders_by_import_path = HashMap::default();
        for (path, files) in files_by_folder {
            let import_path = import_path_of(path, &modules);
            folders_by_import_path
                .entry(import_path.clone())
                .or_insert(folders.len());
            folders.push(Folder {
                path,
                import_path,
                files,
                package: OnceCell::new(),
            });
        }

        Self {
            files,
            cache,
            folders,
            folders_by_import_path,
            type_names: OnceCell::new(),
            warnings: RefCell::default(),
        }
    }

    pub fn has_files_to_search(&self) -> bool {
        self.searched_folders().next().is_some()
    }

    /// Returns the folder that holds a package's files.
    pub fn folder_of(&self, package: &Package) -> Option<&'a str> {
        let mut folders = self.folders.iter();
        Some(
            folders
                .find(|folder| {
                    folder
                        .package
                        .get()
                        .is_some_and(|own| std::ptr::eq(own, package))
                })?
                .path,
        )
    }

    /// Returns a warning for each file that was needed, but could not be read.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        self.warnings.take()
    }

    fn searched_folders(&self) -> impl Iterator<Item = &Folder<'a>> {
        self.folders
            .iter()
            .filter(|folder| folder.files[0].is_searched)
    }

    fn package_in<'s>(&'s self, folder: &'s Folder<'a>) -> &'s Package {
        folder.package.get_or_init(|| {
            let mut parsed = Vec::new();
            for result in learn(self.files, &folder.files, &self.cache.parsed, parse) {
                match result {
                    Ok(file) => parsed.push(file),
                    Err(error) => self.warnings.borrow_mut().push(skipped(error)),
                }
            }
            Package::new(&folder.import_path, parsed)
        })
    }

    fn scan_type_names(&self) -> Vec<Vec<Arc<[String]>>> {
        let files: Vec<&GoFile> = self
            .searched_folders()
            .flat_map(|folder| folder.files.clone())
            .collect();
        let mut names = learn(self.files, &files, &self.cache.type_names, type_names).into_iter();
        self.searched_folders()
            .map(|folder| names.by_ref().take(folder.files.len()).collect())
            .collect()
    }
}

impl Packages for GoCode<'_> {
    fn import(&self, path: &str) -> Option<&Package> {
        let folder = &self.folders[*self.folders_by_import_path.get(path)?];
        Some(self.package_in(folder))
    }

    fn in_folders_named(&self, name: &str) -> Vec<&Package> {
        let folders = self
            .searched_folders()
            .filter(|folder| split_path(folder.path).1 == name);
        folders.map(|folder| self.package_in(folder)).collect()
    }

    fn declaring(&self, type_name: &str) -> Vec<&Package> {
        let names_by_folder = self.type_names.get_or_init(|| self.scan_type_names());

        let mut packages = Vec::new();
        for (folder, names) in self.searched_folders().zip(names_by_folder) {
            if names
                .iter()
                .flat_map(|names| names.iter())
                .any(|name| name == type_name)
            {
                packages.push(self.package_in(folder));
            }
        }
        packages
    }
}

/// Returns what `work` makes of each file. It reads only those that the cache does not know.
fn learn<T: Clone + Send>(
    all: &GoFiles<'_>,
    files: &[&GoFile],
    cache: &Memo<T>,
    work: fn(&GoFile, Result<Vec<u8>, Diagnostic>) -> T,
) -> Vec<T> {
    let stamps: Vec<_> = files.iter().map(|file| file.stamp()).collect();
    let known: Vec<Option<T>> = stamps.iter().map(|stamp| cache.get((*stamp)?)).collect();

    let unknown: Vec<&GoFile> = files
        .iter()
        .zip(&known)
        .filter(|(_, known)| known.is_none())
        .map(|(file, _)| *file)
        .collect();
    let learned: Vec<T> = unknown
        .par_iter()
        .zip(all.read(&unknown))
        .map(|(file, bytes)| work(file, bytes))
        .collect();

    let mut learned = learned.into_iter();
    let results: Vec<T> = known
        .into_iter()
        .filter_map(|known| known.or_else(|| learned.next()))
        .collect();
    for (stamp, result) in stamps.into_iter().zip(&results) {
        if let Some(stamp) = stamp {
            cache.insert(stamp, result.clone());
        }
    }
    results
}

fn parse(file: &GoFile, bytes: Result<Vec<u8>, Diagnostic>) -> Result<Arc<go::File>, Diagnostic> {
    let text = decode(&bytes?)
        .into_text()
        .map_err(|error| error.in_file(Arc::clone(&file.name)))?;
    Ok(Arc::new(go::parse(&text, &file.name)?))
}

/// Guesses the types of a file from its lines, which is much faster than parsing it.
fn type_names(_: &GoFile, bytes: Result<Vec<u8>, Diagnostic>) -> Arc<[String]> {
    static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m-u)^(?:type +(\w+)|[ \t]+(\w+) +struct\b)").expect("a valid pattern")
    });

    let text = decode(&bytes.unwrap_or_default()).text;
    let names = DECLARATION
        .captures_iter(&text)
        .filter_map(|found| found.get(1).or(found.get(2)));
    names.map(|name| name.as_str().to_owned()).collect()
}

fn skipped(mut error: Diagnostic) -> Diagnostic {
    error.message = format!("cannot read this Go file: {}", error.message);
    error
        .into_warning()
        .hint("it was skipped, so the docs lack what it declares")
}

/// Returns the path of each module, by its folder.
fn module_paths<'a>(all: &GoFiles<'_>, module_files: &[&'a GoFile]) -> HashMap<&'a str, String> {
    let mut modules = HashMap::default();
    for (file, bytes) in module_files.iter().zip(all.read(module_files)) {
        let text = decode(&bytes.unwrap_or_default()).text;
        if let Some(path) = text.lines().find_map(module_path_in) {
            modules.insert(split_path(&file.path).0, path.to_owned());
        }
    }
    modules
}

fn module_path_in(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace();
    words.next().filter(|keyword| *keyword == "module")?;
    Some(words.next()?.trim_matches('"'))
}

/// Joins the path of the nearest module above the folder, and the way down from there.
fn import_path_of(folder: &str, modules: &HashMap<&str, String>) -> String {
    let mut module_folder = folder;
    loop {
        if let Some(module) = modules.get(module_folder) {
            let way_down = folder[module_folder.len()..].trim_start_matches('/');
            return if way_down.is_empty() {
                module.clone()
            } else {
                format!("{module}/{way_down}")
            };
        }
        if module_folder.is_empty() {
            return String::new();
        }
        module_folder = split_path(module_folder).0;
    }
}

/// Splits a path into its folder and its last name.
fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}
