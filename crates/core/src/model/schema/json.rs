//! Turns a schema back into JSON.

use serde_json::{Value, json};

use super::{Junctor, Schema};

impl Schema {
    /// Returns the schema as it would be written in a CRD.
    pub fn to_json(&self) -> Value {
        let mut json = json!({});
        for (keyword, value) in &self.keywords {
            json[keyword.name()] = value.clone();
        }

        if let Some(declared) = self.declared_type {
            json["type"] = json!(declared.name());
        }
        if !self.description.is_empty() {
            json["description"] = json!(self.description);
        }
        if !self.required.is_empty() {
            json["required"] = json!(self.required);
        }
        if !self.rules.is_empty() {
            json["x-kubernetes-validations"] = json!(self.rules);
        }

        for (name, field) in &self.properties {
            json["properties"][name] = field.to_json();
        }
        if let Some(items) = &self.items {
            json["items"] = items.to_json();
        }
        if let Some(values) = &self.values {
            json["additionalProperties"] = values.to_json();
        }

        for junctor in Junctor::ALL {
            match self.branches_of(junctor) {
                [] => {}
                [only] if junctor == Junctor::Not => json["not"] = only.to_json(),
                branches => {
                    json[junctor.name()] = branches.iter().map(|branch| branch.to_json()).collect()
                }
            }
        }
        json
    }
}
