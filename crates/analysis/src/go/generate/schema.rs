//! Makes the schema of a Go type, as controller-gen would.

use std::collections::BTreeMap;
use std::ptr;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::limits;
use crdbook_core::model::{Keyword, Schema, Shared, Type};
use foldhash::HashSet;
use serde_json::Value;

use super::bad_markers::BadMarkers;
use super::markers::Markers;
use super::{enums, external, rules};
use crate::go::comment::Comment;
use crate::go::members::{JsonField, Members};
use crate::go::package::Packages;
use crate::go::resolve::{NameScope, Resolved, Shape, TypeUse};
use crate::go::syntax::TypeDeclaration;

/// A CRD takes two levels of YAML for each level of fields, and this keeps within the same limit.
const DEEPEST: usize = limits::NESTING / 2;

/// `Box[Box[int]]` is no circle, so a generic type may stand in itself this many times.
const GENERIC_REPEATS: usize = 2;

struct Generator<'a, 'b> {
    packages: &'a dyn Packages,
    /// The declarations of the types that the current one stands in.
    enclosing: Vec<&'a TypeDeclaration>,
    /// The types that were found to hold themselves, directly or through others.
    recursive: HashSet<*const TypeDeclaration>,
    depth: usize,
    fields_so_far: usize,
    purpose: TypePurpose,
    is_listed: IsListed<'a>,
    bad_markers: &'b mut BadMarkers,
}

/// Tells whether a struct is shown on its own, so that a type that holds it need only name it.
pub type IsListed<'a> = &'a dyn Fn(&TypeDeclaration) -> bool;

/// What the type is for, which decides whether a field without a marker is required.
#[derive(Clone, Copy, PartialEq)]
pub enum TypePurpose {
    Api,
    /// A program that reads a config file has a default for whatever the file leaves out.
    ConfigFile,
    /// The server keeps any value there. It demands no field, and fills in no default.
    OpenField,
}

pub fn of_root<'a>(
    root: &Resolved<'a>,
    purpose: TypePurpose,
    is_listed: IsListed<'a>,
    packages: &'a dyn Packages,
    bad_markers: &mut BadMarkers,
) -> Result<Shared, Diagnostic> {
    let mut generator = Generator {
        packages,
        enclosing: Vec::new(),
        recursive: HashSet::default(),
        depth: 0,
        fields_so_far: 0,
        purpose,
        is_listed,
        bad_markers,
    };
    let mut schema = generator.schema_of(root)?;

    // As in a CRD, the fields of `metadata` go without saying.
    for (name, field) in &mut schema.properties {
        if name == "metadata" && field.properties.is_empty() && purpose != TypePurpose::OpenField {
            *field = Schema::of_type(Type::Object).share();
        }
    }
    Ok(schema.share())
}

