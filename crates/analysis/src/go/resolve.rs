//! Follows the name of a type to what it stands for, from package to package.

use std::rc::Rc;

use crdbook_core::model::{DeclaredIn, NamedType, Type};

use super::package::{Declared, Package, Packages};
use super::syntax::{File, Import, Name, StructField, TypeDeclaration, TypeExpression};

/// `type A B` and `type B A` would lead on for ever.
const MOST_NAMES_IN_A_ROW: usize = 32;

/// A type as it is written in one place.
#[derive(Clone)]
pub struct TypeUse<'a> {
    expression: &'a TypeExpression,
    pub scope: NameScope<'a>,
}

/// What the names mean in one declaration.
#[derive(Clone)]
pub struct NameScope<'a> {
    pub package: &'a Package,
    pub file: &'a File,
    /// The type that each parameter of a generic declaration stands for here.
    arguments: Rc<[(&'a str, TypeUse<'a>)]>,
}

/// What a type turned out to be.
pub struct Resolved<'a> {
    /// The declarations that led to it. For `type A v1.B`, those are `A` and then `B`.
    pub declarations: Vec<Declared<'a, TypeDeclaration>>,
    pub shape: Shape<'a>,
}

pub enum Shape<'a> {
    Struct {
        fields: &'a [StructField],
        scope: NameScope<'a>,
    },
    List(TypeUse<'a>),
    Map(TypeUse<'a>),
    /// One of Go's own types, with its name there and its type in JSON.
    Scalar {
        name: &'a str,
        json_type: Type,
    },
    /// A type whose package is not among the sources.
    External {
        package: &'a str,
        name: &'a str,
    },
    Unknown,
}

/// Where a name such as `metav1.Time` leads.
pub enum Home<'a> {
    Package(&'a Package),
    External { import_path: &'a str },
    Unknown,
}

/// What the name of a type means.
enum Meaning<'a> {
    Declared(Declared<'a, TypeDeclaration>),
    /// No declaration can be read, so this is all that is known.
    Undeclared(Shape<'a>),
}

impl<'a> NameScope<'a> {
    pub fn of<T>(declared: Declared<'a, T>) -> Self {
        Self {
            package: declared.package,
            file: declared.file,
            arguments: Rc::default(),
        }
    }

    pub fn has_type_arguments(&self) -> bool {
        !self.arguments.is_empty()
    }

    pub fn with(&self, expression: &'a TypeExpression) -> TypeUse<'a> {
        TypeUse {
            expression,
            scope: self.clone(),
        }
    }

    /// Finds the package that a qualifier such as `metav1` names in this file.
    pub fn home_of(&self, qualifier: &str, packages: &'a dyn Packages) -> Home<'a> {
        let Some(import) = self.import_named(qualifier, packages) else {
            return Home::Unknown;
        };
        match packages.import(&import.path) {
            Some(package) => Home::Package(package),
            None => Home::External {
                import_path: &import.path,
            },
        }
    }

    fn import_named(&self, qualifier: &str, packages: &'a dyn Packages) -> Option<&'a Import> {
        let imports = self.file.imports.iter();
        let by_alias = imports
            .clone()
            .find(|import| import.alias.as_deref() == Some(qualifier));

        let mut plain = imports.filter(|import| import.alias.is_none());
        let by_folder = plain
            .clone()
            .find(|import| import.path.rsplit('/').next() == Some(qualifier));
        // A module's major version, such as `/v2`, follows the name of its folder.
        let by_folder_above = plain
            .clone()
            .find(|import| import.path.rsplit('/').nth(1) == Some(qualifier));

        // Only reading a package tells if it has another name, so that comes last.
        by_alias.or(by_folder).or(by_folder_above).or_else(|| {
            plain.find(|import| {
                let package = packages.import(&import.path);
                package.is_some_and(|package| package.name == qualifier)
            })
        })
    }

    fn argument_for(&self, name: &Name) -> Option<&TypeUse<'a>> {
        let (_, argument) = self
            .arguments
            .iter()
            .find(|(parameter, _)| name.qualifier.is_none() && *parameter == name.name)?;
        Some(argument)
    }

    fn meaning_of(&self, name: &'a Name, packages: &'a dyn Packages) -> Meaning<'a> {
        let Name { qualifier, name } = name;
        let Some(qualifier) = qualifier else {
            return self.meaning_of_unqualified(name, packages);
        };

        match self.home_of(qualifier, packages) {
            Home::Package(package) => Meaning::of(package.type_named(name)),
            Home::External { import_path } => Meaning::Undeclared(Shape::External {
                package: import_path,
                name,
            }),
            Home::Unknown => Meaning::Undeclared(Shape::Unknown),
        }
    }

    fn meaning_of_unqualified(&self, name: &'a str, packages: &'a dyn Packages) -> Meaning<'a> {
        if let Some(declared) = self.package.type_named(name) {
            return Meaning::Declared(declared);
        }
        if let Some(json_type) = json_type_of(name) {
            return Meaning::Undeclared(Shape::Scalar { name, json_type });
        }

        let mut dot_imports = self
            .file
            .imports
            .iter()
            .filter(|import| import.alias.as_deref() == Some("."));
        Meaning::of(dot_imports.find_map(|import| packages.import(&import.path)?.type_named(name)))
    }
}

impl<'a> Meaning<'a> {
    fn of(found: Option<Declared<'a, TypeDeclaration>>) -> Self {
        found.map_or(Self::Undeclared(Shape::Unknown), Self::Declared)
    }
}

impl<'a> TypeUse<'a> {
    pub fn resolve(&self, packages: &'a dyn Packages) -> Resolved<'a> {
        let mut declarations = Vec::new();
        let shape = self.follow(packages, &mut declarations);
        Resolved {
            declarations,
            shape,
        }
    }

    fn follow(
        &self,
        packages: &'a dyn Packages,
        passed: &mut Vec<Declared<'a, TypeDeclaration>>,
    ) -> Shape<'a> {
        let scope = &self.scope;
        let (name, arguments) = match self.expression {
            TypeExpression::Named { name, arguments } => (name, arguments),
            TypeExpression::Bytes => {
                return Shape::Scalar {
                    name: "[]byte",
                    json_type: Type::String,
                };
            }
            TypeExpression::List(item) => return Shape::List(scope.with(item)),
            TypeExpression::Map(value) => return Shape::Map(scope.with(value)),
            TypeExpression::Struct(fields) => {
                return Shape::Struct {
                    fields,
                    scope: scope.clone(),
                };
            }
            TypeExpression::Other => return Shape::Unknown,
        };

        if let Some(argument) = scope.argument_for(name) {
            return argument.follow(packages, passed);
        }
        let declared = match scope.meaning_of(name, packages) {
            Meaning::Declared(_) if passed.len() == MOST_NAMES_IN_A_ROW => return Shape::Unknown,
            Meaning::Declared(declared) => declared,
            Meaning::Undeclared(shape) => return shape,
        };
        passed.push(declared);

        let parameters = declared.declaration.parameters.iter().map(String::as_str);
        let arguments = parameters
            .zip(arguments.iter().map(|argument| scope.with(argument)))
            .collect();
        let inner_scope = NameScope {
            arguments,
            ..NameScope::of(declared)
        };
        inner_scope
            .with(&declared.declaration.definition)
            .follow(packages, passed)
    }
}

impl<'a> Resolved<'a> {
    pub fn of(declared: Declared<'a, TypeDeclaration>, packages: &'a dyn Packages) -> Self {
        let mut resolved = NameScope::of(declared)
            .with(&declared.declaration.definition)
            .resolve(packages);
        resolved.declarations.insert(0, declared);
        resolved
    }

    /// Names the type. An alias is only another name, so it counts only for want of a real one.
    pub fn named_type(&self) -> Option<NamedType> {
        let defined = self
            .declarations
            .iter()
            .find(|declared| !declared.declaration.is_alias);
        if let (None, Shape::External { package, name }) = (defined, &self.shape) {
            return Some(NamedType {
                name: (*name).to_owned(),
                package: (*package).to_owned(),
                group: None,
                version: None,
                comment: self.comment(),
                is_external: true,
                declared_in: DeclaredIn::Go,
            });
        }

        let declared = defined.or(self.declarations.last())?;
        Some(NamedType {
            name: declared.declaration.name.clone(),
            package: declared.package.import_path.clone(),
            group: declared.package.group.clone(),
            version: declared.package.version.clone(),
            comment: self.comment(),
            is_external: declared.package.is_vendored,
            declared_in: DeclaredIn::Go,
        })
    }

    /// Whether it is the `TypeMeta` that gives an object its `apiVersion` and `kind`.
    pub fn is_type_meta(&self) -> bool {
        matches!(
            self.shape,
            Shape::External {
                name: "TypeMeta",
                ..
            }
        )
    }

    /// Returns the first comment on the way. That of an alias comes last.
    fn comment(&self) -> String {
        let all = self
            .declarations
            .iter()
            .map(|declared| declared.declaration);
        let mut commented = all.filter(|declaration| !declaration.comment.text.is_empty());
        let defined = commented.clone().find(|declaration| !declaration.is_alias);
        let best = defined.or(commented.next());
        best.map(|declaration| declaration.comment.text.clone())
            .unwrap_or_default()
    }
}

fn json_type_of(go_name: &str) -> Option<Type> {
    match go_name {
        "string" => Some(Type::String),
        "bool" => Some(Type::Boolean),
        "float32" | "float64" => Some(Type::Number),
        "int" | "int8" | "int16" | "int32" | "int64" | "rune" => Some(Type::Integer),
        "uint" | "uint8" | "uint16" | "uint32" | "uint64" | "byte" => Some(Type::Integer),
        _ => None,
    }
}
