//! Cuts Go text into tokens that know their place, their comments and their closing bracket.

use std::str::Chars;

use crdbook_core::diagnostic::{Diagnostic, Position};
use gosyn::token::{LitKind, Operator, Token as Lexeme};

use crate::go::comment::{Comment, WrittenComment};
use crate::go::strings::unquote;

pub struct Token {
    /// The token that marks the end of the file has none.
    pub lexeme: Option<Lexeme>,
    pub position: Position,
    pub starts_line: bool,
    /// For an opening bracket, the number of tokens between it and the one that closes it.
    pub enclosed: usize,
    /// The comments between the token before and this one. Blank lines part them into groups.
    comment_groups: Vec<CommentGroup>,
    /// A comment that follows this token on its line.
    trailing_comment: Option<WrittenComment>,
}

struct CommentGroup {
    comments: Vec<WrittenComment>,
    last_line: u32,
}

/// The last token always marks the end of the file.
pub fn tokenize(text: &str) -> Result<Vec<Token>, Diagnostic> {
    let lexemes = gosyn::tokenize_source(text).map_err(|_| first_bad_token(text))?;

    let mut reader = TextReader {
        letters: text.chars(),
        offset: 0,
        position: Position::new(1, 1),
    };
    let mut builder = Builder::default();
    for lexeme in lexemes {
        let start = reader.move_to(lexeme.start);
        let last_line = reader.move_to(lexeme.end).line;
        match lexeme.token {
            Lexeme::Comment(comment) => builder.add_comment(comment, start, last_line),
            other => builder.add_token(Some(other), start, last_line),
        }
    }
    builder.add_token(None, reader.position, reader.position.line);

    let mut tokens = builder.tokens;
    pair_brackets(&mut tokens)?;
    Ok(tokens)
}

fn first_bad_token(text: &str) -> Diagnostic {
    // gosyn gives the first two lines the same number. After an empty line, its numbers are right.
    let error = gosyn::tokenize_source(format!("\n{text}")).err();
    match error.as_ref().and_then(|error| error.downcast_ref()) {
        Some(gosyn::Error::Else {
            location: (line, offset),
            reason,
            ..
        }) => Diagnostic::error(reason).at(Position::new(*line, offset + 1)),
        _ => Diagnostic::error("this is not Go").at(Position::new(1, 1)),
    }
}

/// Turns gosyn's offsets, which count characters, into lines and columns.
struct TextReader<'a> {
    letters: Chars<'a>,
    offset: usize,
    position: Position,
}

impl TextReader<'_> {
    fn move_to(&mut self, offset: usize) -> Position {
        for letter in self
            .letters
            .by_ref()
            .take(offset.saturating_sub(self.offset))
        {
            if letter == '\n' {
                self.position = Position {
                    line: self.position.line + 1,
                    column: 1,
                };
            } else {
                self.position.column += 1;
            }
        }
        self.offset = self.offset.max(offset);
        self.position
    }
}

#[derive(Default)]
struct Builder {
    tokens: Vec<Token>,
    /// The comments since the last token.
    comment_groups: Vec<CommentGroup>,
    /// The line on which the last token ended.
    last_line: u32,
}

impl Builder {
    fn add_comment(&mut self, text: String, position: Position, last_line: u32) {
        let first_line = position.line;
        let comment = WrittenComment { text, position };
        if let Some(previous) = self
            .tokens
            .last_mut()
            .filter(|_| first_line == self.last_line)
        {
            previous.trailing_comment = Some(comment);
            return;
        }

        match self.comment_groups.last_mut() {
            Some(group) if first_line <= group.last_line + 1 => {
                group.comments.push(comment);
                group.last_line = last_line;
            }
            _ => self.comment_groups.push(CommentGroup {
                comments: vec![comment],
                last_line,
            }),
        }
    }

