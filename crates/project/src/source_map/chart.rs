//! Finds the line of a chart's template from which Helm made a line of its output.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Position;
use crdbook_core::util::paths::stays_inside;
use crdbook_core::util::text::indent_of;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::Location;
use crate::source::read_text;

/// Helm opens each document with this comment, and the path of its template.
const SOURCE_COMMENT: &str = "# Source: ";

/// A gap can be as long as a whole schema, in the template and in the output.
const MOST_LINES_SEARCHED: usize = 200;

pub struct Chart<'a> {
    path: &'a Path,
    /// The parts of the output, by the number of the line that has their comment.
    parts: BTreeMap<u32, RenderedTemplate<'a>>,
}

/// What Helm made of one template.
struct RenderedTemplate<'a> {
    /// The path of the template, starting with the name of the chart.
    template: &'a str,
    lines: Vec<&'a str>,
    /// For each line, where it stands in the template. This is worked out when it is first needed.
    origins: Option<Vec<Position>>,
}

impl<'a> Chart<'a> {
    pub fn new(path: &'a Path, rendered: &'a str) -> Self {
        let mut parts = BTreeMap::new();
        for (line, number) in rendered.lines().zip(1..) {
            if let Some(template) = line.strip_prefix(SOURCE_COMMENT) {
                parts.insert(
                    number,
                    RenderedTemplate {
                        template,
                        lines: Vec::new(),
                        origins: None,
                    },
                );
            }
            if let Some(mut current) = parts.last_entry() {
                current.get_mut().lines.push(line);
            }
        }
        Self { path, parts }
    }

    pub fn locate(&mut self, rendered: Position) -> Location {
        self.locate_in_template(rendered)
            .unwrap_or_else(|| Location::start_of(&stand_in(self.path)))
    }

    fn locate_in_template(&mut self, rendered: Position) -> Option<Location> {
        let (first_line, part) = self.parts.range_mut(..=rendered.line).next_back()?;
        let file = file_of(part.template, self.path)?;
        if part.origins.is_none() {
            part.origins = Some(origins(&part.lines, &read_text(&file).ok()?));
        }

        let position = *part
            .origins
            .as_ref()?
            .get((rendered.line - first_line) as usize)?;
        Some(Location {
            position,
            ..Location::start_of(&file)
        })
    }
}

/// Returns the file to name where no template is on disk, as with a packed chart or dependency.
pub fn stand_in(chart: &Path) -> PathBuf {
    if chart.is_file() {
        chart.to_owned()
    } else {
        chart.join("Chart.yaml")
    }
}

fn file_of(template: &str, chart: &Path) -> Option<PathBuf> {
    // Some releases of Helm leave out the chart's name for a file of `crds/`.
    let (_, without_chart_name) = template.split_once('/')?;
    let candidates = [without_chart_name, template]
        .into_iter()
        .filter(|path| stays_inside(path));
    candidates
        .map(|path| chart.join(path))
        .find(|file| file.is_file())
}

/// Pairs the lines that are the same in both texts. Any other comes from an action in their gap.
fn origins(rendered: &[&str], template: &str) -> Vec<Position> {
    let template: Vec<&str> = template.lines().collect();
    let last_line = template.len().saturating_sub(1);

    // A schema repeats lines such as `type: object`, so the rare ones are paired first.
    let steps = capture_diff_slices(Algorithm::Patience, &trimmed(&template), &trimmed(rendered));

    let mut origins = Vec::with_capacity(rendered.len());
    for step in steps {
        let (tag, in_template, in_output) = step.as_tag_tuple();
        let is_line_for_line = tag == DiffTag::Equal || in_template.len() == in_output.len();
        let action = in_template
            .clone()
            .find(|line| writes_many_lines(template[*line]))
            .unwrap_or(in_template.start);

        for (offset, output) in rendered[in_output].iter().enumerate() {
            let line = if is_line_for_line {
                in_template.start + offset
            } else {
                let mut near = in_template.clone().take(MOST_LINES_SEARCHED);
                let own = near.find(|line| starts_alike(template[*line], output));
                own.unwrap_or(action.min(last_line))
            };
            let indent = template.get(line).map_or(0, |text| indent_of(text));
            origins.push(Position::new(line + 1, indent + 1));
        }
    }
    origins
}

/// Whether the output starts as a line such as `size: {{ .Values.size }}` does.
fn starts_alike(line: &str, output: &str) -> bool {
    let start = line.split_once("{{").map(|(start, _)| start);
    start.is_some_and(|start| start.contains(':') && output.starts_with(start))
}

fn writes_many_lines(line: &str) -> bool {
    let functions = ["include ", "template ", "toYaml ", "tpl ", ".Files."];
    line.contains("{{") && functions.iter().any(|function| line.contains(function))
}

fn trimmed<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    lines.iter().map(|line| line.trim_end()).collect()
}
