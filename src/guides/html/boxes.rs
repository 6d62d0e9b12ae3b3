//! Writes notes and tabs as HTML. Each is a block quote: one of GitHub's alerts, or from `commonmark`.

use std::iter::Peekable;
use std::vec::IntoIter;

use crdbook_core::util::text::capitalized;
use pulldown_cmark::{BlockQuoteKind, Event, Tag, TagEnd};

use super::token::Token;

#[derive(Clone, Copy, PartialEq)]
enum Quote {
    Plain,
    Note,
    Fold,
    Tab,
}

struct BoxWriter<'a> {
    rest: Peekable<IntoIter<Token<'a>>>,
    written: Vec<Token<'a>>,
    open_quotes: Vec<Quote>,
    /// How many tokens had been written when the last set of tabs ended.
    end_of_tabs: Option<usize>,
}

pub fn as_html(tokens: Vec<Token<'_>>) -> Vec<Token<'_>> {
    let mut writer = BoxWriter {
        written: Vec::with_capacity(tokens.len()),
        rest: tokens.into_iter().peekable(),
        open_quotes: Vec::new(),
        end_of_tabs: None,
    };
    while let Some(token) = writer.rest.next() {
        match token.event {
            Event::Start(Tag::BlockQuote(alert)) => writer.open(token, alert),
            Event::End(TagEnd::BlockQuote(_)) => writer.close(token),
            _ => writer.written.push(token),
        }
    }
    writer.written
}

impl<'a> BoxWriter<'a> {
    fn open(&mut self, token: Token<'a>, alert: Option<BlockQuoteKind>) {
        let quote = if let Some(start) = self.rest.next_if(Token::starts_box_label) {
            let inside = self.rest.by_ref().take_while(|token| !token.ends_heading());
            let label = inside.collect();
            let (form, sort) = form_and_sort(&start);
            match form {
                "tab" => self.open_tab(label),
                "folded" => self.open_fold(tone_of(sort), label, ""),
                "unfolded" => self.open_fold(tone_of(sort), label, " open"),
                _ => self.open_note(tone_of(sort), label),
            }
        } else if let Some(alert) = alert {
            let tone = tone_of_alert(alert);
            let event = Event::Text(capitalized(tone).into());
            self.open_note(tone, vec![Token { event, ..token }])
        } else {
            self.written.push(token);
            Quote::Plain
        };
        self.open_quotes.push(quote);
    }

    fn open_note(&mut self, tone: &str, label: Vec<Token<'a>>) -> Quote {
        self.html(&format!(
            "<blockquote class=\"alert markdown-alert-{tone}\">\n"
        ));
        if !label.is_empty() {
            self.label("<p class=\"alert-label\">", label, "</p>\n");
        }
        Quote::Note
    }

    fn open_fold(&mut self, tone: &str, label: Vec<Token<'a>>, attribute: &str) -> Quote {
        self.html(&format!(
            "<details class=\"alert markdown-alert-{tone}\"{attribute}>\n"
        ));
        if !label.is_empty() {
            self.label("<summary class=\"alert-label\">", label, "</summary>\n");
        }
        Quote::Fold
    }

    fn open_tab(&mut self, label: Vec<Token<'a>>) -> Quote {
        // A tab right after another joins its set, whose end is taken back.
        if self.end_of_tabs == Some(self.written.len()) {
            self.written.pop();
        } else {
            self.html("<div class=\"tab-set\">\n");
        }
        self.label(
            "<div class=\"tab\">\n<p class=\"tab-label\">",
            label,
            "</p>\n",
        );
        Quote::Tab
    }

    fn close(&mut self, token: Token<'a>) {
        match self.open_quotes.pop().unwrap_or(Quote::Plain) {
            Quote::Plain => self.written.push(token),
            Quote::Note => self.html("</blockquote>\n"),
            Quote::Fold => self.html("</details>\n"),
            Quote::Tab => {
                self.html("</div>\n");
                self.html("</div>\n");
                self.end_of_tabs = Some(self.written.len());
            }
        }
    }

    fn label(&mut self, before: &str, label: Vec<Token<'a>>, after: &str) {
        self.html(before);
        self.written.extend(label);
        self.html(after);
    }

    fn html(&mut self, html: &str) {
        self.written.push(Token {
            event: Event::Html(html.to_owned().into()),
            range: 0..0,
        });
    }
}

fn form_and_sort<'t>(label: &'t Token<'_>) -> (&'t str, &'t str) {
    let Event::Start(Tag::Heading { classes, .. }) = &label.event else {
        return ("", "");
    };
    let class = |index: usize| classes.get(index).map_or("", |class| class);
    (class(1), class(2))
}

/// Each dialect has its own words for the few colours of a note.
fn tone_of(sort: &str) -> &'static str {
    match sort {
        "tip" | "hint" | "success" | "check" | "done" => "tip",
        "important" => "important",
        "warning" | "warn" | "attention" | "secondary" => "warning",
        "caution" | "danger" | "error" | "failure" | "fail" | "bug" | "missing" => "caution",
        "example" | "quote" | "cite" | "details" => "example",
        _ => "note",
    }
}

fn tone_of_alert(alert: BlockQuoteKind) -> &'static str {
    match alert {
        BlockQuoteKind::Note => "note",
        BlockQuoteKind::Tip => "tip",
        BlockQuoteKind::Important => "important",
        BlockQuoteKind::Warning => "warning",
        BlockQuoteKind::Caution => "caution",
    }
}
