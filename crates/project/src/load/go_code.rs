//! Finds the packages among a project's Go files, and parses each when it is first needed.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use crdbook_analysis::go::{self, Package, Packages};
use crdbook_core::decode::decode;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::memo::Memo;
use crdbook_core::util::paths::folder_and_file;
use foldhash::HashMap;
use rayon::prelude::*;
use regex::regex;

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
    /// For each name of a type, the searched folders that seem to declare it.
    folders_by_type_name: OnceCell<HashMap<String, BTreeSet<usize>>>,
    vendored: RefCell<HashMap<String, Rc<Package>>>,
    unreadable: RefCell<Vec<Diagnostic>>,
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
            match folder_and_file(&file.path) {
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
            folders_by_type_name: OnceCell::new(),
            vendored: RefCell::default(),
            unreadable: RefCell::default(),
        }
    }

    pub fn has_files_to_search(&self) -> bool {
        self.searched_folders().next().is_some()
    }

    /// Returns the folder that holds a package's files.
    pub fn folder_of(&self, package: &Package) -> Option<&'a str> {
        let holds_it = |folder: &&Folder<'a>| {
            let parsed = folder.package.get();
            parsed.is_some_and(|own| std::ptr::eq(own, package))
        };
        self.folders.iter().find(holds_it).map(|folder| folder.path)
    }

    /// Returns an error for each file that was needed, but could not be read.
    pub fn take_unreadable(&self) -> Vec<Diagnostic> {
        self.unreadable.take()
    }

    fn searched_folders(&self) -> impl Iterator<Item = &Folder<'a>> {
        self.folders
            .iter()
            .filter(|folder| folder.files[0].is_searched)
    }

    fn package_in<'s>(&'s self, folder: &'s Folder<'a>) -> &'s Package {
        folder
            .package
            .get_or_init(|| self.read_package(&folder.import_path, &folder.files))
    }

    fn read_package(&self, import_path: &str, files: &[&GoFile]) -> Package {
        let mut parsed = Vec::new();
        for result in learn(self.files, files, &self.cache.parsed, parse) {
            match result {
                Ok(file) => parsed.push(file),
                Err(error) => self.unreadable.borrow_mut().push(unreadable(error)),
            }
        }

        let is_incomplete = parsed.len() < files.len();
        let mut package = Package::new(import_path, parsed);
        package.is_incomplete = is_incomplete;
        package
    }

    fn scan_type_names(&self) -> HashMap<String, BTreeSet<usize>> {
        let mut files = Vec::new();
        let mut folder_of_each = Vec::new();
        for (index, folder) in self.folders.iter().enumerate() {
            for file in folder.files.iter().filter(|file| file.is_searched) {
                files.push(*file);
                folder_of_each.push(index);
            }
        }

        let names_in_each = learn(self.files, &files, &self.cache.type_names, type_names);
        let mut folders = HashMap::<String, BTreeSet<usize>>::default();
        for (folder, names) in folder_of_each.into_iter().zip(names_in_each) {
            for name in names.iter() {
                folders.entry(name.clone()).or_default().insert(folder);
            }
        }
        folders
    }
}

impl Packages for GoCode<'_> {
    fn import(&self, path: &str) -> Option<&Package> {
        let folder = &self.folders[*self.folders_by_import_path.get(path)?];
        Some(self.package_in(folder))
    }

    fn vendored(&self, path: &str) -> Rc<Package> {
        let mut known = self.vendored.borrow_mut();
        let package = known.entry(path.to_owned()).or_insert_with(|| {
            let files = self.files.vendored(path);
            let mut package = self.read_package(path, &Vec::from_iter(&files));
            package.is_vendored = true;
            Rc::new(package)
        });
        Rc::clone(package)
    }

    fn in_folders_named(&self, name: &str) -> Vec<&Package> {
        let folders = self
            .searched_folders()
            .filter(|folder| folder_and_file(folder.path).1 == name);
        folders.map(|folder| self.package_in(folder)).collect()
    }

    fn declaring(&self, type_name: &str) -> Vec<&Package> {
        let folders = self
            .folders_by_type_name
            .get_or_init(|| self.scan_type_names());
        let declaring = folders.get(type_name).into_iter().flatten();
        declaring
            .map(|index| self.package_in(&self.folders[*index]))
            .collect()
    }
}

/// Returns what `work` makes of each file. It reads only those that the cache does not know.
fn learn<T: Clone + Send>(
    all: &GoFiles<'_>,
    files: &[&GoFile],
    cache: &Memo<T>,
    work: fn(&GoFile, Result<Vec<u8>, Diagnostic>) -> T,
) -> Vec<T> {
    let mut results = BTreeMap::new();
    let mut unknown = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let stamp = file.stamp();
        if let Some(known) = stamp.and_then(|stamp| cache.get(stamp)) {
            results.insert(index, known);
        } else {
            unknown.push((index, stamp));
        }
    }

    // Git is much faster when it is asked for all files at once.
    let to_read: Vec<&GoFile> = unknown.iter().map(|(index, _)| files[*index]).collect();
    let contents = unknown.into_par_iter().zip(all.read(&to_read));
    results.par_extend(contents.map(|((index, stamp), bytes)| {
        let learned = work(files[index], bytes);
        if let Some(stamp) = stamp {
            cache.insert(stamp, learned.clone());
        }
        (index, learned)
    }));
    results.into_values().collect()
}

fn parse(file: &GoFile, bytes: Result<Vec<u8>, Diagnostic>) -> Result<Arc<go::File>, Diagnostic> {
    let text = decode(&bytes?)
        .into_text()
        .map_err(|error| error.in_file(Arc::clone(&file.name)))?;
    Ok(Arc::new(go::parse(&text, &file.name)?))
}

/// Guesses the types of a file from its lines, which is much faster than parsing it.
fn type_names(_: &GoFile, bytes: Result<Vec<u8>, Diagnostic>) -> Arc<[String]> {
    let declaration_pattern = regex!(r"(?m-u)^[ \t]*(?:type[ \t]+(\w+)|(\w+)[ \t]+struct\b)");

    let text = decode(&bytes.unwrap_or_default()).text;
    let names = declaration_pattern
        .captures_iter(&text)
        .filter_map(|found| found.get(1).or(found.get(2)));
    names.map(|name| name.as_str().to_owned()).collect()
}

fn unreadable(mut error: Diagnostic) -> Diagnostic {
    error.message = format!("cannot read this Go file: {}", error.message);
    error
}

/// Returns the path of each module, by its folder.
fn module_paths<'a>(all: &GoFiles<'_>, module_files: &[&'a GoFile]) -> HashMap<&'a str, String> {
    let mut modules = HashMap::default();
    for (file, bytes) in module_files.iter().zip(all.read(module_files)) {
        let text = decode(&bytes.unwrap_or_default()).text;
        if let Some(path) = text.lines().find_map(module_path_in) {
            modules.insert(folder_and_file(&file.path).0, path.to_owned());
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
        module_folder = folder_and_file(module_folder).0;
    }
}
