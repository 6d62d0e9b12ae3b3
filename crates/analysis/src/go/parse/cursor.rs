//! Moves through the tokens of a Go file.

use crdbook_core::diagnostic::Diagnostic;
use gosyn::token::{Keyword, Operator, Token as Lexeme};

use super::tokens::Token;
use crate::go::comment::Comment;
use crate::go::syntax::Name;

pub type Parsed<T> = Result<T, Diagnostic>;

/// A copy of a cursor can look ahead without moving the original.
#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    /// The last token marks the end of the file, and the cursor never passes it.
    tokens: &'t [Token],
    offset: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(tokens: &'t [Token]) -> Self {
        Self { tokens, offset: 0 }
    }

    pub fn current(&self) -> &'t Token {
        &self.tokens[self.offset]
    }

    pub fn is_at_end(&self) -> bool {
        self.current().lexeme.is_none()
    }

    /// Passes the current token. At an opening bracket, it passes all up to the closing one.
    pub fn skip(&mut self) {
        let token = self.current();
        if token.closing_bracket().is_some() {
            self.offset += token.enclosed + 2;
        } else if !self.is_at_end() {
            self.offset += 1;
        }
    }

    /// Passes the operator or single bracket if it comes next, and says whether it did.
    pub fn take(&mut self, operator: Operator) -> bool {
        self.take_lexeme(Lexeme::Operator(operator))
    }

    pub fn take_keyword(&mut self, keyword: Keyword) -> bool {
        self.take_lexeme(Lexeme::Keyword(keyword))
    }

    pub fn take_string(&mut self) -> Option<String> {
        let string = self.current().string()?;
        self.skip();
        Some(string)
    }

    pub fn identifier(&mut self) -> Parsed<String> {
        let name = self
            .current()
            .identifier()
            .ok_or_else(|| self.expected("a name"))?;
        self.skip();
        Ok(name.to_owned())
    }

    /// Reads names with commas between them.
    pub fn identifiers(&mut self) -> Parsed<Vec<String>> {
        let mut names = vec![self.identifier()?];
        while self.take(Operator::Comma) {
            names.push(self.identifier()?);
        }
        Ok(names)
    }

    pub fn qualified_name(&mut self) -> Parsed<Name> {
        let first = self.identifier()?;
        if self.take(Operator::Dot) {
            Ok(Name {
                qualifier: Some(first),
                name: self.identifier()?,
            })
        } else {
            Ok(Name {
                qualifier: None,
                name: first,
            })
        }
    }

    /// Go ends a statement at a line break, unless the line ends with an operator or a comma.
    pub fn is_at_statement_end(&self) -> bool {
        let token = self.current();
        if self.is_at_end() || token.is(Operator::SemiColon) || token.is_closing_bracket() {
            return true;
        }

        let previous = self.previous();
        token.starts_line
            && (previous.is_closing_bracket()
                || matches!(previous.lexeme, Some(Lexeme::Literal(..))))
    }

    pub fn end_statement(&mut self) -> Parsed<()> {
        if !self.is_at_statement_end() {
            return Err(self.expected("the end of the line"));
        }
        self.take(Operator::SemiColon);
        Ok(())
    }

    /// Passes the tokens up to the end of the statement, and returns them.
    pub fn rest_of_statement(&mut self) -> &'t [Token] {
        let start = self.offset;
        while !self.is_at_statement_end() {
            self.skip();
        }
        &self.tokens[start..self.offset]
    }

    /// Reads the comment of the declaration that began at `first`, and has just been passed.
    pub fn comment_since(&self, first: &Token) -> Comment {
        first.comment_up_to(self.previous())
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        Diagnostic::error(format!("expected {what}")).at(self.current().position)
    }

    fn previous(&self) -> &'t Token {
        &self.tokens[self.offset.saturating_sub(1)]
    }

    fn take_lexeme(&mut self, lexeme: Lexeme) -> bool {
        let is_next = self.current().lexeme == Some(lexeme);
        if is_next {
            self.offset += 1;
        }
        is_next
    }
}
