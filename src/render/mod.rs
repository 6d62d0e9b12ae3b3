//! Turns the page model and the reports into text, mostly through templates. It does no I/O.

mod asciidoc;
pub mod diff_report;
pub mod explain;
pub mod highlight;
pub mod html;
pub mod json_schema;
pub mod lint_report;
pub mod markdown;
mod markup;
pub mod reference;
pub mod search;
mod style_sheet;
pub mod theme;
pub mod values;
