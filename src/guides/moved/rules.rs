//! Turns the rules of `site.redirects` into one for each address.

use std::path::Path;

use crdbook_core::diagnostic::{Diagnostic, fold};
use crdbook_core::util::paths;
use crdbook_project::config::Config;
use crdbook_project::config::redirects::RedirectRule;
use crdbook_project::source::folder;
use foldhash::HashMap;
use percent_encoding::percent_decode_str;

use super::addresses::{OldLayout, in_site, key_of};
use crate::view::urls;

pub struct Rules {
    /// In each of these, `from` is one address.
    pub all: Vec<RedirectRule>,
    /// The target for the key of each address, and of each name of a page that is gone.
    by_key: HashMap<String, String>,
    pub warnings: Vec<Diagnostic>,
}

impl Rules {
    /// `addresses` are the old ones of the pages, which a rule with `*` can lead to.
    pub fn new(
        written: &[RedirectRule],
        addresses: &[&str],
        layout: &OldLayout,
        config: &Config,
    ) -> Self {
        let mut rules = Self {
            all: Vec::new(),
            by_key: HashMap::default(),
            warnings: Vec::new(),
        };
        let mut unusable = Vec::new();
        for rule in written {
            if rules.add_written(rule, addresses, layout).is_none() {
                let warning = Diagnostic::warning(format!(
                    "only a host can follow the rule for `{}`, so the site has no page for it",
                    rule.from
                ));
                unusable.push(place(warning, rule, config));
            }
        }
        rules.warnings = fold(unusable, "other rule");
        rules
    }

    pub fn target_of(&self, address: &str) -> Option<&str> {
        self.by_key.get(&key_of(address)).map(String::as_str)
    }

    /// Returns `None` if no page of a static site can stand for the rule.
    fn add_written(
        &mut self,
        rule: &RedirectRule,
        addresses: &[&str],
        layout: &OldLayout,
    ) -> Option<()> {
        let from = percent_decode_str(&rule.from).decode_utf8_lossy();
        if let (Some(old), Some(new)) = (from.strip_suffix('*'), rule.to.strip_suffix(":splat")) {
            let (old, new) = (in_site(old)?, in_site(new)?);
            let below = Vec::from_iter(
                addresses
                    .iter()
                    .filter_map(|address| address.strip_prefix(&new)),
            );
            for rest in &below {
                self.add(
                    format!("{old}{rest}"),
                    format!("/{}", urls::encode(&format!("{new}{rest}"))),
                    rule,
                );
            }
            return (!below.is_empty()).then_some(());
        }

        let is_name_of_page = folder::is_markdown(Path::new(&*from)) && !from.starts_with('/');
        if !is_name_of_page {
            self.add(in_site(&from)?, rule.to.clone(), rule);
            return Some(());
        }
        let name =
            paths::normalized(&from).filter(|name| in_site(&format!("{name}/")).is_some())?;
        self.by_key.entry(key_of(&name)).or_insert(rule.to.clone());
        for address in layout
            .of_missing_page(&name)
            .into_iter()
            .chain([urls::guide(&name)])
        {
            self.add(address, rule.to.clone(), rule);
        }
        Some(())
    }

    fn add(&mut self, from: String, to: String, written: &RedirectRule) {
        self.by_key.entry(key_of(&from)).or_insert(to.clone());
        self.all.push(RedirectRule {
            from,
            to,
            ..written.clone()
        });
    }
}

/// Has a message point at a rule.
pub fn place(diagnostic: Diagnostic, rule: &RedirectRule, config: &Config) -> Diagnostic {
    let in_file = match &rule.file {
        Some(file) => diagnostic.in_file(file.clone()),
        None => config.place(diagnostic),
    };
    in_file.at(rule.position)
}
