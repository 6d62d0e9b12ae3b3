//! Tells from its tokens whether a rule is deeper than the server allows.
//!
//! This comes before parsing. The parser builds `1 + 1 + …` to any depth, and merely to drop such
//! a tree overflows the stack.

use cel::parser::pratt_parser::{Lexer, TokenKind};

/// The server allows this many operators above one value, and as many levels of nesting.
pub const DEEPEST: u16 = 250;

/// What stands between two operands, from the loosest binding to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Operator {
    Bracket,
    Comma,
    /// The `:` of a condition.
    Else,
    /// The `?` of a condition.
    Then,
    /// `&&` and `||`, whose chains are flat.
    Logic,
    Relation,
    Sum,
    Product,
    /// `a.b` and `a[b]`.
    Member,
}

use Operator::{Bracket, Comma, Else, Logic, Member, Product, Relation, Sum, Then};

/// An operator whose right side has not ended yet.
struct Open {
    operator: Operator,
    depth_of_left_side: usize,
}

#[derive(Default)]
struct Gauge {
    open: Vec<Open>,
    /// How many operators stand above the deepest value of the latest operand.
    depth: usize,
}

pub fn is_too_deep(source: &str) -> bool {
    let deepest = usize::from(DEEPEST);
    if source.len() < deepest {
        return false;
    }

    let mut lexer = Lexer::new(source);
    let mut gauge = Gauge::default();
    let mut previous = TokenKind::TokLeftParen;
    loop {
        match lexer.lex().kind {
            TokenKind::TokEnd => break,
            TokenKind::TokWhitespace | TokenKind::TokComment => {}
            token => {
                gauge.take(token, previous);
                previous = token;
            }
        }
        if gauge.open.len() >= deepest && gauge.nesting() > deepest {
            return true;
        }
    }

    gauge.close_while(|_| true);
    gauge.depth > deepest
}

impl Gauge {
    fn take(&mut self, token: TokenKind, previous: TokenKind) {
        use TokenKind::*;

        match token {
            TokLeftBracket if ends_an_operand(previous) => {
                self.chain(Member);
                self.begin(Bracket);
            }
            TokLeftParen | TokLeftBracket | TokLeftBrace => self.begin(Bracket),
            TokRightParen | TokRightBracket | TokRightBrace => {
                self.close_while(|open| open > Bracket);
                self.close();
            }
            // The parser cancels equal signs, but it nests `!-!-…`.
            TokExclamation if previous == TokMinus => self.chain(Member),
            // Here a sign or a `?` belongs to the operand, as in `-a` and `a.?b`.
            TokMinus | TokQuestion if !ends_an_operand(previous) => {}
            TokQuestion => self.chain(Then),
            TokColon => self.take_colon(),
            TokComma => self.chain(Comma),
            TokLogicalAnd | TokLogicalOr => self.chain(Logic),
            TokEqualEqual | TokExclamationEqual | TokIn => self.chain(Relation),
            TokLess | TokLessEqual | TokGreater | TokGreaterEqual => self.chain(Relation),
            TokPlus | TokMinus => self.chain(Sum),
            TokAsterisk | TokSlash | TokPercent => self.chain(Product),
            TokDot => self.chain(Member),
            _ => {}
        }
    }

    /// A colon belongs to a condition, or else follows the key of a map.
    fn take_colon(&mut self) {
        self.close_while(|open| open > Then);
        match self.open.last_mut() {
            Some(condition) if condition.operator == Then => {
                condition.operator = Else;
                condition.depth_of_left_side = condition.depth_of_left_side.max(self.depth);
                self.depth = 0;
            }
            _ => self.chain(Comma),
        }
    }

    /// Takes an operator whose left side is all before it that binds as tightly.
    fn chain(&mut self, operator: Operator) {
        self.close_while(|open| open >= operator);
        self.begin(operator);
    }

    fn begin(&mut self, operator: Operator) {
        self.open.push(Open {
            operator,
            depth_of_left_side: std::mem::take(&mut self.depth),
        });
    }

    fn close_while(&mut self, has_ended: impl Fn(Operator) -> bool) {
        while self
            .open
            .last()
            .is_some_and(|open| has_ended(open.operator))
        {
            self.close();
        }
    }

    fn close(&mut self) {
        if let Some(open) = self.open.pop() {
            let is_a_level = !matches!(open.operator, Bracket | Comma | Logic);
            self.depth = self.depth.max(open.depth_of_left_side) + usize::from(is_a_level);
        }
    }

    /// The server counts how often each part of its grammar is inside itself. A bracket enters all.
    fn nesting(&self) -> usize {
        let count = |wanted: &[Operator]| {
            let all = self.open.iter();
            all.filter(|open| wanted.contains(&open.operator)).count()
        };
        let in_one_part = count(&[Else])
            .max(count(&[Relation]))
            .max(count(&[Sum, Product]));
        1 + count(&[Bracket]) + in_one_part
    }
}

fn ends_an_operand(token: TokenKind) -> bool {
    use TokenKind::*;

    let is_name = matches!(token, TokIdent | TokReservedWord);
    let is_constant = matches!(token, TokNull | TokTrue | TokFalse | TokString | TokBytes);
    let is_number = matches!(token, TokInt | TokUint | TokFloat);
    let is_closing = matches!(token, TokRightParen | TokRightBracket | TokRightBrace);
    is_name || is_constant || is_number || is_closing
}