impl<'a> Generator<'a, '_> {
    fn schema_of(&mut self, resolved: &Resolved<'a>) -> Result<Schema, Diagnostic> {
        let mut schema = self.schema_without_markers(resolved)?;
        for declared in resolved.declarations.iter().rev() {
            let comment = &declared.declaration.comment;
            self.apply_markers(comment, NameScope::of(*declared), &mut schema);
            if let Some(marker) = enums::marker_in(comment) {
                let outcome = enums::allow_only_constants(resolved, self.packages, &mut schema);
                self.bad_markers.note(marker, declared.file, outcome);
            }
        }
        schema.description = resolved
            .named_type()
            .map(|named_type| named_type.comment)
            .unwrap_or_default();
        Ok(schema)
    }

    fn schema_without_markers(&mut self, resolved: &Resolved<'a>) -> Result<Schema, Diagnostic> {
        if let Some(schema) = schema_by_method(resolved) {
            return Ok(schema);
        }

        if self.purpose == TypePurpose::OpenField && reads_its_own_json(resolved) {
            return Ok(Schema::any_value());
        }
        if self.depth > 0 && self.is_listed_struct(resolved) {
            return Ok(Schema::of_type(Type::Object));
        }

        // A type that holds itself has no end. Its name still says what goes there.
        let declaration = resolved.declarations.last().map(|last| last.declaration);
        if self.depth >= DEEPEST || declaration.is_some_and(|own| self.would_repeat(own)) {
            return Ok(Schema::any_value());
        }

        let outer = self.enclosing.len();
        self.enclosing.extend(declaration);
        self.depth += 1;
        let schema = self.schema_of_shape(&resolved.shape);
        self.depth -= 1;
        self.enclosing.truncate(outer);
        schema
    }

    fn is_listed_struct(&self, resolved: &Resolved<'a>) -> bool {
        let own = resolved.declarations.first();
        matches!(resolved.shape, Shape::Struct { .. })
            && own.is_some_and(|declared| (self.is_listed)(declared.declaration))
    }

    /// Types that all hold each other are spelt out once, and not in every order.
    fn would_repeat(&mut self, declaration: &TypeDeclaration) -> bool {
        if let Some(start) = self.start_of_circle(declaration) {
            let circle = self.enclosing[start..].iter().copied().map(ptr::from_ref);
            self.recursive.extend(circle);
            return true;
        }
        // What is cut off in an open field would go unchecked.
        self.purpose != TypePurpose::OpenField
            && self.is_recursive(declaration)
            && self.enclosing.iter().any(|outer| self.is_recursive(outer))
    }

    /// Returns the place among the enclosing types at which this one stands already.
    fn start_of_circle(&self, declaration: &TypeDeclaration) -> Option<usize> {
        let mut places = (0..self.enclosing.len())
            .rev()
            .filter(|place| ptr::eq(self.enclosing[*place], declaration));
        if declaration.parameters.is_empty() {
            places.next()
        } else {
            places.nth(GENERIC_REPEATS)
        }
    }

    fn is_recursive(&self, declaration: &TypeDeclaration) -> bool {
        self.recursive.contains(&ptr::from_ref(declaration))
    }

    fn schema_of_shape(&mut self, shape: &Shape<'a>) -> Result<Schema, Diagnostic> {
        Ok(match shape {
            Shape::Struct { .. } => self.object(&Members::of(shape, self.packages))?,
            Shape::List(item) => Schema::list_of(self.element(item)?),
            Shape::Map(value) => Schema::map_of(self.element(value)?),
            Shape::Scalar { name, json_type } => scalar(name, *json_type),
            Shape::External { package, name } => external::schema_of(package, name),
            Shape::Unknown => Schema::any_value(),
        })
    }

    fn element(&mut self, element: &TypeUse<'a>) -> Result<Shared, Diagnostic> {
        Ok(self.schema_of(&element.resolve(self.packages))?.share())
    }

    fn object(&mut self, members: &Members<'a>) -> Result<Schema, Diagnostic> {
        let mut object = Schema::of_type(Type::Object);
        let mut properties = BTreeMap::new();
        for inlined in members.inlined().filter(|inlined| !inlined.is_type_meta()) {
            self.take_in(inlined, &mut object, &mut properties);
        }

        if self.purpose == TypePurpose::OpenField && members.inlined().any(Resolved::is_type_meta) {
            for name in ["apiVersion", "kind"] {
                properties.insert(name.to_owned(), Schema::of_type(Type::String).share());
            }
        }

        let fields: BTreeMap<_, _> = members.fields_by_name().into_iter().collect();
        for (name, field) in fields {
            properties.insert(name.to_owned(), self.field(field)?);
            if is_required(field, self.purpose) {
                object.required.push(name.to_owned());
            } else if field.written.comment.has_marker("k8s:immutable") {
                object.rules.extend(rules::stays_set(name));
            }
        }
        for line in &members.inline_lines {
            self.apply_markers(&line.written.comment, line.scope.clone(), &mut object);
        }

        object.properties = properties.into_iter().collect();
        object.required.sort();
        object.required.dedup();
        if self.purpose == TypePurpose::OpenField {
            drop_defaults(&mut object);
        }
        Ok(object)
    }

    fn field(&mut self, field: &JsonField<'a>) -> Result<Shared, Diagnostic> {
        let comment = &field.written.comment;
        let resolved = field.field_type.resolve(self.packages);
        let is_open = self.purpose == TypePurpose::OpenField;
        let mut schema = if comment.has_marker("kubebuilder:validation:Schemaless") && !is_open {
            Schema::default()
        } else {
            self.schema_of(&resolved)?
        };

        let takes_any_key = schema.takes_any_key();
        self.apply_markers(comment, field.field_type.scope.clone(), &mut schema);
        // The marker that opens a field is for the server, and the operator still reads the struct.
        if is_open && !takes_any_key && schema.element().is_none() {
            schema.remove(&Keyword::PreserveUnknownFields);
        }
        if field.is_quoted {
            put_in_quotes(&mut schema);
        }
        if !comment.text.is_empty() {
            schema.description.clone_from(&comment.text);
        }
        let schema = schema.share();

        self.fields_so_far += 1;
        if self.fields_so_far.max(schema.field_count()) > limits::FIELDS {
            return Err(limits::too_many_fields("this type"));
        }
        Ok(schema)
    }

    /// Adds what an inline type brings beside its own fields, which are among the members already.
    fn take_in(
        &mut self,
        inlined: &Resolved<'a>,
        object: &mut Schema,
        properties: &mut BTreeMap<String, Shared>,
    ) {
        let mut schema = match inlined.shape {
            Shape::Struct { .. } => Schema::of_type(Type::Object),
            Shape::External { package, name } => external::schema_of(package, name),
            _ => Schema::any_value(),
        };
        for declared in inlined.declarations.iter().rev() {
            let comment = &declared.declaration.comment;
            self.apply_markers(comment, NameScope::of(*declared), &mut schema);
        }

        if schema.takes_any_key() {
            object.set(Keyword::PreserveUnknownFields, true.into());
        }
        for keyword in [
            Keyword::MinProperties,
            Keyword::MaxProperties,
            Keyword::MapType,
        ] {
            if let Some(value) = schema.get(&keyword) {
                object.set(keyword, value.clone());
            }
        }
        properties.extend(schema.properties);
        object.required.extend(schema.required);
        object.rules.extend(schema.rules);
        object.all_of.extend(schema.all_of);
    }

    fn apply_markers(&mut self, comment: &'a Comment, scope: NameScope<'a>, schema: &mut Schema) {
        let markers = Markers {
            comment,
            scope,
            packages: self.packages,
        };
        markers.apply_to(schema, self.bad_markers);
    }
}

