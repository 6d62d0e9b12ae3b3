//! What Go types add to a CRD, and the kinds that are made from them alone.

mod kinds;
mod lint;
mod markers;
mod reading;
mod short_descriptions;
