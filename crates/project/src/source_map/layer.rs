//! A piece of YAML that has a say in what is rendered: an object, a patch, or a chart's values.

use std::path::Path;
use std::sync::Arc;

use crdbook_core::model::{Outline, Step};
use crdbook_core::yaml::Node;
use serde_json::Value;

use super::Location;
use crate::samples::outline_of;
use crate::source::{folder, real_path};

pub struct Layer {
    file: Arc<str>,
    pub value: Value,
    outline: Outline,
}

/// What a layer says about one value of a rendered object.
pub struct Say {
    pub location: Location,
    /// Whether it has the very value that was rendered.
    pub is_exact: bool,
}

impl Layer {
    pub fn of(node: &Node<'_>, file: &Path) -> Self {
        Self {
            file: folder::display(&real_path::from_current_folder(file)).into(),
            value: node.to_json(),
            outline: outline_of(node, node.position, &Some),
        }
    }

    /// Puts it below some keys, which all stand where it does.
    pub fn below(mut self, keys: &[String]) -> Self {
        for key in keys.iter().rev() {
            self.value = Value::from_iter([(key.clone(), self.value)]);
            self.outline = Outline {
                position: self.outline.position,
                parts: [(Step::Key(key.clone()), self.outline)].into(),
            };
        }
        self
    }

    /// Returns its part under some keys.
    pub fn part_at(&self, keys: &[&str]) -> Option<Self> {
        let mut value = &self.value;
        let mut outline = &self.outline;
        for key in keys {
            value = value.get(key)?;
            outline = outline.parts.get(&Step::Key((*key).to_owned()))?;
        }
        Some(Self {
            file: Arc::clone(&self.file),
            value: value.clone(),
            outline: outline.clone(),
        })
    }

    /// Returns where it has a null at `steps`, if it has one.
    pub fn null_at(&self, steps: &[Step]) -> Option<Location> {
        let mut value = &self.value;
        let mut own_steps = Vec::new();
        for step in steps {
            let own_step = match step {
                Step::Index(index) if value.is_object() => Step::Key(index.to_string()),
                _ => step.clone(),
            };
            value = own_step.of(value)?;
            own_steps.push(own_step);
        }
        value.is_null().then(|| Location {
            file: Arc::clone(&self.file),
            position: self.outline.locate(&own_steps),
        })
    }

    /// Finds its own counterpart of the value at `steps` in `rendered`.
    pub fn say_on(&self, rendered: &Value, steps: &[Step]) -> Option<Say> {
        let mut own = &self.value;
        let mut rendered = rendered;
        let mut outline = &self.outline;
        for step in steps {
            rendered = step.of(rendered)?;
            let own_step = counterpart(step, rendered, own)?;
            own = own_step.of(own)?;
            outline = outline.parts.get(&own_step)?;
        }

        let file = Arc::clone(&self.file);
        Some(Say {
            location: Location {
                file,
                position: outline.position,
            },
            is_exact: own == rendered,
        })
    }
}

/// Returns the step into `holder` that leads to what became `rendered`. Patches move a list's items.
fn counterpart(step: &Step, rendered: &Value, holder: &Value) -> Option<Step> {
    let Step::Index(index) = step else {
        return Some(step.clone());
    };
    let Value::Array(items) = holder else {
        // A JSON patch names an item by its number, and the end of the list by a dash.
        let is_appended = holder.get("-") == Some(rendered);
        return Some(Step::Key(if is_appended {
            "-".to_owned()
        } else {
            index.to_string()
        }));
    };

    if items.get(*index) == Some(rendered) {
        return Some(step.clone());
    }
    let equal = items.iter().position(|item| item == rendered);
    let found = match rendered.get("name") {
        Some(name) => {
            equal.or_else(|| items.iter().position(|item| item.get("name") == Some(name)))
        }
        None => equal.or(Some(*index)),
    };
    found.map(Step::Index)
}
