//! The way by which the server's estimator leads from a part of a rule back to the schema.

use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Copy)]
pub enum Turn<'e> {
    /// A variable or a field, as the rule spells it.
    Name(&'e str),
    /// An item of a list, or a value of a map.
    Element,
    Key,
    Index,
}

/// The server keeps a trail in a Go slice, and extends it with `append`.
///
/// So two trails with the same start can share their memory, and the later one overwrites the
/// earlier. In `self.a.all(x, x.b.all(y, y != x.c))`, the inner loop counts as many rounds as `x.c`
/// has characters. This type shares its memory in the same way.
#[derive(Clone, Default)]
pub struct Trail<'e> {
    memory: Rc<RefCell<Vec<Turn<'e>>>>,
    length: usize,
}

impl<'e> Trail<'e> {
    pub fn then(&self, turn: Turn<'e>) -> Self {
        // Go doubles the room of a slice when it is full.
        let is_full = self.length == 0 || self.length.is_power_of_two();
        let memory = if is_full {
            Rc::new(RefCell::new(self.turns()))
        } else {
            Rc::clone(&self.memory)
        };

        {
            let mut turns = memory.borrow_mut();
            match turns.get_mut(self.length) {
                Some(earlier) => *earlier = turn,
                None => turns.push(turn),
            }
        }
        Self {
            memory,
            length: self.length + 1,
        }
    }

    pub fn turns(&self) -> Vec<Turn<'e>> {
        self.memory.borrow()[..self.length].to_vec()
    }
}
