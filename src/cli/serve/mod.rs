//! `crdbook serve`.

mod kept_project;
mod many;
mod preview;
mod releases;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::util::text::count;

use super::options::SiteOptions;
use super::{Context, Exit, console, summary};
use crate::panics::catch_panic;
use crate::serve::{Demands, FailedPages, Server, State, Watch, Woken};

use preview::Preview;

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

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let watch = if arguments.poll {
        Watch::polling()
    } else {
        Watch::listening()
    };
    let mut preview = Preview::new(&arguments.site, context, watch);
    let state = first_state(&mut preview)?;
    context
        .console
        .summary(&format!("Read {}", extent_of(&state)));

    let console = context.console.clone();
    let server = Server::start(
        state,
        preview.watch.alarm(),
        FailedPages::new(move |error| console.report(error)),
        &arguments.host,
        arguments.port,
    )?;
    let url = url_of(server.address);
    console::print(&format!("Serving at {url}\n"))?;
    if arguments.open && open::that_detached(&url).is_err() {
        let warning = Diagnostic::warning("cannot open a browser");
        context
            .console
            .report(warning.hint("open that address yourself"));
    }

    loop {
        let outcome = without_panic(|| match preview.watch.wait_for_change() {
            Woken::ByChange => rebuild(&mut preview, &server),
            Woken::ByAlarm => meet_demands(&mut preview, &server),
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

fn extent_of(state: &State) -> String {
    let site = state.sites.top();
    match site.members().len() {
        0 => summary::extent(&site.project().content),
        projects => format!(
            "a config of {}, which load as you open them,",
            count(projects, "project")
        ),
    }
}

/// A fault in the pages or the theme is shown over what works, so that it can be mended live.
fn first_state(preview: &mut Preview<'_>) -> Result<State> {
    let (mut sites, errors) = match without_panic(|| preview.build(&Demands::default())) {
        Ok(sites) => (sites, Vec::new()),
        Err(failure) => match preview.build_what_works() {
            Some(sites) => (sites, failure.0),
            None => return Err(failure),
        },
    };

    sites
        .warnings
        .retain(|warning| !errors.iter().any(|error| error.message == warning.message));
    let state = State {
        errors,
        ..State::of(sites)
    };
    preview.report_news(&state);
    preview.console().diagnostics(&state.errors);
    Ok(state)
}

fn rebuild(preview: &mut Preview<'_>, server: &Server) -> Result<()> {
    let mut demands = server.take_demands();
    // The save may have mended a project that has failed.
    demands.retried.clone_from(&demands.opened);
    let mut started = Instant::now();
    let mut outcome = preview.build(&demands);
    // Neither the site nor the errors that half of a save gives are shown.
    if preview.watch.has_save_gone_on() {
        started = Instant::now();
        outcome = preview.build(&demands);
    }

    let mut sites = outcome?;
    while server.would_lose_files(&sites) && preview.watch.changes_within(PAUSE_OF_A_GENERATOR) {
        started = Instant::now();
        sites = preview.build(&demands)?;
    }

    preview.report_news(&server.publish(sites));
    preview
        .console()
        .say(&format!("Rebuilt in {} ms", started.elapsed().as_millis()));
    preview.forget_unused();
    Ok(())
}

fn meet_demands(preview: &mut Preview<'_>, server: &Server) -> Result<()> {
    let sites = preview.build(&server.take_demands())?;
    preview.report_news(&server.publish_quietly(sites));
    Ok(())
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
