//! Colours the languages that syntect's own set lacks. Each group of a pattern names a class.

use std::sync::LazyLock;

use regex::Regex;

use crate::markup::html::escape;

const STRING: &str = r#""(?:\\.|[^"\\\n])*"|'[^'\n]*'"#;

pub fn toml(code: &str) -> String {
    static TOML: LazyLock<Regex> = LazyLock::new(|| {
        any_of(&[
            r"(?<comment>#.*|^;.*)",
            r"^[ \t]*(?<keyword>\[.*\])[ \t]*$",
            r"^[ \t]*(?<tag>[\w.-]+)[ \t]*=",
            &format!(r#"(?<string>"{{3}}(?s:.*?)"{{3}}|{STRING})"#),
            r"(?-u:\b)(?<constant>true|false|[0-9][0-9A-Za-z_.:-]*)(?-u:\b)",
        ])
    });
    with_classes(code, &TOML)
}

pub fn dockerfile(code: &str) -> String {
    static DOCKERFILE: LazyLock<Regex> = LazyLock::new(|| {
        any_of(&[
            r"^[ \t]*(?<comment>#.*)",
            r"(?<keyword>^[A-Z]+(?-u:\b)| AS )",
            &format!("(?<string>{STRING})"),
            r"(?<constant>\$\{[^}\n]*\}|\$[0-9A-Za-z_]+)",
        ])
    });
    with_classes(code, &DOCKERFILE)
}

fn any_of(patterns: &[&str]) -> Regex {
    Regex::new(&format!("(?m){}", patterns.join("|"))).expect("a valid pattern")
}

fn with_classes(code: &str, language: &Regex) -> String {
    let mut html = String::new();
    let mut copied_up_to = 0;
    for found in language.captures_iter(code) {
        for class in language.capture_names().flatten() {
            if let Some(part) = found.name(class) {
                html += &escape(&code[copied_up_to..part.start()]);
                html += &format!(
                    "<span class=\"hl-{class}\">{}</span>",
                    escape(part.as_str())
                );
                copied_up_to = part.end();
            }
        }
    }
    html + &escape(&code[copied_up_to..])
}
