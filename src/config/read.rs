//! Finds and reads the config, and turns serde's complaints into ours.

use std::path::{Path, PathBuf};

use super::{Config, Theme};
use crate::decode::decode;
use crate::diagnostic::{Diagnostic, Position};
use crate::yaml;

pub const FILE_NAME: &str = "crdbook.yaml";

/// Finds the config of the current folder.
pub fn find() -> Option<PathBuf> {
    [FILE_NAME, "crdbook.yml"]
        .into_iter()
        .map(PathBuf::from)
        .find(|path| path.exists())
}

/// Reads the named file, or else `crdbook.yaml` if the current folder has one.
pub fn read(named: Option<&Path>) -> Result<Config, Diagnostic> {
    let found = find();
    let Some(path) = named.or(found.as_deref()) else {
        return Ok(Config::default());
    };
    let bytes = std::fs::read(path).map_err(|error| Diagnostic::io("read", path, error))?;
    let mut config = parse(&bytes).map_err(|error| error.in_file(path.display().to_string()))?;
    config.file = Some(path.to_owned());
    config.folder = path.parent().unwrap_or(Path::new("")).to_owned();
    config.anchor_paths();
    Ok(config)
}

fn parse(bytes: &[u8]) -> Result<Config, Diagnostic> {
    let text = decode(bytes).into_text()?;
    // Our own reader goes first: it has the limits that serde_yaml lacks, and better syntax errors.
    let mut documents = Vec::new();
    for chunk in yaml::split(&text) {
        documents.extend(
            chunk
                .parse()?
                .into_iter()
                .filter(|document| !document.root.is_null())
                .map(|document| (chunk, document)),
        );
    }
    let (chunk, document) = match &documents[..] {
        [] => return Ok(Config::default()),
        [only] => only,
        [_, (_, second), ..] => {
            return Err(Diagnostic::error("the config has more than one document")
                .at(second.root.position)
                .hint("remove the `---`"));
        }
    };
    let padded = "\n".repeat(chunk.lines_before) + chunk.text;
    let config: Config = serde_yaml::from_str(&padded).map_err(|error| explain(&error))?;
    let refuse = |keys: &[&str; 2], message: &str| {
        let section = document
            .root
            .get(keys[0])
            .and_then(yaml::Node::as_map)
            .unwrap_or_default();
        let position = section
            .iter()
            .find(|entry| entry.key == keys[1])
            .map_or(document.root.position, |entry| entry.position);
        Err(Diagnostic::error(format!("`{}` {message}", keys.join("."))).at(position))
    };
    let is_colour = |text: &str| {
        text.chars()
            .all(|c| c.is_ascii_alphanumeric() || "#(),.%/ -".contains(c))
    };
    let is_file_name = |name: &str| name.ends_with(".md") && !name.contains(['/', '\\', ':']);
    let accent_is_comment = document
        .root
        .get("site")
        .and_then(yaml::Node::as_map)
        .unwrap_or_default()
        .iter()
        .any(|entry| entry.key == "accent" && entry.value.is_null());
    if accent_is_comment
        || config
            .site
            .accent
            .as_deref()
            .is_some_and(|accent| !is_colour(accent))
    {
        refuse(
            &["site", "accent"],
            "must be a CSS colour in quotes, such as \"#0a7c66\"",
        )
    } else if config
        .lint
        .min_coverage
        .is_some_and(|percent| !(0.0..=100.0).contains(&percent))
    {
        refuse(
            &["lint", "minCoverage"],
            "must be a percentage from 0 to 100",
        )
    } else if config
        .markdown
        .index
        .as_deref()
        .is_some_and(|name| !is_file_name(name))
    {
        refuse(
            &["markdown", "index"],
            "must be a file name that ends in .md",
        )
    } else {
        Ok(config)
    }
}

/// Keys that people expect at the top level, and where they are.
const NESTED_KEYS: [(&str, &str); 12] = [
    ("output", "`site` or `markdown`"),
    ("baseUrl", "`site`"),
    ("theme", "`site`"),
    ("logo", "`site`"),
    ("accent", "`site`"),
    ("css", "`site`"),
    ("pages", "`site`"),
    ("flavor", "`markdown`"),
    ("split", "`markdown`"),
    ("rules", "`lint`"),
    ("minCoverage", "`lint`"),
    ("tags", "`releases`"),
];

fn explain(error: &serde_yaml::Error) -> Diagnostic {
    let full = error.to_string();
    let message = full
        .rsplit_once(" at line ")
        .map_or(full.as_str(), |(message, _)| message);
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let unknown = [("unknown field", "key"), ("unknown variant", "name")]
        .into_iter()
        .find(|(phrase, _)| message.contains(phrase));
    let diagnostic = match (unknown, quoted.split_first()) {
        (Some((_, noun)), Some((typed, known))) => {
            let error = Diagnostic::error(format!("unknown {noun} `{typed}`"));
            let error = match NESTED_KEYS.iter().find(|(key, _)| key == typed) {
                Some((_, section)) => error.hint(format!("it belongs under {section}")),
                None => error.suggest(typed, known.iter().copied()),
            };
            error.hint(format!("the choices here are {}", known.join(", ")))
        }
        _ => Diagnostic::error(message),
    };
    diagnostic.at(error.location().map_or(Position::new(1, 1), |at| {
        Position::new(at.line(), at.column())
    }))
}

impl Config {
    fn anchor_paths(&mut self) {
        let Self {
            site,
            markdown,
            helm,
            examples,
            folder,
            ..
        } = self;
        let theme = match &mut site.theme {
            Some(Theme::Folder(path)) => Some(path),
            _ => None,
        };
        let markdown_output = markdown
            .output
            .as_mut()
            .filter(|path| path.as_os_str() != "-");
        let single = [
            site.output.as_mut(),
            site.logo.as_mut(),
            site.pages.as_mut(),
            theme,
            markdown_output,
        ];
        for path in single
            .into_iter()
            .flatten()
            .chain(&mut site.css)
            .chain(&mut helm.values)
            .chain(examples)
        {
            *path = folder.join(&path);
        }
    }

    /// A default path, such as `site`, beside the config.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }
}
