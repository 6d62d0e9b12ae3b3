//! Walks a Go type beside a schema, and adds the names, comments and order of the one to the other.

use std::cell::RefCell;
use std::ptr;
use std::sync::Arc;

use crdbook_core::model::{
    EmbeddedType, GoDeclaration, GoFacts, KnownValue, Schema, Shared, Type, Version,
};
use crdbook_core::util::fingerprint::Fingerprint;
use foldhash::HashMap;

use super::conditions::{self, ConditionField, Owner};
use super::constants;
use super::members::{JsonField, Member, Members};
use super::package::{Declared, Packages};
use super::resolve::{Resolved, Shape};
use super::syntax::TypeDeclaration;
use crate::shortfall;

pub struct Annotator<'a> {
    pub packages: &'a dyn Packages,
    /// Whether the fields are to be shown in the order of their declarations.
    pub keeps_order: bool,
    /// Whether to note each declaration's file and line. Without them, more schemas are equal.
    pub keeps_positions: bool,
    /// A struct such as a TLS config stands in many places, and is walked only once.
    pub annotated_fields: RefCell<HashMap<Fingerprint, Shared>>,
}

impl<'a> Annotator<'a> {
    /// Returns the schema of a version, with what the struct of its kind says.
    pub fn annotate(&self, version: &Version, root: Declared<'a, TypeDeclaration>) -> Shared {
        let annotated = self.annotate_type(&version.schema, root);

        // Every object has the same header, so Go has nothing to add to it.
        let mut schema = Schema::clone(&annotated);
        for (name, field) in &mut schema.properties {
            if version.header.contains(&name.as_str())
                && let Some(original) = version.schema.property(name)
            {
                *field = original.clone();
            }
        }
        schema.share()
    }

    pub fn annotate_type(&self, schema: &Shared, root: Declared<'a, TypeDeclaration>) -> Shared {
        let declaration = self.keeps_positions.then(|| GoDeclaration {
            name: root.declaration.name.clone(),
            file: Arc::clone(&root.file.name),
            position: root.declaration.position,
        });
        let facts = GoFacts {
            declaration,
            ..GoFacts::default()
        };
        let resolved = Resolved::of(root, self.packages);
        self.value(schema, &resolved, &[], facts, owner_at(root))
    }

    /// Does the same for the type of some field below `root`.
    pub(super) fn annotate_part(
        &self,
        schema: &Shared,
        resolved: &Resolved<'a>,
        root: Declared<'a, TypeDeclaration>,
    ) -> Shared {
        self.value(schema, resolved, &[], GoFacts::default(), owner_at(root))
    }

    /// `field_names` and `facts` are what is known already, from the field that has this value.
    fn value(
        &self,
        schema: &Shared,
        resolved: &Resolved<'a>,
        field_names: &[&str],
        mut facts: GoFacts,
        owner: Owner<'a>,
    ) -> Shared {
        let mut annotated = Schema {
            named_type: None,
            ..Schema::clone(schema)
        };
        let members = Members::of(&resolved.shape, self.packages);

        if fits(schema, &resolved.shape, &members) {
            annotated.named_type = resolved.named_type().map(Arc::new);
            facts.values = constants::of_type(resolved, self.packages);
            facts.values.retain(|known| is_of_type(known, schema));

            match &resolved.shape {
                Shape::List(inner) | Shape::Map(inner) => {
                    if let Some(element) = annotated.element_mut() {
                        *element = self.value(
                            element,
                            &inner.resolve(self.packages),
                            &[],
                            GoFacts::default(),
                            owner,
                        );
                    }
                }
                Shape::Struct { .. } => self.add_members(
                    &mut annotated,
                    &members,
                    &mut facts,
                    owner_inside(resolved, owner),
                ),
                Shape::External { package, name } if is_projects_own(&annotated) => {
                    let package = self.packages.vendored(package);
                    if let Some(declared) = package.type_named(name) {
                        self.add_vendored_members(&mut annotated, declared, &mut facts, owner);
                    }
                }
                _ => {}
            }
            if annotated
                .named_type()
                .is_some_and(|named_type| named_type.name.ends_with("Condition"))
            {
                self.add_condition_values(&mut annotated, owner);
            }
        }

        let has_learnt = annotated.named_type.is_some() || facts != GoFacts::default();
        annotated.go = has_learnt.then(|| Arc::new(facts));

        let shortfall = shortfall::of(&annotated, field_names);
        if let Some(facts) = &mut annotated.go {
            Arc::make_mut(facts).shortfall = shortfall;
        }
        annotated.share()
    }

    /// With `type Webhook other.Config`, the project makes another module's fields its own.
    fn add_vendored_members(
        &self,
        object: &mut Schema,
        declared: Declared<'a, TypeDeclaration>,
        facts: &mut GoFacts,
        owner: Owner<'a>,
    ) {
        let resolved = Resolved::of(declared, self.packages);
        let members = Members::of(&resolved.shape, self.packages);
        if !object.properties.is_empty() && fits(object, &resolved.shape, &members) {
            self.add_members(object, &members, facts, owner);
        }
    }

    fn add_members(
        &self,
        object: &mut Schema,
        members: &Members<'a>,
        facts: &mut GoFacts,
        owner: Owner<'a>,
    ) {
        let fields = members.fields_by_name();
        for (name, schema) in &mut object.properties {
            if let Some(field) = fields.get(name.as_str()) {
                *schema = self.field(schema, field, owner);
                facts.has_own_fields |= !field.field_type.scope.package.is_vendored;
            }
        }

        let inlined = members.inlined().filter(|inlined| !inlined.is_type_meta());
        facts.embedded = inlined
            .filter_map(|inlined| self.embedded(inlined))
            .collect();

        if self.keeps_order {
            let undeclared = object
                .properties
                .iter()
                .map(|(name, _)| name)
                .filter(|name| !fields.contains_key(name.as_str()));
            object.order = declared_order(members, undeclared.cloned().collect()).into();
        }
    }

