//! Tells a reference that a generator wrote, and that has no checksum, from a person's words in it.
//!
//! Every generator writes a section for each type: a heading, the type's comment, and then lines of
//! its own, such as a table. So words are a person's if no such line follows them in their section.

use crdbook_core::markdown::FrontMatter;
use crdbook_core::markdown::fences::Fence;
use foldhash::HashSet;
use regex::regex;

use super::forms::Form;
use super::lines::{self, FilledLine};

const MOST_LINES_ABOVE_TITLE: usize = 5;

/// The lines of a reference that its generator may not have written.
#[derive(Default)]
pub struct Suspects<'a> {
    /// The front matter and the title, which may just as well have come from the settings.
    pub opening: Vec<FilledLine<'a>>,
    pub body: Vec<FilledLine<'a>>,
}

impl<'a> Suspects<'a> {
    /// Returns `None` if no generator wrote the text. `new` is what crdbook would write now.
    pub fn in_text(text: &'a str, new: &str) -> Option<Self> {
        let form = Form::of(text)?;
        let mut lines = FilledLine::all_of(text);
        let front_matter = FrontMatter::length_in(text);
        let mut opening = Vec::from_iter(lines.extract_if(.., |line| line.number <= front_matter));
        if form.is_own {
            remove_index(&mut lines);
        } else {
            // Scripts put a licence, or settings for a site, around another tool's output.
            lines = lines::without_comments(&lines);
        }
        let title = lines.iter().take(MOST_LINES_ABOVE_TITLE).position(is_title);
        opening.extend(title.map(|title| lines.remove(title)));

        let mut suspects = Self::default();
        let fresh = Fresh::of(new);
        let is_heading = |line: &FilledLine<'_>| !line.is_code && form.heading.is_match(line.text);
        for section in lines.chunk_by(|_, next| !is_heading(next)) {
            let rest = &section[generated_lines(section, &form)..];
            let is_words =
                |line: &&FilledLine<'_>| line.is_code || !form.trimming.is_match(line.text);
            suspects.body.extend(rest.iter().filter(is_words));
            if form.is_own {
                suspects
                    .body
                    .extend(added_to_comment(section, &form, &fresh));
            }
        }

        // crdbook knows what it would write there itself, but not what another tool's settings say.
        if form.is_own {
            suspects.opening = opening;
        }
        Some(suspects)
    }
}

/// Takes out crdbook's table of kinds, which has no heading of its own.
fn remove_index(lines: &mut Vec<FilledLine<'_>>) {
    let is_header = |line: &FilledLine<'_>| line.text.starts_with("| Kind | Group | Versions |");
    if let Some(start) = lines.iter().position(is_header) {
        let rows = lines[start..]
            .iter()
            .take_while(|line| line.text.starts_with('|'));
        lines.drain(start..start + rows.count());
    }
}

/// crdoc heads each API version at the top level too, and that is no title.
fn is_title(line: &FilledLine<'_>) -> bool {
    let title_pattern = regex!(r"^(?:(?:#|==?) .+|<h1>.*)$");
    title_pattern.is_match(line.text) && !line.text.contains("/v")
}

/// Counts the lines at the start of a section that are the generator's.
fn generated_lines(section: &[FilledLine<'_>], form: &Form) -> usize {
    let of_package_pattern = regex!(r"^(?:[#=]+ |<h2[^>]*>)[a-z0-9.-]+/[a-z0-9]+(?:</h2>)?$");

    // The comment on a package is followed by nothing that would tell.
    if !form.is_own && of_package_pattern.is_match(section[0].text) {
        return section.len();
    }
    if !section.iter().any(|line| form.proof.is_match(line.text)) {
        return 0;
    }

    let mut count = 0;
    let mut is_in_asciidoc_table = false;
    for (index, line) in section.iter().enumerate() {
        let is_border = line.text == "|===";
        is_in_asciidoc_table ^= is_border;
        let goes_on = count > 0 && count == index && continues(&section[index - 1], line);
        if goes_on || is_border || is_in_asciidoc_table || form.landmark.is_match(line.text) {
            count = index + 1;
        }
    }
    count + lines_of_html_comment(&section[..count], &section[count..])
}

/// In HTML, the comment of a type without fields is followed by nothing that would tell.
/// It stands right below the heading, without a blank line, and ends its last paragraph.
fn lines_of_html_comment(generated: &[FilledLine<'_>], rest: &[FilledLine<'_>]) -> usize {
    let is_end_of_heading =
        |line: &&FilledLine<'_>| line.text.ends_with("</h3>") || line.text == "</p>";
    let Some(heading) = generated.last().filter(is_end_of_heading) else {
        return 0;
    };
    let run = rest
        .chunk_by(|above, line| line.is_right_below(above))
        .next();
    let run = run
        .filter(|run| run[0].is_right_below(heading))
        .unwrap_or_default();
    let last = run.iter().rposition(|line| line.text.ends_with("</p>"));
    last.map_or(0, |index| index + 1)
}

/// Whether a line is the next row of a table, the next item of a list, or the code of a caption.
fn continues(above: &FilledLine<'_>, line: &FilledLine<'_>) -> bool {
    if line.is_code {
        let is_caption = above.text.starts_with("Code ") && !above.is_code;
        let opens_another = Fence::opened_by(above.text).is_some() && !line.is_right_below(above);
        return is_caption || (above.is_code && !opens_another);
    }
    line.is_right_below(above) && line.text.starts_with(['|', '-'])
}

/// What the new reference has.
struct Fresh<'a> {
    lines: HashSet<&'a str>,
    neighbours: HashSet<[&'a str; 2]>,
}

impl<'a> Fresh<'a> {
    fn of(text: &'a str) -> Self {
        let lines = Vec::from_iter(FilledLine::all_of(text).iter().map(|line| line.text));
        Self {
            neighbours: lines.windows(2).map(|pair| [pair[0], pair[1]]).collect(),
            lines: lines.into_iter().collect(),
        }
    }
}

/// Finds lines in the comment of a type in whose place the new reference has nothing at all.
///
/// A comment that was reworded in the CRD has other lines in their place.
fn added_to_comment<'a>(
    section: &[FilledLine<'a>],
    form: &Form,
    fresh: &Fresh<'_>,
) -> Vec<FilledLine<'a>> {
    let Some(proof) = section
        .iter()
        .position(|line| form.proof.is_match(line.text))
    else {
        return Vec::new();
    };

    let mut added = Vec::new();
    let mut last_kept: Option<&str> = None;
    let mut since_then = Vec::new();
    for line in &section[..=proof] {
        if !fresh.lines.contains(line.text) || line.is_code {
            since_then.push(*line);
            continue;
        }
        if last_kept.is_some_and(|above| fresh.neighbours.contains(&[above, line.text])) {
            // A short description is left out where the Go comment starts with the same words.
            since_then.retain(|lost| !line.text.starts_with(lost.text.trim_end_matches('.')));
            added.append(&mut since_then);
        }
        since_then.clear();
        last_kept = Some(line.text);
    }
    added
}
