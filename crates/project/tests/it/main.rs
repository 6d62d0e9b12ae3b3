//! The config, the loader and the readers of samples and guides, called as a library.

mod support;
mod typos;
