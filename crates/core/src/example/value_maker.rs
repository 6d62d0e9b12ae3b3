//! What a repair needs from whoever builds the example.
//!
//! Building a value may call for a repair, and a repair for new values. This trait lets the two
//! call each other while the imports go one way.

use serde_json::Value;

use crate::model::{Schema, Shared};
use crate::validate::{self, Budget};

pub trait ValueMaker {
    /// Returns how much work is still allowed for the whole example.
    fn budget(&self) -> &Budget;

    /// Makes the value that a field of this name gets when nothing else is asked of it.
    fn usual_value(&self, schema: &Shared, name: &str) -> Value;

    /// Makes an item that differs from those at other indices where it must, as in a set.
    fn list_item(&self, list: &Schema, name: &str, index: usize) -> Value;

    /// A check that crdbook cannot evaluate does not count against the value.
    ///
    /// Once the budget is spent, no value counts as valid.
    fn is_valid(&self, schema: &Schema, value: &Value) -> bool {
        let violations = validate::value(schema, value, self.budget());
        !self.budget().is_spent() && violations.iter().all(|violation| !violation.is_certain)
    }
}
