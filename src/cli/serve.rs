use std::time::Instant;

use super::options::{self, SiteOptions};
use super::review::review;
use super::{Context, Outcome, console};
use crate::diagnostic::{Diagnostic, Failure, Result};
use crate::load::Loader;
use crate::memo::Fingerprint;
use crate::model::Release;
use crate::project::Project;
use crate::serve::Server;
use crate::serve::watch::{self, Watch};
use crate::site::Site;

/// Preview the site, and reload the browser on every save
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook serve config/crd --open
  crdbook serve cluster: --port 9000")]
pub struct Arguments {
    /// The port; 0 takes any that is free [default: the first free one from 8000]
    #[arg(short, long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// Open the site in a browser
    #[arg(long)]
    open: bool,
    /// Look for changes four times a second, for mounted folders that send no events
    #[arg(long)]
    poll: bool,
    #[command(flatten)]
    site: SiteOptions,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome> {
    let mut builder = Builder {
        options: &arguments.site,
        context,
        loader: Loader::default(),
        releases: None,
        watch: Watch::new(arguments.poll),
    };
    let site = builder.build()?;
    let mut known_warnings = review(&site.content);
    context.console.diagnostics(&known_warnings);
    context
        .console
        .summary(&format!("Read {}", console::extent(&site.content)));
    let server = Server::start(site, &arguments.host, arguments.port)?;
    let address = server.address;
    let url = if address.ip().is_unspecified() {
        format!("http://localhost:{}/", address.port())
    } else {
        format!("http://{address}/")
    };
    console::print(&format!("Serving at {url}\n"))?;
    if arguments.open
        && let Err(error) = open::that_detached(&url)
    {
        context.console.warn(Diagnostic::warning(format!(
            "cannot open a browser: {error}"
        )));
    }
    loop {
        builder.watch.wait_for_change();
        let started = Instant::now();
        match builder.build() {
            Ok(site) => {
                let state = server.publish(site);
                let warnings = [review(&state.site.content), state.warnings()].concat();
                context.console.diagnostics(
                    &warnings
                        .iter()
                        .filter(|warning| !known_warnings.contains(warning))
                        .cloned()
                        .collect::<Vec<_>>(),
                );
                known_warnings = warnings;
                context
                    .console
                    .say(&format!("Rebuilt in {} ms", started.elapsed().as_millis()));
            }
            Err(Failure(errors)) => {
                context.console.diagnostics(&errors);
                server.report(errors);
            }
        }
    }
}

/// What lasts from one build to the next.
struct Builder<'a> {
    options: &'a SiteOptions,
    context: &'a Context,
    loader: Loader,
    /// With a fingerprint of the settings that they were read under.
    releases: Option<(Fingerprint, Vec<Release>)>,
    watch: Watch,
}

impl Builder<'_> {
    fn build(&mut self) -> Result<Site> {
        let project = self.options.project(self.context)?;
        self.watch.follow(watch::roots(&project));
        let settings = release_settings(&project);
        let has_local_release = project
            .named_releases
            .iter()
            .any(|(_, source)| source.is_local());
        let releases = match self
            .releases
            .take()
            .filter(|(known, _)| *known == settings && !has_local_release)
        {
            Some((_, releases)) => releases,
            None => {
                let mut warnings = Vec::new();
                project
                    .releases(&self.loader, &mut warnings)
                    .inspect(|_| self.context.console.diagnostics(&warnings))?
            }
        };
        let site = options::site(
            &project,
            &self.loader,
            &self.releases.insert((settings, releases)).1,
        )?;
        if matches!(
            project.config.site.theme,
            Some(crate::config::Theme::Folder(_))
        ) {
            site.try_templates()?;
        }
        Ok(site)
    }
}

fn release_settings(project: &Project) -> Fingerprint {
    let releases = &project.config.releases;
    Fingerprint::of(&(
        project.reading_settings(),
        &releases.tags,
        releases.prereleases,
        &releases.paths,
    ))
}
