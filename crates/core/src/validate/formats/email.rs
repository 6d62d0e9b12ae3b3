//! Mail addresses as Go's `mail.ParseAddress` takes them, with or without a person's name.

use std::sync::LazyLock;

use regex::Regex;

pub fn is_address(text: &str) -> bool {
    static ADDRESS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&address_pattern()).expect("a valid pattern"));

    ADDRESS.is_match(text)
}

/// The parts have their names from RFC 5322.
fn address_pattern() -> String {
    let space = r"[ \t]*";
    let letter = r#"[^\x00-\x20\x7f()<>\[\]:;@\\,".]"#;
    let dot_atom = format!(r"{letter}+(\.{letter}+)*");
    let quoted_letter = r#"([^\x00-\x08\x0a-\x1f\x7f"\\]|\\[^\x00-\x08\x0a-\x1f\x7f])"#;
    let comments = format!(r"{space}(\(([^()\\]|\\.)*\){space})*");

    let local_part = format!(r#"({dot_atom}|"{quoted_letter}+")"#);
    let domain = format!(r"({dot_atom}|\[[0-9a-fA-F]*[:.][0-9a-fA-F:.]+\])");
    let addr_spec = format!("{space}{local_part}@{space}{domain}");

    let phrase = format!(r#"(({letter}|\.|"{quoted_letter}*"){comments})+"#);
    let mailbox = format!("({addr_spec}|{space}({phrase})?<{addr_spec}>){comments}");
    let group_of_one = format!("{space}{phrase}:{mailbox};{comments}");
    format!("^({mailbox}|{group_of_one})$")
}
