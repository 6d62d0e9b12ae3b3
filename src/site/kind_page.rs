//! The page of one version of a kind, and its Markdown twin.

use std::sync::Arc;

use tera::Value;

use super::Site;
use super::guides::Guide;
use super::navigation::Spot;
use super::pages::version_links;
use super::routes::Subject;
use crate::diagnostic::Diagnostic;
use crate::example::Example;
use crate::history::{Age, Timeline};
use crate::model::{FieldPath, Sample};
use crate::render::highlight::highlight;
use crate::render::html::fields::Fields;
use crate::render::html::{self, changes, details};
use crate::render::markdown::Extras;
use crate::render::theme::{context, record};
use crate::view::fields::Node;
use crate::view::{kinds, urls};

impl Site {
    pub(super) fn kind_page(&self, path: &str, subject: Subject<'_>) -> Result<String, Diagnostic> {
        let Subject {
            edition,
            kind,
            version,
        } = subject;
        let length = edition
            .release
            .map_or(self.history.entries.len(), |index| index + 1);
        let timeline = self.history.timeline(kind, &version.name, length);
        let root = Node::root(kind, version);
        let fields = Fields {
            theme: &self.theme,
            cache: &self.fields,
            history: &self.history,
            timeline: &timeline,
        };
        let columns = kinds::columns(version)
            .into_iter()
            .map(|(name, shows)| record! { name: name, shows: html::inlines(&shows) });
        let samples = self.samples(subject).into_iter().map(|sample| {
            let name = sample.file.rsplit('/').next().unwrap_or_default();
            record! { name: name, html: Value::safe_string(&highlight(&sample.text, "yaml")) }
        });
        let (example, schema_url) = (
            self.example(subject),
            urls::encode(&edition.prefix).into_owned() + &urls::schema(kind, version),
        );
        let spot = Spot {
            group: Some(&kind.group),
            version: Some((kind, version)),
        };
        let mut context = self.frame(
            path,
            &format!("{} {}", kind.name, version.name),
            edition,
            spot,
        );
        context.extend(context! {
            kind: record! {
                name: kind.name.as_str(),
                group: kind.group.as_str(),
                group_url: urls::group(&kind.group),
                version: version.name.as_str(),
                summary: crate::prose::summary(version.schema.own_words()),
                since: timeline.age("", Age::default()).since.map(|index| self.history.entries[index].release.name.as_str()),
            },
            versions: version_links(kind),
            notices: details::fact_values(&kinds::notices(kind, version)),
            levels: details::levels(&kinds::about(version)),
            notes: self.notes(subject).map(|notes| Value::safe_string(&notes.html)),
            facts: details::fact_values(&kinds::resource(kind, version)),
            columns: columns.collect::<Vec<_>>(),
            samples: samples.collect::<Vec<_>>(),
            example: record! { warnings: example.warnings.clone(), lines: html::example::lines(&example, &root.schema) },
            schema_url,
            fields: fields.of(&root)?,
            history: self.own_history(&timeline, &root),
        });
        self.theme.render("kind.html", &context)
    }

    pub(super) fn kind_markdown(&self, subject: Subject<'_>) -> Result<String, Diagnostic> {
        let extras = Extras {
            notes: self.notes(subject).map_or("", |notes| &notes.markdown),
            samples: self
                .samples(subject)
                .into_iter()
                .map(|sample| sample.text.as_str())
                .collect(),
            example: self.example(subject),
        };
        self.markdown
            .twin(&self.theme, subject.kind, subject.version, extras)
    }

    pub(super) fn example(&self, subject: Subject<'_>) -> Arc<Example> {
        self.content
            .example(&subject.edition.complete, subject.kind, subject.version)
    }

    /// Today's notes and samples may be wrong for an old release, so it gets none.
    fn notes(&self, subject: Subject<'_>) -> Option<&Guide> {
        self.guides
            .notes(subject.kind)
            .filter(|_| subject.edition.release.is_none())
    }

    fn samples(&self, subject: Subject<'_>) -> Vec<&Sample> {
        if subject.edition.release.is_some() {
            Vec::new()
        } else {
            self.content.samples_of(subject.kind, subject.version)
        }
    }

    /// Newest first. A field that is on this page is linked.
    fn own_history(&self, timeline: &Timeline<'_>, root: &Node) -> Vec<Value> {
        let link = |_: (&str, &str), _: &[&str], path: &str| {
            (!path.is_empty() && root.schema.field_at(&FieldPath::split(path)).is_some())
                .then(|| format!("#{}", urls::encode(path)))
        };
        let event = |(index, found): &(usize, Vec<_>)| {
            let release = &self.history.entries[*index].release;
            record! { name: release.name.as_str(), url: urls::release_changes(release), sections: changes::sections(found.iter().copied(), &link) }
        };
        timeline.events.iter().rev().map(event).collect()
    }
}
