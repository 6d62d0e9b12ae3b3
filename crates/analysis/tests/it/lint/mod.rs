//! The findings in definitions and in samples.

mod costs;
mod crossplane;
mod descriptions;
mod installs;
mod samples;
