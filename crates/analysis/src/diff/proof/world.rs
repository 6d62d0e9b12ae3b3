//! The places that one proof speaks of.

use cel::common::ast::operators::INDEX;
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::validate::Budget;
use crdbook_core::validate::cel::{Access, Expr, Value};
use foldhash::{HashMap, HashSet};

use super::place::Place;

pub struct World<'a> {
    pub budget: &'a Budget,
    /// The variables in scope, the innermost last.
    variables: Vec<(String, Place)>,
    met: Vec<Place>,
    ids_met: HashSet<Fingerprint>,
    /// The names of the fields that have come up, by the id of their object.
    fields_met: HashMap<Fingerprint, Vec<String>>,
    /// Each member that was supposed to exist, after the id of its list or map.
    members: Vec<(Fingerprint, Place)>,
}

impl<'a> World<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            budget,
            variables: Vec::new(),
            met: Vec::new(),
            ids_met: HashSet::default(),
            fields_met: HashMap::default(),
            members: Vec::new(),
        }
    }

    pub fn bind(&mut self, name: &str, place: Place) {
        self.meet(&place);
        self.variables.push((name.to_owned(), place));
    }

    pub fn unbind(&mut self) {
        self.variables.pop();
    }

    pub fn variable(&self, wanted: &str) -> Option<&Place> {
        let (_, place) = self.variables.iter().rfind(|(name, _)| name == wanted)?;
        Some(place)
    }

    /// Returns the place for which an expression such as `self.a[0].b` stands.
    pub fn place_of(&mut self, expression: &Expr) -> Option<Place> {
        match expression {
            Expr::Variable(name) => self.variable(name).cloned(),
            Expr::Field(field) if field.access == Access::Plain => {
                let object = self.place_of(&field.object)?;
                Some(self.field(&object, &field.name))
            }
            Expr::Call(call) if call.name == INDEX => match &call.arguments[..] {
                [list, Expr::Literal(Value::Int(index @ 0..))] => {
                    Some(self.place_of(list).filter(Place::is_list)?.item(*index))
                }
                _ => None,
            },
            _ => None,
        }
    }

    pub fn field(&mut self, object: &Place, name: &str) -> Place {
        let field = object.field(name);
        if !self.ids_met.contains(&field.id) {
            let names = self.fields_met.entry(object.id).or_default();
            names.push(name.to_owned());
        }
        self.meet(&field);
        field
    }

    pub fn fields_met_in(&self, object: &Place) -> &[String] {
        self.fields_met.get(&object.id).map_or(&[], Vec::as_slice)
    }

    /// Supposes one more member of a list or map. It may be the same as an earlier one.
    pub fn some_member(&mut self, container: &Place) -> Place {
        let member = container.member(self.members.len());
        self.members.push((container.id, member.clone()));
        member
    }

    pub fn members_of(&self, container: &Place) -> Vec<Place> {
        self.budget.spend(self.members.len());
        let own = self.members.iter().filter(|(id, _)| *id == container.id);
        own.map(|(_, member)| member.clone()).collect()
    }

    pub fn meet(&mut self, place: &Place) {
        self.budget.spend(1);
        if self.ids_met.insert(place.id) {
            self.met.push(place.clone());
        }
    }

    pub fn places_met(&self) -> Vec<Place> {
        self.met.clone()
    }
}
