//! What a comparison returns. Each caller on the way up adds where it was found.

use crdbook_core::model::{Keyword, Schema, Version};
use crdbook_core::util::text::{one_line, visible_line};
use crdbook_core::yaml;
use serde::Serialize;
use serde_json::{Value, json};

use super::class::{Class, Impact};
use super::message::Message;
use super::witness::{Aim, Hop, Lead};

pub struct Difference {
    pub version: String,
    /// The names that lead from what was compared to the field that changed.
    pub names: Vec<String>,
    pub class: Class,
    /// The keyword that differs, if the difference is about just one.
    pub keyword: Option<Keyword>,
    pub impact: Impact,
    pub message: Message,
    pub old: Value,
    pub new: Value,
    /// Where to look for a manifest that fails. Its way starts at what was compared.
    pub lead: Option<Lead>,
}

impl Difference {
    /// Makes a difference whose words say it all, such as "field removed".
    pub fn new(class: Class, impact: Impact, words: &str) -> Self {
        Self {
            version: String::new(),
            names: Vec::new(),
            class,
            keyword: None,
            impact,
            message: Message::Plain(visible_line(words).into_owned()),
            old: Value::Null,
            new: Value::Null,
            lead: None,
        }
    }

    /// Says that `subject` was added, removed or changed, depending on which values there are.
    pub fn of_values<T: Serialize>(
        class: Class,
        impact: Impact,
        subject: &str,
        old: Option<T>,
        new: Option<T>,
    ) -> Self {
        let subject = visible_line(subject);
        let old = json!(old);
        let new = json!(new);

        let message = if old.is_null() {
            Message::WithValue {
                words: format!("{subject} added:"),
                value: shown(&new, class),
            }
        } else if new.is_null() {
            Message::WithValue {
                words: format!("{subject} removed:"),
                value: shown(&old, class),
            }
        } else {
            Message::FromTo {
                words: format!("{subject} changed from"),
                old: shown(&old, class),
                new: shown(&new, class),
            }
        };
        Self {
            message,
            old,
            new,
            ..Self::new(class, impact, "")
        }
    }

    /// Makes a difference of a flag that is now `is_on`, and before was not.
    pub fn of_flag(class: Class, impact: Impact, words: &str, is_on: bool) -> Self {
        Self::new(class, impact, words).was(!is_on).now(is_on)
    }

    pub fn was(self, old: impl Serialize) -> Self {
        Self {
            old: json!(old),
            ..self
        }
    }

    pub fn now(self, new: impl Serialize) -> Self {
        Self {
            new: json!(new),
            ..self
        }
    }

    /// Ends the message with a value.
    pub fn showing(mut self, value: &Value) -> Self {
        let words = std::mem::take(self.message.words_mut());
        self.message = Message::WithValue {
            words,
            value: shown(value, self.class),
        };
        self
    }

    /// Says that a value of the compared schema may now fail, and in which way.
    pub fn suspecting(self, aim: Aim) -> Self {
        let way = Vec::new();
        Self {
            lead: Some(Lead { way, aim }),
            ..self
        }
    }

    /// Suspects a value that does not fit these keywords of the new schema.
    pub fn suspecting_keywords(self, new: &Schema, keywords: &[Keyword]) -> Self {
        let mut constraint = Schema::default();
        for keyword in keywords {
            if let Some(value) = new.get(keyword) {
                constraint.set(keyword.clone(), value.clone());
            }
        }
        self.suspecting(Aim::Misfit(constraint.share()))
    }

    /// Says that no old manifest can fail, so that the impact is at worst this one.
    pub fn cleared(self, impact: Impact) -> Self {
        Self {
            impact: self.impact.max(impact),
            lead: None,
            ..self
        }
    }

    pub fn in_field(self, name: &str) -> Self {
        self.about_field(name).after(Hop::Field(name.to_owned()))
    }

    /// The report names the field, but the lead stays with the object that holds it.
    pub fn about_field(mut self, name: &str) -> Self {
        self.names.insert(0, name.to_owned());
        self
    }

    /// Puts a hop before the way of the lead.
    pub fn after(mut self, hop: Hop) -> Self {
        if let Some(lead) = &mut self.lead {
            lead.way.insert(0, hop);
        }
        self
    }

    pub fn in_version(self, version: &Version) -> Self {
        Self {
            version: version.name.clone(),
            ..self
        }
    }

    /// Whether it concerns the very schema that was compared, and no field below it.
    pub fn is_at_top(&self) -> bool {
        self.names.is_empty()
    }
}

/// A name, pattern or rule is shown as it is, and anything else as JSON.
fn shown(value: &Value, class: Class) -> String {
    match value {
        Value::String(text) if !class.is_about_manifest_values() => one_line(text),
        _ => yaml::write::json(value),
    }
}

/// Lists the names that came and went. Scripts may use one that is removed, but no manifest does.
pub fn of_names(
    subject: &str,
    old: &[String],
    new: &[String],
    removed: Class,
    added: Class,
) -> Vec<Difference> {
    let mut differences = Vec::new();
    for name in old.iter().filter(|name| !new.contains(name)) {
        differences.push(Difference::of_values(
            removed,
            Impact::Risky,
            subject,
            Some(name),
            None,
        ));
    }
    for name in new.iter().filter(|name| !old.contains(name)) {
        differences.push(Difference::of_values(
            added,
            Impact::Compatible,
            subject,
            None,
            Some(name),
        ));
    }
    differences
}
