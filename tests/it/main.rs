//! The binary, run as a user runs it. These need only Rust and git.

mod budgets;
mod cases_files;
mod cases_schemas;
mod cases_text;
mod commands;
mod config;
mod diff;
mod examples;
mod explain;
mod guards;
mod history;
mod init;
mod limits;
mod lint;
mod manual;
mod markdown;
mod output;
mod properties;
mod samples;
mod serve;
mod site;
mod sources;
mod strip;
mod support;
mod typos;