/// A field that has a default in a CRD is one that a manifest may leave out.
fn drop_defaults(object: &mut Schema) {
    for (name, field) in &mut object.properties {
        if field.has(&Keyword::Default) {
            let mut without = Schema::clone(field);
            without.remove(&Keyword::Default);
            *field = without.share();
            object.required.retain(|required| required != name);
        }
    }
}

fn reads_its_own_json(resolved: &Resolved<'_>) -> bool {
    let mut declarations = resolved.declarations.iter();
    let declared = declarations.find(|declared| !declared.declaration.is_alias);
    declared.is_some_and(|own| {
        own.package
            .has_marshal_method(&own.declaration.name, "UnmarshalJSON")
    })
}

/// With the tag `json:",string"`, JSON holds a number or a flag as a string.
fn put_in_quotes(schema: &mut Schema) {
    if !matches!(
        schema.declared_type,
        Some(Type::Integer | Type::Number | Type::Boolean)
    ) {
        return;
    }

    schema.declared_type = Some(Type::String);
    for (keyword, value) in &mut schema.keywords {
        let values = match (keyword, value) {
            (Keyword::Enum, Value::Array(allowed)) => allowed,
            (Keyword::Default | Keyword::Example, value) => std::slice::from_mut(value),
            _ => continue,
        };
        for value in values {
            *value = value.to_string().into();
        }
    }
}

fn scalar(go_name: &str, json_type: Type) -> Schema {
    let mut schema = Schema::of_type(json_type);
    match go_name {
        "int32" | "uint32" | "rune" => schema.set(Keyword::Format, "int32".into()),
        "int64" | "uint64" => schema.set(Keyword::Format, "int64".into()),
        "[]byte" => schema.set(Keyword::Format, "byte".into()),
        _ => {}
    }
    schema
}

/// The fields of a type that writes its own JSON say nothing about that JSON.
fn schema_by_method(resolved: &Resolved<'_>) -> Option<Schema> {
    // `type A B` takes none of B's methods, so only the first real type counts.
    let mut declarations = resolved.declarations.iter();
    let declared = declarations.find(|declared| !declared.declaration.is_alias)?;
    let TypeDeclaration { name, comment, .. } = declared.declaration;
    let has_method = |method| declared.package.has_marshal_method(name, method);

    if comment.has_marker("kubebuilder:validation:Type") && has_method("MarshalJSON") {
        Some(Schema::default())
    } else {
        has_method("MarshalText").then(|| Schema::of_type(Type::String))
    }
}

/// A marker decides. Without one, a field of an API is required unless its tag lets it be left out.
fn is_required(field: &JsonField<'_>, purpose: TypePurpose) -> bool {
    let comment = &field.written.comment;
    if comment.has_marker("kubebuilder:validation:Optional") {
        false
    } else if comment.has_marker("kubebuilder:validation:Required") {
        true
    } else if comment.has_marker("optional") || comment.has_marker("k8s:optional") {
        false
    } else if comment.has_marker("required") || comment.has_marker("k8s:required") {
        true
    } else {
        let package = field.field_type.scope.package;
        purpose == TypePurpose::Api
            && !field.may_be_omitted
            && !package.has_marker("kubebuilder:validation:Optional")
    }
}
