//! The page that says how editors, checkers and coding agents can use the site's schemas.

use crdbook_core::diagnostic::Diagnostic;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Serialize;

use crate::site::book::Book;
use crate::site::frame::Frame;
use crate::view::urls;

/// These would end a string in JSON, Lua or a shell, or start an action in a Go template.
const UNSAFE_IN_SETTINGS: &AsciiSet = &CONTROLS.add(b'\'').add(b'\\').add(b'{').add(b'}');

/// The variables of `schemas.html`.
#[derive(Serialize)]
struct SchemasVariables {
    /// The site's base URL, fit to stand between quotes. Without one it is `./`, which the script completes.
    address: String,
}

pub fn render(book: &Book) -> Result<String, Diagnostic> {
    let base_url = book.config().site.base_url.as_deref().unwrap_or("./");
    let variables = SchemasVariables {
        address: utf8_percent_encode(base_url, UNSAFE_IN_SETTINGS).to_string(),
    };
    Frame::new(book, urls::SCHEMAS_PAGE, "Use these schemas").render("schemas.html", variables)
}
