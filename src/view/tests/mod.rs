//! What the page model says, before any markup.

mod choices;
