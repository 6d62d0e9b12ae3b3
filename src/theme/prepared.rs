//! A variable that many pages share.

use std::marker::PhantomData;

use serde::{Serialize, Serializer};

/// A `T` that was converted for templates once, so that many pages can share it without a copy.
pub struct Prepared<T>(tera::Value, PhantomData<fn() -> T>);

impl<T: Serialize> Prepared<T> {
    pub fn new(value: &T) -> Self {
        Self(tera::Value::from_serializable(value), PhantomData)
    }
}

impl<T> Clone for Prepared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> Serialize for Prepared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}
