//! The maintainer's own Markdown. Unlike a description it is trusted, so it is plain CommonMark with tables.

use std::ops::Range;

use foldhash::HashMap;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

use crate::diagnostic::{Diagnostic, Position};
use crate::render::highlight::highlight;
use crate::view::headings::slug;

pub struct Rendered {
    /// The text of a first-level heading at the very start, which is left out of `html`.
    pub title: Option<String>,
    pub html: String,
    /// The source, with its links rewritten as in `html`.
    pub markdown: String,
    pub sections: Vec<Section>,
    pub errors: Vec<Diagnostic>,
}

/// The words from one heading to the next, for search. The first has no heading.
#[derive(Default)]
pub struct Section {
    pub heading: String,
    pub id: String,
    pub text: String,
}

/// Reads `text` from `start` on. `id_prefix` keeps the ids of headings apart from field paths.
/// `resolve` rewrites the target of each link and image.
pub fn render(
    text: &str,
    start: usize,
    id_prefix: &str,
    resolve: &mut dyn FnMut(&str) -> Result<String, Diagnostic>,
) -> Rendered {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_GFM
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_HEADING_ATTRIBUTES;
    let source = &text[start..];
    let mut events: Vec<(Event<'_>, Range<usize>)> = Parser::new_ext(source, options)
        .into_offset_iter()
        .collect();
    let words_from = |events: &[(Event<'_>, Range<usize>)]| -> String {
        let inside = events.iter().map(|(event, _)| event).take_while(|event| {
            !matches!(event, Event::End(TagEnd::Heading(_) | TagEnd::CodeBlock))
        });
        inside
            .filter_map(|event| {
                if let Event::Text(text) | Event::Code(text) = event {
                    Some(&**text)
                } else {
                    None
                }
            })
            .collect()
    };
    // Such as the line that says a file is generated.
    if matches!(events.get(1), Some((Event::Html(html), _)) if html.starts_with("<!--")) {
        events.drain(
            ..=events
                .iter()
                .position(|(event, _)| *event == Event::End(TagEnd::HtmlBlock))
                .unwrap_or(0),
        );
    }
    // Notes stand under the heading of their kind, and keep their own.
    let has_title = id_prefix.is_empty()
        && matches!(
            events.first(),
            Some((
                Event::Start(Tag::Heading {
                    level: HeadingLevel::H1,
                    ..
                }),
                _
            ))
        );
    let title = has_title.then(|| words_from(&events));
    let body_start = if has_title { events[0].1.end } else { 0 };
    events.retain(|(_, range)| range.start >= body_start);

    let (mut errors, mut rewrites, mut ids) =
        (Vec::new(), Vec::new(), HashMap::<String, usize>::default());
    let (mut out, mut in_code) = (Vec::with_capacity(events.len()), false);
    let (mut sections, mut section) = (Vec::new(), Section::default());
    for (index, (event, range)) in events.iter().enumerate() {
        if let Event::Text(text) | Event::Code(text) = event {
            section.text.extend([text, " "]);
        }
        let mut event = event.clone();
        match &mut event {
            Event::End(TagEnd::Heading(level @ HeadingLevel::H1)) => *level = HeadingLevel::H2,
            Event::Start(Tag::Heading { id, level, .. }) => {
                // The page has its title already.
                *level = HeadingLevel::H2.max(*level);
                let base = id
                    .as_ref()
                    .map_or_else(|| slug(&words_from(&events[index..])), ToString::to_string);
                let earlier = *ids
                    .entry(base.clone())
                    .and_modify(|count| *count += 1)
                    .or_default();
                *id = Some(
                    if earlier == 0 {
                        format!("{id_prefix}{base}")
                    } else {
                        format!("{id_prefix}{base}-{earlier}")
                    }
                    .into(),
                );
                let next = Section {
                    heading: words_from(&events[index..]),
                    id: id.as_deref().unwrap_or_default().to_owned(),
                    text: String::new(),
                };
                sections.push(std::mem::replace(&mut section, next));
            }
            Event::Start(Tag::Link {
                link_type: LinkType::Email,
                ..
            }) => {}
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                match resolve(dest_url) {
                    Ok(target) => {
                        let written = source[range.clone()]
                            .rfind(&**dest_url)
                            .map(|at| range.start + at)
                            .or_else(|| source.rfind(&**dest_url));
                        rewrites.extend(
                            written
                                .filter(|at| *at >= body_start)
                                .map(|at| (at, dest_url.len(), target.clone())),
                        );
                        *dest_url = target.into();
                    }
                    Err(error) => {
                        errors.push(error.at(Position::after(&text[..start + range.start])))
                    }
                }
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let language = if let CodeBlockKind::Fenced(info) = kind {
                    info.split([' ', ',', '{']).next().unwrap_or_default()
                } else {
                    ""
                };
                event = Event::Html(
                    format!(
                        "<pre tabindex=\"0\"><code>{}</code></pre>\n",
                        highlight(&words_from(&events[index..]), language)
                    )
                    .into(),
                );
                in_code = true;
            }
            Event::End(TagEnd::CodeBlock) => {
                in_code = false;
                continue;
            }
            _ if in_code => continue,
            _ => {}
        }
        out.push(event);
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, out.into_iter());

    sections.push(section);
    rewrites.sort();
    let (mut markdown, mut done) = (String::new(), body_start);
    for (at, length, target) in &rewrites {
        if *at >= done {
            markdown.extend([&source[done..*at], target]);
            done = at + length;
        }
    }
    Rendered {
        title,
        html,
        markdown: (markdown + &source[done..]).trim().to_owned(),
        sections,
        errors,
    }
}
