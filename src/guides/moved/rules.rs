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

/// No page of a static site can stand for a rule.
struct NeedsHost;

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
            if rules.add_written(rule, addresses, layout).is_err() {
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

    fn add_written(
        &mut self,
        rule: &RedirectRule,
        addresses: &[&str],
        layout: &OldLayout,
    ) -> Result<(), NeedsHost> {
        let from = percent_decode_str(&rule.from).decode_utf8_lossy();
        if let (Some(old), Some(new)) = (from.strip_suffix('*'), rule.to.strip_suffix(":splat")) {
            return self.add_folder(old, new, rule, addresses);
        }
        if folder::is_markdown(Path::new(&*from)) && !from.starts_with('/') {
            return self.add_missing_page(&from, rule, layout);
        }

        self.add(in_site(&from).ok_or(NeedsHost)?, rule.to.clone(), rule);
        Ok(())
    }

    /// Gives each of the addresses below the folder `new` a redirect from below `old`.
    fn add_folder(
        &mut self,
        old: &str,
        new: &str,
        rule: &RedirectRule,
        addresses: &[&str],
    ) -> Result<(), NeedsHost> {
        let old = in_site(old).ok_or(NeedsHost)?;
        let new = in_site(new).ok_or(NeedsHost)?;
        let below = Vec::from_iter(
            addresses
                .iter()
                .filter_map(|address| address.strip_prefix(&new)),
        );
        if below.is_empty() {
            return Err(NeedsHost);
        }

        for rest in below {
            let target = format!("/{}", urls::encode(&format!("{new}{rest}")));
            self.add(format!("{old}{rest}"), target, rule);
        }
        Ok(())
    }

    /// Gives a page that is gone a redirect at each address that it had.
    fn add_missing_page(
        &mut self,
        name: &str,
        rule: &RedirectRule,
        layout: &OldLayout,
    ) -> Result<(), NeedsHost> {
        let name = paths::normalized(name).ok_or(NeedsHost)?;
        in_site(&format!("{name}/")).ok_or(NeedsHost)?;

        self.by_key.entry(key_of(&name)).or_insert(rule.to.clone());
        for address in layout.of_missing_page(&name) {
            self.add(address, rule.to.clone(), rule);
        }
        self.add(urls::guide(&name), rule.to.clone(), rule);
        Ok(())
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
