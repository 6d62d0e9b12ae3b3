//! Parses the declarations of a Go file.
//!
//! gosyn cuts the text into tokens. Its own parser is not used, because it attaches a comment at
//! the end of a line to the next declaration, and can panic on a broken function. This one jumps
//! over the bodies of functions, so it also reads those that a newer Go allows.

mod constants;
mod cursor;
mod tokens;
mod types;

use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use gosyn::token::{Keyword, Operator};

use super::comment::WrittenComment;
use super::syntax::{File, Import, Method};

use constants::ConstantGroup;
use cursor::{Cursor, Parsed};
use tokens::Token;

pub fn parse(text: &str, name: &Arc<str>) -> Result<File, Diagnostic> {
    let parsed = tokens::tokenize(text).and_then(|tokens| file(&tokens));
    let file = parsed.map_err(|error| error.in_file(Arc::clone(name)))?;
    Ok(File {
        name: Arc::clone(name),
        ..file
    })
}

fn file(tokens: &[Token]) -> Parsed<File> {
    let mut cursor = Cursor::new(tokens);
    let opening_comments = cursor.current().comments_before();
    let mut file = File {
        is_ignored: opening_comments
            .clone()
            .any(|comment| comment.text.trim_end() == "//go:build ignore"),
        package_markers: markers_in(opening_comments),
        markers: markers_in(tokens.iter().flat_map(Token::comments_before)),
        ..File::default()
    };

    file.package_comment = cursor.current().comment_up_to(cursor.current()).text;
    if !cursor.take_keyword(Keyword::Package) {
        return Err(cursor.expected("`package`"));
    }
    file.package = cursor.identifier()?;
    cursor.end_statement()?;

    loop {
        let detached = cursor.current().detached_comments();
        file.package_markers.extend(markers_in(detached));
        if cursor.is_at_end() {
            return Ok(file);
        }
        declaration(&mut cursor, &mut file)?;
        cursor.end_statement()?;
    }
}

fn markers_in<'a>(comments: impl Iterator<Item = &'a WrittenComment>) -> Vec<String> {
    let markers = comments.filter_map(WrittenComment::marker);
    markers.map(|marker| marker.text).collect()
}

fn declaration(cursor: &mut Cursor<'_>, file: &mut File) -> Parsed<()> {
    let keyword = cursor.current();
    if cursor.take_keyword(Keyword::Import) {
        file.imports
            .extend(one_or_group(cursor, keyword, |cursor, _| import(cursor))?);
    } else if cursor.take_keyword(Keyword::Type) {
        file.types
            .extend(one_or_group(cursor, keyword, types::declaration)?);
    } else if cursor.take_keyword(Keyword::Const) {
        let mut group = ConstantGroup::default();
        let lines = one_or_group(cursor, keyword, |cursor, first| group.line(cursor, first))?;
        file.constants.extend(lines.into_iter().flatten());
    } else if cursor.take_keyword(Keyword::Var) {
        note_registration(cursor.rest_of_statement(), file);
    } else if cursor.take_keyword(Keyword::Func) {
        file.marshal_methods
            .extend(marshal_method(cursor.rest_of_statement()));
    } else {
        return Err(cursor.expected("a declaration"));
    }
    Ok(())
}

/// Reads what follows a keyword: one item, or several in round brackets.
///
/// `read_item` also gets the token above which the item's comment stands.
fn one_or_group<'t, T>(
    cursor: &mut Cursor<'t>,
    keyword: &'t Token,
    mut read_item: impl FnMut(&mut Cursor<'t>, &'t Token) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    if !cursor.take(Operator::ParenLeft) {
        return Ok(vec![read_item(cursor, keyword)?]);
    }

    let mut items = Vec::new();
    while !cursor.take(Operator::ParenRight) {
        let first = cursor.current();
        items.push(read_item(cursor, first)?);
        cursor.end_statement()?;
    }
    Ok(items)
}

fn import(cursor: &mut Cursor<'_>) -> Parsed<Import> {
    let alias = if cursor.take(Operator::Dot) {
        Some(".".to_owned())
    } else {
        cursor.identifier().ok()
    };
    let path = cursor
        .take_string()
        .ok_or_else(|| cursor.expected("an import path"))?;
    Ok(Import { alias, path })
}

/// Returns `None` for any function but the methods `MarshalText`, `MarshalJSON` and `UnmarshalJSON`.
fn marshal_method(function: &[Token]) -> Option<Method> {
    let (opening, following) = function.split_first()?;
    let (receiver, after) = following.split_at_checked(opening.enclosed)?;
    let [_closing, name, ..] = after else {
        return None;
    };

    let receiver = receiver.last()?.identifier()?;
    let name = name.identifier()?;
    matches!(name, "MarshalText" | "MarshalJSON" | "UnmarshalJSON").then(|| Method {
        receiver: receiver.to_owned(),
        name: name.to_owned(),
    })
}

/// Looks among variables for `GroupVersion = schema.GroupVersion{Group: "…", Version: "…"}`.
fn note_registration(tokens: &[Token], file: &mut File) {
    let Some(members) = (0..tokens.len()).find_map(|start| registration_at(&tokens[start..]))
    else {
        return;
    };
    file.registered_group = string_under("Group", members);
    file.registered_version = string_under("Version", members);
}

/// Returns what stands in the braces. A variable of any other name may be about another group.
fn registration_at(tokens: &[Token]) -> Option<&[Token]> {
    let [
        variable,
        assign,
        _package,
        _dot,
        _type,
        opening,
        following @ ..,
    ] = tokens
    else {
        return None;
    };
    let is_registration = matches!(
        variable.identifier(),
        Some("GroupVersion" | "SchemeGroupVersion")
    ) && assign.is(Operator::Assign)
        && opening.is(Operator::BraceLeft);
    is_registration.then(|| &following[..opening.enclosed])
}

fn string_under(key: &str, members: &[Token]) -> Option<String> {
    members
        .split(|token| token.is(Operator::Comma))
        .find_map(|member| match member {
            [name, _colon, value] if name.identifier() == Some(key) => value.string(),
            _ => None,
        })
}
