//! The findings in definitions and in samples.

mod crossplane;
mod descriptions;
mod installs;
mod samples;
