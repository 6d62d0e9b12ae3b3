//! `crdbook serve`.

use std::net::SocketAddr;
use std::time::Instant;

use super::options::SiteOptions;
use super::review::review;
use super::{Context, Outcome, console, summary};
use crate::diagnostic::{Diagnostic, Failure, Result};
use crate::fingerprint::Fingerprint;
use crate::load::Loader;
use crate::memo;
use crate::model::Release;
use crate::project::Project;
use crate::serve::{Server, Watch};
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

/// What lasts from one build to the next.
struct Preview<'a> {
    options: &'a SiteOptions,
    context: &'a Context,
    loader: Loader,
    watch: Watch,
    releases: Vec<Release>,
    /// The settings under which `releases` were read.
    release_settings: Option<Fingerprint>,
    /// The warnings of the last build, which the next one does not repeat.
    known_warnings: Vec<Diagnostic>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome> {
    let mut preview = Preview::new(arguments, context);
    let site = preview.build()?;
    preview.report_new_warnings(review(site.content()));
    context
        .console
        .summary(&format!("Read {}", summary::extent(site.content())));

    let server = Server::start(site, &arguments.host, arguments.port)?;
    let url = url_of(server.address);
    console::print(&format!("Serving at {url}\n"))?;
    if arguments.open
        && let Err(error) = open::that_detached(&url)
    {
        context.console.report(Diagnostic::warning(format!(
            "cannot open a browser: {error}"
        )));
    }

    loop {
        preview.watch.wait_for_change();
        preview.rebuild(&server);
    }
}

fn url_of(address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        format!("http://localhost:{}/", address.port())
    } else {
        format!("http://{address}/")
    }
}

impl<'a> Preview<'a> {
    fn new(arguments: &'a Arguments, context: &'a Context) -> Self {
        Self {
            options: &arguments.site,
            context,
            loader: Loader::default(),
            watch: if arguments.poll {
                Watch::polling()
            } else {
                Watch::listening()
            },
            releases: Vec::new(),
            release_settings: None,
            known_warnings: Vec::new(),
        }
    }

    fn rebuild(&mut self, server: &Server) {
        let console = &self.context.console;
        let started = Instant::now();
        let site = match self.build() {
            Ok(site) => site,
            Err(Failure(errors)) => {
                console.diagnostics(&errors);
                server.report(errors);
                return;
            }
        };

        let state = server.publish(site);
        self.report_new_warnings([review(state.site.content()), state.warnings()].concat());
        console.say(&format!("Rebuilt in {} ms", started.elapsed().as_millis()));

        // Without this, every edit would stay in memory for as long as the server runs.
        self.loader.forget_unused();
        memo::forget_unused_globally();
    }

    fn build(&mut self) -> Result<Site> {
        let project = self.options.project(self.context)?;
        self.watch.follow(&project);
        self.update_releases(&project)?;

        let site = Site::load(&project, &self.loader, &self.releases)?;
        if project.config.site.theme_folder().is_some() {
            site.try_templates()?;
        }
        Ok(site)
    }

    /// Reads the releases again only if a save can have changed them.
    fn update_releases(&mut self, project: &Project) -> Result<()> {
        let settings = Some(release_settings(project));
        let has_local_release = project
            .named_releases
            .iter()
            .any(|release| release.source.is_local());
        if settings == self.release_settings && !has_local_release {
            return Ok(());
        }

        let releases = project.releases(&self.loader)?;
        self.context.console.diagnostics(&releases.warnings);
        self.releases = releases.all;
        self.release_settings = settings;
        Ok(())
    }

    fn report_new_warnings(&mut self, warnings: Vec<Diagnostic>) {
        for warning in warnings
            .iter()
            .filter(|warning| !self.known_warnings.contains(warning))
        {
            self.context.console.report(warning.clone());
        }
        self.known_warnings = warnings;
    }
}

fn release_settings(project: &Project) -> Fingerprint {
    let releases = &project.config.releases;
    Fingerprint::of(&(
        project.reading_settings(),
        &releases.tags,
        releases.prereleases,
        &releases.paths,
        project.config.field_order,
    ))
}
