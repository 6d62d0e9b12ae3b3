//! The projects that a command is about.

use std::path::Path;

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::util::text::first_few;

use super::Project;
use crate::config::Config;

const MOST_NAMES_IN_A_HINT: usize = 8;

pub struct Selection {
    /// The top level of a config with `projects`.
    pub hub: Option<Config>,
    /// There is at least one, and they are in the order of the config.
    pub projects: Vec<Project>,
}

impl Selection {
    /// `typed` are the sources on the command line, and `names` those of `--project`.
    pub fn new(config: Config, typed: &[String], names: &[String]) -> Result<Self> {
        for name in names {
            check_is_known(name, &config)?;
        }
        for source in typed {
            if config.project_names().contains(&source.as_str()) && !Path::new(source).exists() {
                let error = Diagnostic::error(format!("{source} is a project, and not a source"));
                return Err(error.hint(format!("write --project {source}")).into());
            }
        }
        if config.projects.is_empty() || (!typed.is_empty() && names.is_empty()) {
            return Self::of_top_level(config, typed);
        }

        let mut projects = Vec::new();
        for own in &config.projects {
            if names.is_empty() || own.name.as_ref().is_some_and(|name| names.contains(name)) {
                let project = Project::new(own.clone(), typed);
                projects.push(project.map_err(|error| config.place(own.naming_project(error)))?);
            }
        }

        let mut selection = Self {
            hub: Some(config),
            projects,
        };
        if !typed.is_empty() {
            selection.only("a source on the command line")?;
        }
        Ok(selection)
    }

    /// Makes one project of the settings at the top, whatever projects the config has.
    pub fn of_top_level(mut config: Config, typed: &[String]) -> Result<Self> {
        config.projects.clear();
        Ok(Self {
            hub: None,
            projects: vec![Project::new(config, typed)?],
        })
    }

    /// Returns the settings that hold for the whole run.
    pub fn top(&self) -> &Config {
        self.hub.as_ref().unwrap_or(&self.projects[0].config)
    }

    /// Returns the settings of its one project, or else those that all of them share.
    pub fn common_settings(&self) -> &Config {
        match &self.projects[..] {
            [only] => &only.config,
            _ => self.top(),
        }
    }

    pub fn top_mut(&mut self) -> &mut Config {
        self.hub.as_mut().unwrap_or(&mut self.projects[0].config)
    }

    /// Lists the settings of the hub, if there is one, and those of each project.
    pub fn configs_mut(&mut self) -> impl Iterator<Item = &mut Config> {
        let of_projects = self.projects.iter_mut().map(|project| &mut project.config);
        self.hub.iter_mut().chain(of_projects)
    }

    /// Returns its one project. `subject` is the command or the flag that cannot serve several.
    pub fn only(&mut self, subject: &str) -> Result<&mut Project, Diagnostic> {
        if self.projects.len() > 1 {
            let error = Diagnostic::error(format!("{subject} is for one project at a time"));
            return Err(error.hint(format!("name it with --project: {}", choices(self.top()))));
        }
        Ok(&mut self.projects[0])
    }

    pub fn into_only(mut self, subject: &str) -> Result<Project, Diagnostic> {
        self.only(subject)?;
        Ok(self.projects.remove(0))
    }
}

fn check_is_known(name: &str, config: &Config) -> Result<(), Diagnostic> {
    if config.projects.is_empty() {
        return Err(Diagnostic::error(
            "--project needs a config that has `projects`",
        ));
    }
    if config.project_names().contains(&name) {
        return Ok(());
    }
    Err(
        Diagnostic::error(format!("the config has no project named {name:?}"))
            .suggest(name, config.project_names())
            .hint(format!("it has {}", choices(config))),
    )
}

fn choices(config: &Config) -> String {
    first_few(&config.project_names(), MOST_NAMES_IN_A_HINT)
}