    fn embedded(&self, inlined: &Resolved<'a>) -> Option<EmbeddedType> {
        let members = Members::of(&inlined.shape, self.packages);
        Some(EmbeddedType {
            named_type: inlined.named_type()?,
            fields: declared_order(&members, Vec::new()),
        })
    }

    fn field(&self, schema: &Shared, field: &JsonField<'a>, owner: Owner<'a>) -> Shared {
        // In a generic struct, one field has another type at each use.
        if field.field_type.scope.has_type_arguments() {
            return self.new_field(schema, field, owner);
        }

        let which_field = (ptr::from_ref(field.written), field.go_name, field.name);
        let which_owner = (ptr::from_ref(owner.package), owner.holder, owner.kind);
        let key = Fingerprint::of(&(schema, which_field, which_owner));
        if let Some(known) = self.annotated_fields.borrow().get(&key) {
            return known.clone();
        }

        let annotated = self.new_field(schema, field, owner);
        self.annotated_fields
            .borrow_mut()
            .insert(key, annotated.clone());
        annotated
    }

    fn new_field(&self, schema: &Shared, field: &JsonField<'a>, owner: Owner<'a>) -> Shared {
        let declaration = self.keeps_positions.then(|| GoDeclaration {
            name: field.go_name.to_owned(),
            file: Arc::clone(&field.field_type.scope.file.name),
            position: field.written.position,
        });
        let facts = GoFacts {
            field_comment: field.written.comment.text.clone(),
            declaration,
            ..GoFacts::default()
        };
        self.value(
            schema,
            &field.field_type.resolve(self.packages),
            &[field.name, field.go_name],
            facts,
            owner,
        )
    }

    /// Gives a condition's `type` and `reason` their known values, unless their own types have any.
    fn add_condition_values(&self, condition: &mut Schema, owner: Owner<'a>) {
        for (name, schema) in &mut condition.properties {
            let field = match name.as_str() {
                "type" => ConditionField::Type,
                "reason" => ConditionField::Reason,
                _ => continue,
            };

            let mut facts = schema.go.as_deref().cloned().unwrap_or_default();
            if facts.values.is_empty() {
                facts.values = conditions::values(field, owner, self.packages);
            }
            if !facts.values.is_empty() {
                *schema = Schema {
                    go: Some(Arc::new(facts)),
                    ..Schema::clone(schema)
                }
                .share();
            }
        }
    }
}

/// Whether the type can be the one that the schema was written for.
///
/// A CRD that is written by hand drifts from its structs, so half of the fields are enough.
pub fn fits(schema: &Schema, shape: &Shape<'_>, members: &Members<'_>) -> bool {
    let json_type = schema.effective_type();
    match shape {
        Shape::Struct { .. } => {
            matches!(json_type, None | Some(Type::Object))
                && schema.element().is_none()
                && shares_most_fields(schema, members)
        }
        Shape::List(_) => json_type == Some(Type::Array),
        Shape::Map(_) => json_type == Some(Type::Object) && schema.properties.is_empty(),
        Shape::Scalar { .. } => !matches!(json_type, Some(Type::Object | Type::Array)),
        Shape::External { .. } | Shape::Unknown => true,
    }
}

fn is_projects_own(schema: &Schema) -> bool {
    let named_type = schema.named_type();
    named_type.is_some_and(|named_type| !named_type.is_external)
}

fn shares_most_fields(schema: &Schema, members: &Members<'_>) -> bool {
    let fields = members.fields_by_name();
    if fields.is_empty() {
        return schema.properties.is_empty() || members.all().iter().any(Member::hides_fields);
    }

    let shared = fields
        .keys()
        .filter(|name| schema.property(name).is_some())
        .count();
    2 * shared >= fields.len().min(schema.properties.len())
}

/// A constant of `type Level int` says nothing about a field that JSON holds as a string.
fn is_of_type(known: &KnownValue, schema: &Schema) -> bool {
    match schema.effective_type() {
        Some(Type::String) => known.value.is_string(),
        Some(Type::Integer | Type::Number) => known.value.is_number(),
        Some(_) => false,
        None => true,
    }
}

fn owner_at(root: Declared<'_, TypeDeclaration>) -> Owner<'_> {
    Owner {
        holder: &root.declaration.name,
        kind: &root.declaration.name,
        package: root.package,
    }
}

/// Makes the struct the holder of any conditions among its fields.
fn owner_inside<'a>(resolved: &Resolved<'a>, outer: Owner<'a>) -> Owner<'a> {
    match resolved.declarations.last() {
        Some(declared) => Owner {
            holder: &declared.declaration.name,
            package: declared.package,
            kind: outer.kind,
        },
        None => outer,
    }
}

/// The fields that Go does not declare stand where a type from outside was taken in, or else last.
fn declared_order(members: &Members<'_>, mut undeclared: Vec<String>) -> Vec<String> {
    let mut order = Vec::new();
    for member in members.all() {
        if let Member::Field(field) = member {
            order.push(field.name.to_owned());
        } else if member.hides_fields() {
            order.append(&mut undeclared);
        }
    }
    order
}
