//! Moves the code of a description out of its cell, where a flavour would run it into one line.

use std::sync::Arc;

use crdbook_core::markdown::prose::{Block, Inline};
use serde::Serialize;

use super::Reference;
use crate::markup::TextPosition;
use crate::view::levels::Levels;

/// A block of code to show under a table.
#[derive(Clone, Serialize)]
pub struct Listing {
    /// Words such as "Code 2 of `matches`".
    caption: String,
    code: String,
}

pub struct Cell {
    pub text: String,
    pub listings: Vec<Listing>,
}

impl Reference<'_> {
    /// Writes the cell that describes `owner`, which is a field or a value.
    pub(super) fn cell(self, mut levels: Levels, owner: &Inline) -> Cell {
        let markup = self.markup();

        let mut moved = Vec::new();
        if !markup.has_listings_in_cells() {
            for prose in levels.prose_mut() {
                move_out_code(Arc::make_mut(prose), &mut moved);
            }
        }

        let listings = moved.iter().zip(1..).map(|(code, number)| {
            let caption = [Inline::text(format!("Code {number} of ")), owner.clone()];
            Listing {
                caption: markup.phrase(&caption, TextPosition::InLine),
                code: markup.listing(code, ""),
            }
        });
        Cell {
            text: markup.field_cell(&levels),
            listings: listings.collect(),
        }
    }
}

/// Code of one line reads well enough where it is.
fn move_out_code(blocks: &mut [Block], moved: &mut Vec<String>) {
    for block in blocks {
        match block {
            Block::Code(code) if code.contains('\n') => {
                moved.push(std::mem::take(code));
                let pointer = format!("(see code {} under the table)", moved.len());
                *block = Block::Paragraph(vec![Inline::Text(pointer)]);
            }
            Block::List(items) => {
                for item in items {
                    move_out_code(&mut item.blocks, moved);
                }
            }
            Block::Code(_) | Block::Paragraph(_) => {}
        }
    }
}