    fn add_token(&mut self, lexeme: Option<Lexeme>, position: Position, last_line: u32) {
        self.tokens.push(Token {
            lexeme,
            position,
            starts_line: position.line > self.last_line,
            enclosed: 0,
            comment_groups: std::mem::take(&mut self.comment_groups),
            trailing_comment: None,
        });
        self.last_line = last_line;
    }
}

fn pair_brackets(tokens: &mut [Token]) -> Result<(), Diagnostic> {
    let mut open = Vec::new();
    for index in 0..tokens.len() {
        let token = &tokens[index];
        if let Some(closing) = token.closing_bracket() {
            open.push((index, closing));
        } else if token.is_closing_bracket() {
            if let Some((opening, _)) = open.pop_if(|(_, closing)| token.is(*closing)) {
                tokens[opening].enclosed = index - opening - 1;
            } else if open.iter().any(|(_, closing)| token.is(*closing)) {
                // It closes an outer bracket, so the fault is with the innermost.
                break;
            } else {
                let error = Diagnostic::error("this bracket closes none that is open");
                return Err(error.at(token.position));
            }
        }
    }

    match open.pop() {
        Some((opening, _)) => {
            Err(Diagnostic::error("this bracket is never closed").at(tokens[opening].position))
        }
        None => Ok(()),
    }
}

impl Token {
    pub fn is(&self, operator: Operator) -> bool {
        self.lexeme == Some(Lexeme::Operator(operator))
    }

    /// Returns the bracket that closes this one, if it is an opening bracket.
    pub fn closing_bracket(&self) -> Option<Operator> {
        match self.lexeme {
            Some(Lexeme::Operator(Operator::ParenLeft)) => Some(Operator::ParenRight),
            Some(Lexeme::Operator(Operator::BarackLeft)) => Some(Operator::BarackRight),
            Some(Lexeme::Operator(Operator::BraceLeft)) => Some(Operator::BraceRight),
            _ => None,
        }
    }

    pub fn is_closing_bracket(&self) -> bool {
        self.is(Operator::ParenRight)
            || self.is(Operator::BarackRight)
            || self.is(Operator::BraceRight)
    }

    /// Returns the token as it was written, if it is a literal or a name of that sort.
    pub fn literal(&self, sort: LitKind) -> Option<&str> {
        match &self.lexeme {
            Some(Lexeme::Literal(own_sort, written)) if *own_sort == sort => Some(written),
            _ => None,
        }
    }

    pub fn identifier(&self) -> Option<&str> {
        self.literal(LitKind::Ident)
    }

    pub fn string(&self) -> Option<String> {
        unquote(self.literal(LitKind::String)?)
    }

    pub fn comments_before(&self) -> impl Iterator<Item = &WrittenComment> + Clone {
        self.comment_groups.iter().flat_map(|group| &group.comments)
    }

    /// Lists the comments before it that a blank line parts from it.
    pub fn detached_comments(&self) -> impl Iterator<Item = &WrittenComment> {
        let groups = self.comment_groups.iter();
        groups
            .filter(|group| !self.is_right_below(group))
            .flat_map(|group| &group.comments)
    }

    /// Reads the comment of a declaration that runs from this token to `last`.
    ///
    /// That is the comment right above it, or else the one at its end. As in controller-gen, the
    /// markers of the nearest comment above that count too.
    pub fn comment_up_to(&self, last: &Self) -> Comment {
        let mut groups = self.comment_groups.iter().rev().peekable();
        let right_above = groups.next_if(|group| self.is_right_below(group));
        let mut comment = Comment::of(right_above.iter().flat_map(|group| &group.comments));

        if comment.text.is_empty() {
            comment.text = Comment::of(&last.trailing_comment).text;
        }
        if let Some(further_up) = groups.next() {
            let markers = further_up
                .comments
                .iter()
                .filter_map(WrittenComment::marker);
            comment.markers.splice(0..0, markers);
        }
        comment
    }

    fn is_right_below(&self, group: &CommentGroup) -> bool {
        self.lexeme.is_some() && group.last_line + 1 >= self.position.line
    }
}
