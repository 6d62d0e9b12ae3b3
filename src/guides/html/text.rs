//! What GitHub adds to running text: links on bare addresses, and the boxes of task lists.

use crdbook_core::markdown::prose::{FoundUrl, find_url};
use pulldown_cmark::{Event, Tag, TagEnd};

use crate::markup::html::escape;

pub fn with_extras(events: Vec<Event<'_>>) -> Vec<Event<'_>> {
    let mut written = Vec::with_capacity(events.len());
    let mut open_links: usize = 0;
    for event in events {
        open_links = open_links.saturating_add_signed(change_in_open_links(&event));
        written.push(match event {
            Event::Text(text) if open_links == 0 && text.contains("://") => {
                Event::InlineHtml(with_urls_linked(&text).into())
            }
            Event::TaskListMarker(is_done) => Event::InlineHtml(checkbox(is_done).into()),
            other => other,
        });
    }
    written
}

/// Like a link, an image's text and HTML's `code` must get no link inside.
fn change_in_open_links(event: &Event<'_>) -> isize {
    match event {
        Event::Start(Tag::Link { .. } | Tag::Image { .. }) => 1,
        Event::End(TagEnd::Link | TagEnd::Image) => -1,
        Event::InlineHtml(tag) if tag.ends_with("/>") => 0,
        Event::InlineHtml(tag) => match tag.split([' ', '>']).next() {
            Some("<a" | "<code") => 1,
            Some("</a" | "</code") => -1,
            _ => 0,
        },
        _ => 0,
    }
}

fn with_urls_linked(mut text: &str) -> String {
    let mut html = String::new();
    while let Some(FoundUrl { before, url, after }) = find_url(text) {
        let url = escape(url);
        html += &format!("{}<a href=\"{url}\">{url}</a>", escape(before));
        text = after;
    }
    html + &escape(text)
}

fn checkbox(is_done: bool) -> &'static str {
    if is_done {
        "<input type=\"checkbox\" aria-label=\"Done\" disabled checked> "
    } else {
        "<input type=\"checkbox\" aria-label=\"Not done\" disabled> "
    }
}
