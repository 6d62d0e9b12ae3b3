//! Finds the fields that a CRD leaves open although their Go type is known, and adds what it has.

use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{BeyondCrd, Expectation, NamedType, Schema, Shared};

use super::Annotator;
use super::generate;
use super::members::Members;
use super::package::Declared;
use super::resolve::{Resolved, Shape};
use super::syntax::TypeDeclaration;

struct Walk<'w, 'a> {
    annotator: &'w Annotator<'a>,
    root: Declared<'a, TypeDeclaration>,
    /// The type of each object that the current field stands in, the outermost first.
    enclosing: Vec<Option<Arc<NamedType>>>,
}

/// `root` is the struct of the kind that has this schema.
pub fn with_open_fields<'a>(
    schema: &Shared,
    root: Declared<'a, TypeDeclaration>,
    annotator: &Annotator<'a>,
) -> Result<Shared, Diagnostic> {
    let resolved = Resolved::of(root, annotator.packages);
    let mut walk = Walk {
        annotator,
        root,
        enclosing: Vec::new(),
    };
    walk.inside(schema, &resolved)
}

impl<'a> Walk<'_, 'a> {
    fn inside(&mut self, schema: &Shared, resolved: &Resolved<'a>) -> Result<Shared, Diagnostic> {
        let packages = self.annotator.packages;
        let mut filled = Schema::clone(schema);

        if let (Shape::List(inner) | Shape::Map(inner), Some(element)) =
            (&resolved.shape, filled.element_mut())
        {
            *element = self.value(element, &inner.resolve(packages))?;
        }

        let members = Members::of(&resolved.shape, packages);
        let fields = members.fields_by_name();
        self.enclosing.push(schema.named_type.clone());
        for (name, field) in &mut filled.properties {
            if let Some(declared) = fields.get(name.as_str()).filter(|_| has_open_part(field)) {
                *field = self.value(field, &declared.field_type.resolve(packages))?;
            }
        }
        self.enclosing.pop();
        Ok(filled.share())
    }

    fn value(&mut self, schema: &Shared, resolved: &Resolved<'a>) -> Result<Shared, Diagnostic> {
        if !is_open(schema) {
            return self.inside(schema, resolved);
        }

        // A CRD cannot say that a type contains itself, so such a field has to be open.
        let mut upwards = self.enclosing.iter().rev();
        if let Some(above) = upwards.position(|own| own.is_some() && *own == schema.named_type) {
            let repeat = BeyondCrd::Repeat {
                fields_up: above + 1,
            };
            return Ok(Schema::clone(schema).being(repeat).share());
        }

        let content = generate::content_of_open_field(resolved, self.annotator.packages)?;
        if content.field_count() == 0 {
            return Ok(schema.clone());
        }
        let content = self.annotator.annotate_part(&content, resolved, self.root);
        let open = BeyondCrd::Open(Expectation::Always(content));
        Ok(Schema::clone(schema).being(open).share())
    }
}

fn is_open(schema: &Schema) -> bool {
    schema.takes_any_key() && schema.properties.is_empty() && schema.element().is_none()
}

fn has_open_part(schema: &Shared) -> bool {
    let mut fields = schema.fields().iter();
    is_open(schema.holder()) || fields.any(|(_, field)| has_open_part(field))
}
