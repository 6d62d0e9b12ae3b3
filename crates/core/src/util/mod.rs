//! Small tools for text, paths, hashes and caches. None of them knows about Kubernetes.

pub mod fingerprint;
pub mod grouping;
pub mod memo;
pub mod paths;
pub mod text;
