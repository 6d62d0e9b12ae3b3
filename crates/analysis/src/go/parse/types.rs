//! Parses type declarations, and the types in them.

use crdbook_core::limits;
use gosyn::token::{Keyword, LitKind, Operator, Token as Lexeme};

use super::cursor::{Cursor, Parsed};
use super::tokens::Token;
use crate::go::syntax::{StructField, TypeDeclaration, TypeExpression};

/// `first` is the token above which its comment stands.
pub fn declaration<'t>(cursor: &mut Cursor<'t>, first: &'t Token) -> Parsed<TypeDeclaration> {
    let position = cursor.current().position;
    let name = cursor.identifier()?;
    let parameters = if is_at_parameters(*cursor) {
        parameters(cursor)?
    } else {
        Vec::new()
    };
    let is_alias = cursor.take(Operator::Assign);
    let definition = expression(cursor, 0)?;

    Ok(TypeDeclaration {
        name,
        parameters,
        is_alias,
        definition,
        comment: cursor.comment_since(first),
        position,
    })
}

/// Tells `[T any]` from the length of an array, such as `[4]`, `[size]` or `[2 * size]`.
fn is_at_parameters(mut ahead: Cursor<'_>) -> bool {
    if !ahead.take(Operator::BarackLeft) || ahead.identifier().is_err() {
        return false;
    }

    // An operator goes on with a sum. The few below start a constraint or a further parameter.
    let next = ahead.current();
    !matches!(next.lexeme, Some(Lexeme::Operator(_)))
        || next.is(Operator::Comma)
        || next.is(Operator::Tiled)
        || next.is(Operator::BarackLeft)
}

/// Reads `[K comparable, V any]` as `K` and `V`.
fn parameters(cursor: &mut Cursor<'_>) -> Parsed<Vec<String>> {
    let mut names = Vec::new();
    cursor.take(Operator::BarackLeft);
    while !cursor.take(Operator::BarackRight) {
        names.push(cursor.identifier()?);
        while !cursor.take(Operator::Comma) && !cursor.current().is_closing_bracket() {
            cursor.skip();
        }
    }
    Ok(names)
}

/// `depth` counts the types that this one stands in.
fn expression(cursor: &mut Cursor<'_>, depth: usize) -> Parsed<TypeExpression> {
    if depth > limits::NESTING {
        return Err(limits::nested_too_deeply().at(cursor.current().position));
    }
    let inner = depth + 1;

    if cursor.take(Operator::Star) {
        expression(cursor, inner)
    } else if cursor.take(Operator::ParenLeft) {
        let enclosed = expression(cursor, inner)?;
        close(cursor, Operator::ParenRight)?;
        Ok(enclosed)
    } else if cursor.current().is(Operator::BarackLeft) {
        list(cursor, inner)
    } else if cursor.take_keyword(Keyword::Map) {
        cursor.skip();
        Ok(TypeExpression::Map(Box::new(expression(cursor, inner)?)))
    } else if cursor.take_keyword(Keyword::Struct) {
        Ok(TypeExpression::Struct(struct_fields(cursor, inner)?))
    } else if cursor.current().identifier().is_some() {
        named(cursor, inner)
    } else {
        skip_type_without_json(cursor, inner)?;
        Ok(TypeExpression::Other)
    }
}

fn list(cursor: &mut Cursor<'_>, depth: usize) -> Parsed<TypeExpression> {
    let is_slice = cursor.current().enclosed == 0;
    cursor.skip();
    let has_bytes = matches!(cursor.current().identifier(), Some("byte" | "uint8"));
    let item = expression(cursor, depth)?;

    if is_slice && has_bytes {
        Ok(TypeExpression::Bytes)
    } else {
        Ok(TypeExpression::List(Box::new(item)))
    }
}

fn named(cursor: &mut Cursor<'_>, depth: usize) -> Parsed<TypeExpression> {
    let name = cursor.qualified_name()?;

    let mut arguments = Vec::new();
    if !cursor.is_at_statement_end() && cursor.take(Operator::BarackLeft) {
        while !cursor.take(Operator::BarackRight) {
            arguments.push(expression(cursor, depth)?);
            cursor.take(Operator::Comma);
        }
    }
    Ok(TypeExpression::Named { name, arguments })
}

/// Passes an interface, a channel or a function.
fn skip_type_without_json(cursor: &mut Cursor<'_>, depth: usize) -> Parsed<()> {
    if cursor.take_keyword(Keyword::Interface) {
        cursor.skip();
    } else if cursor.take(Operator::Arrow) || cursor.take_keyword(Keyword::Chan) {
        expression(cursor, depth)?;
    } else if cursor.take_keyword(Keyword::Func) {
        cursor.skip();
        if cursor.current().is(Operator::ParenLeft) && !cursor.is_at_statement_end() {
            cursor.skip();
        } else if !is_at_end_of_type(cursor) {
            expression(cursor, depth)?;
        }
    } else {
        return Err(cursor.expected("a type"));
    }
    Ok(())
}

fn struct_fields(cursor: &mut Cursor<'_>, depth: usize) -> Parsed<Vec<StructField>> {
    if !cursor.take(Operator::BraceLeft) {
        return Err(cursor.expected("`{`"));
    }

    let mut fields = Vec::new();
    while !cursor.take(Operator::BraceRight) {
        fields.push(struct_field(cursor, depth)?);
        cursor.end_statement()?;
    }
    Ok(fields)
}

fn struct_field(cursor: &mut Cursor<'_>, depth: usize) -> Parsed<StructField> {
    let first = cursor.current();
    let names = if is_at_embedded_field(*cursor) {
        Vec::new()
    } else {
        cursor.identifiers()?
    };
    let field_type = expression(cursor, depth)?;

    let mut tag = String::new();
    if !cursor.is_at_statement_end() && cursor.current().literal(LitKind::String).is_some() {
        tag = cursor.current().string().unwrap_or_default();
        cursor.skip();
    }
    Ok(StructField {
        names,
        field_type,
        tag,
        comment: cursor.comment_since(first),
        position: first.position,
    })
}

/// An embedded field is a type alone, such as `Base`, `*pkg.Base` or `Base[T]`.
fn is_at_embedded_field(mut ahead: Cursor<'_>) -> bool {
    if ahead.current().is(Operator::Star) {
        return true;
    }
    if ahead.qualified_name().is_err() {
        return false;
    }
    if !ahead.is_at_statement_end() && ahead.current().is(Operator::BarackLeft) {
        ahead.skip();
    }
    !ahead.current().is(Operator::Comma) && is_at_end_of_type(&ahead)
}

fn is_at_end_of_type(cursor: &Cursor<'_>) -> bool {
    let next = cursor.current();
    cursor.is_at_statement_end()
        || next.is(Operator::Comma)
        || next.literal(LitKind::String).is_some()
}

fn close(cursor: &mut Cursor<'_>, bracket: Operator) -> Parsed<()> {
    if cursor.take(bracket) {
        Ok(())
    } else {
        Err(cursor.expected("a closing bracket"))
    }
}
