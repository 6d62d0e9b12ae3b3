//! The page model: what a page says, worked out once for HTML, Markdown and the terminal.
//!
//! Start with [`page::KindPage`] and [`row::Row`]. Nothing here knows any markup.

pub mod beyond_crd;
pub mod channels;
mod choices;
mod clauses;
pub mod combined;
mod conditions;
pub mod fact;
pub mod fields;
pub mod headings;
mod keywords;
pub mod levels;
pub mod links;
pub mod mentions;
pub mod page;
pub mod phrase;
pub mod place;
pub mod repository;
pub mod row;
pub mod type_facts;
mod type_paths;
pub mod types;
pub mod urls;
pub mod usage;

#[cfg(test)]
mod tests;
