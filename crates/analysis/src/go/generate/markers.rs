//! Applies the markers of a field or a type to its schema.

use crdbook_core::model::{Keyword, Schema, Shared, Type};
use serde_json::{Map, Value};

use super::bad_markers::{BadMarkers, MarkerFault};
use super::vocabulary::{self, Instruction, Meaning};
use super::{arguments, keywords, rules};
use crate::go::comment::Comment;
use crate::go::constants;
use crate::go::package::Packages;
use crate::go::resolve::{Home, NameScope};

/// The markers of one declaration.
pub struct Markers<'a> {
    pub comment: &'a Comment,
    pub scope: NameScope<'a>,
    pub packages: &'a dyn Packages,
}

impl Markers<'_> {
    pub fn apply_to(&self, schema: &mut Schema, bad_markers: &mut BadMarkers) {
        let markers = self.comment.markers.iter();
        let mut all =
            Vec::from_iter(markers.map(|marker| (marker, vocabulary::read(&marker.text))));
        all.sort_by_key(|(_, instruction)| turn_of(instruction));

        for (marker, instruction) in all {
            bad_markers.note(marker, self.scope.file, self.follow(instruction, schema));
        }
    }

    fn follow(&self, instruction: Instruction<'_>, schema: &mut Schema) -> Result<(), MarkerFault> {
        let Instruction { meaning, argument } = instruction;
        match meaning {
            Meaning::Keyword(keyword) => keywords::set(keyword, argument, schema)?,
            Meaning::KubernetesDefault => self.set_kubernetes_default(argument, schema)?,
            Meaning::Type => set_type(type_named(argument)?, schema),
            Meaning::IntOrString => {
                if arguments::flag(argument)? {
                    set_type(None, schema);
                    schema.set(Keyword::IntOrString, true.into());
                }
            }
            Meaning::ListMapKey => add_list_map_key(argument, schema)?,
            Meaning::ExternalDocs => schema.set(Keyword::ExternalDocs, external_docs(argument)?),
            Meaning::Rule => schema.rules.push(rules::written(argument)?),
            Meaning::Immutable => schema.rules.push(rules::immutable()),
            Meaning::ExactlyOneOf => schema.all_of.push(rules::exactly_one_of(argument)?),
            Meaning::AtLeastOneOf => schema.all_of.push(rules::at_least_one_of(argument)?),
            Meaning::AtMostOneOf => schema.all_of.push(rules::at_most_one_of(argument)?),
            Meaning::Items => {
                let items = schema
                    .items
                    .as_mut()
                    .ok_or(MarkerFault::OnlyFor("a list"))?;
                self.follow_inside(vocabulary::read_validation(argument), items)?;
            }
            Meaning::EachValue => {
                let element = schema.element_mut();
                let element = element.ok_or(MarkerFault::OnlyFor("a list or a map"))?;
                self.follow_inside(vocabulary::read(argument.trim_start_matches('+')), element)?;
            }
            Meaning::Nothing => {}
            Meaning::Unknown => return Err(MarkerFault::Unknown),
        }
        Ok(())
    }

    fn follow_inside(
        &self,
        instruction: Instruction<'_>,
        inner: &mut Shared,
    ) -> Result<(), MarkerFault> {
        let mut changed = Schema::clone(inner);
        self.follow(instruction, &mut changed)?;
        *inner = changed.share();
        Ok(())
    }

    fn set_kubernetes_default(
        &self,
        argument: &str,
        schema: &mut Schema,
    ) -> Result<(), MarkerFault> {
        if self.comment.marker("kubebuilder:default").is_some() {
            return Ok(());
        }
        let Some(reference) = argument.trim().strip_prefix("ref(") else {
            return keywords::set(Keyword::Default, argument, schema);
        };

        let value = reference
            .strip_suffix(')')
            .and_then(|name| self.constant(name));
        schema.set(
            Keyword::Default,
            value.ok_or(MarkerFault::UnreadableDefault)?,
        );
        Ok(())
    }

    /// `name` is `Usual`, `shared.Usual` or `example.com/api/shared.Usual`.
    fn constant(&self, name: &str) -> Option<Value> {
        let (package, name) = match name.rsplit_once('.') {
            None => (self.scope.package, name),
            Some((path, name)) => match self.scope.home_of(path, self.packages) {
                Home::Package(package) => (package, name),
                _ => (self.packages.import(path)?, name),
            },
        };
        constants::value_of(package.constant_named(name)?, self.packages)
    }
}

/// The order in which markers are written means nothing. What others build on comes first.
fn turn_of(instruction: &Instruction<'_>) -> usize {
    match instruction.meaning {
        Meaning::Type | Meaning::IntOrString | Meaning::Keyword(Keyword::ListType) => 0,
        Meaning::Items if instruction.argument.starts_with("Type") => 1,
        _ => 2,
    }
}

fn type_named(argument: &str) -> Result<Option<Type>, MarkerFault> {
    let name = arguments::string(argument)?;
    match Type::named(&name) {
        None if !name.is_empty() => Err(MarkerFault::MustBe(
            "object, array, string, integer, number or boolean",
        )),
        known => Ok(known),
    }
}

/// A type that writes its own JSON, such as a struct that becomes a string, says so with a marker.
fn set_type(declared_type: Option<Type>, schema: &mut Schema) {
    if declared_type != schema.declared_type {
        *schema = Schema {
            declared_type,
            description: std::mem::take(&mut schema.description),
            keywords: std::mem::take(&mut schema.keywords),
            rules: std::mem::take(&mut schema.rules),
            ..Schema::default()
        };
    }
}

/// Kubernetes' own types name each key twice, with one marker of each family.
fn add_list_map_key(argument: &str, schema: &mut Schema) -> Result<(), MarkerFault> {
    if schema.text(&Keyword::ListType) != Some("map") {
        return Err(MarkerFault::OnlyFor("a list with `+listType=map`"));
    }

    let key = arguments::string(argument)?.into();
    let mut keys = schema.list(&Keyword::ListMapKeys).to_vec();
    if !keys.contains(&key) {
        keys.push(key);
    }
    schema.set(Keyword::ListMapKeys, keys.into());
    Ok(())
}

fn external_docs(argument: &str) -> Result<Value, MarkerFault> {
    let mut docs = Map::new();
    for (name, text) in arguments::named(argument)? {
        if !matches!(name, "url" | "description") {
            return Err(MarkerFault::UnknownOption);
        }
        docs.insert(name.to_owned(), arguments::string(text)?.into());
    }

    if !docs.contains_key("url") {
        return Err(MarkerFault::MissingOption("url"));
    }
    Ok(docs.into())
}
