//! A keyword whose value differs between two schemas.

use crdbook_core::model::{Keyword, Schema};
use serde_json::Value;

use super::class::{Class, Impact};
use super::difference::Difference;
use super::owner::Owner;

#[derive(Clone, Copy)]
pub struct KeywordChange<'a> {
    pub keyword: &'a Keyword,
    pub old: &'a Schema,
    pub new: &'a Schema,
    pub owner: Owner<'a>,
}

impl<'a> KeywordChange<'a> {
    pub fn is(self, class: Class, impact: Impact) -> Difference {
        let name = self.keyword.name();
        Difference {
            keyword: Some(self.keyword.clone()),
            ..Difference::of_values(class, impact, name, self.before(), self.after())
        }
    }

    /// Also suspects a value that does not fit the keyword as it is now.
    pub fn suspected(self, class: Class, impact: Impact) -> Difference {
        self.is(class, impact)
            .suspecting_keywords(self.new, std::slice::from_ref(self.keyword))
    }

    pub fn before(self) -> Option<&'a Value> {
        self.old.get(self.keyword)
    }

    pub fn after(self) -> Option<&'a Value> {
        self.new.get(self.keyword)
    }

    pub fn is_added(self) -> bool {
        self.before().is_none()
    }

    pub fn is_removed(self) -> bool {
        self.after().is_none()
    }

    /// Stating the value that applies anyway, or leaving it out, changes nothing for a manifest.
    pub fn risky_unless_only(self, usual: &str) -> Impact {
        let mut stated = self.before().into_iter().chain(self.after());
        if stated.all(|value| value == usual) {
            Impact::Compatible
        } else {
            Impact::Risky
        }
    }
}
