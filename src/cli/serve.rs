//! `crdbook serve`.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::model::Release;
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::memo;
use crdbook_project::config::{self, DeadLinks};
use crdbook_project::load::{self, Loader};
use crdbook_project::project::Project;

use super::load_site::load_site;
use super::options::SiteOptions;
use super::{Context, Exit, console, review, summary};
use crate::serve::{Server, State, Watch, catch_panic};
use crate::site::Site;

/// A generator may remove all CRDs, and take this long to write the next one.
const PAUSE_OF_A_GENERATOR: Duration = Duration::from_millis(2500);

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

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let mut preview = Preview::new(arguments, context);
    let state = preview.first_state()?;
    context.console.summary(&format!(
        "Read {}",
        summary::extent(&state.site.project().content)
    ));

    let server = Server::start(state, &arguments.host, arguments.port)?;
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
        let outcome = without_panic(|| {
            preview.watch.wait_for_change();
            preview.rebuild(&server)
        });
        if let Err(Failure(errors)) = outcome {
            context.console.diagnostics(&errors);
            server.report(errors);
        }
    }
}

/// A panic fails a build as bad input does, so the last good pages stay.
fn without_panic<T>(build: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_panic("build the site", build)?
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

    /// A fault in the pages or the theme is shown over what works, so that it can be mended live.
    fn first_state(&mut self) -> Result<State> {
        let (site, errors) = match without_panic(|| self.build()) {
            Ok(site) => (site, Vec::new()),
            Err(failure) => match self.build_what_works() {
                Some(site) => (site, failure.0),
                None => return Err(failure),
            },
        };

        let mut warnings = review::of_site(&site);
        warnings.retain(|warning| !errors.iter().any(|error| error.message == warning.message));
        let mut state = State::of(site, &warnings);
        self.report_new_warnings(warnings);
        self.context.console.diagnostics(&errors);
        state.errors = errors;
        Ok(state)
    }

    fn rebuild(&mut self, server: &Server) -> Result<()> {
        let mut started = Instant::now();
        let mut outcome = self.build();
        // Neither the site nor the errors that half of a save gives are shown.
        if self.watch.has_save_gone_on() {
            started = Instant::now();
            outcome = self.build();
        }

        let mut site = outcome?;
        while server.would_lose_files(&site) && self.watch.changes_within(PAUSE_OF_A_GENERATOR) {
            started = Instant::now();
            site = self.build()?;
        }

        let warnings = review::of_site(&site);
        let state = server.publish(site, &warnings);
        self.report_new_warnings([warnings, state.warnings()].concat());
        self.context
            .console
            .say(&format!("Rebuilt in {} ms", started.elapsed().as_millis()));

        // Without this, every edit would stay in memory for as long as the server runs.
        self.loader.forget_unused();
        memo::forget_unused_globally();
        Ok(())
    }

    fn build(&mut self) -> Result<Site> {
        let project = self.options.project_with_drafts(self.context)?;
        self.watch.follow(&project);
        self.update_releases(&project)?;
        self.load(&project)
    }

    fn load(&mut self, project: &Project) -> Result<Site> {
        let site = load_site(project, &self.loader, self.releases.clone())?;
        self.watch.follow_also(site.files_from_elsewhere());
        if project.config.site.theme_folder().is_some() {
            site.try_templates()?;
        }
        Ok(site)
    }

    /// Returns `None` if the fault is elsewhere, or if the config names a folder that is not there.
    fn build_what_works(&mut self) -> Option<Site> {
        let mut project = self.options.project_with_drafts(self.context).ok()?;
        let settings = &project.config.site;
        let own_files = Vec::from_iter(settings.page_roots().chain(settings.theme_folder()));
        if own_files.is_empty() || !own_files.iter().all(|path| path.exists()) {
            return None;
        }

        let reference_alone = config::SiteSettings {
            base_url: settings.base_url.clone(),
            ..config::SiteSettings::default()
        };
        self.update_releases(&project).ok()?;

        project.config.site.dead_links = DeadLinks::Warning;
        without_panic(|| self.load(&project)).ok().or_else(|| {
            project.config.site = reference_alone;
            without_panic(|| self.load(&project)).ok()
        })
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

        let releases = load::releases::load(project, &self.loader)?;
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
        load::fingerprint_of_open_fields(&project.config),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_that_panics_fails_with_the_reason() {
        let Failure(errors) = without_panic::<()>(|| panic!("no such row")).unwrap_err();

        let [error] = &errors[..] else {
            panic!("{errors:?}");
        };
        assert!(error.message.starts_with("cannot build the site"));
        assert_eq!(error.quotation, "no such row");
    }
}
