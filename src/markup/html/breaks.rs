//! Tells browsers where a long name may be broken, so that they need not break it in mid-word.

use super::prose::push_escaped;

/// A name of at most this many bytes fits into any column.
const LONGEST_UNBROKEN: usize = 18;
/// An ending such as `io` would look lost on a line of its own.
const SHORTEST_ENDING: usize = 4;

/// Escapes a name, and allows a break after each dot and slash and before each new word.
pub fn with_breaks(name: &str) -> String {
    let mut html = String::with_capacity(name.len() * 2);
    let mut copied_up_to = 0;
    if name.len() > LONGEST_UNBROKEN {
        for (offset, pair) in (1..).zip(name.as_bytes().windows(2)) {
            let starts_word = pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
            let may_break = starts_word || b"./_".contains(&pair[0]);
            if may_break && name.len() - offset >= SHORTEST_ENDING {
                push_escaped(&name[copied_up_to..offset], &mut html);
                html.push_str("<wbr>");
                copied_up_to = offset;
            }
        }
    }
    push_escaped(&name[copied_up_to..], &mut html);
    html
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_name_gets_breaks() {
        assert_eq!(with_breaks("BackupPlan"), "BackupPlan");
        assert_eq!(
            with_breaks("storage.example.com/<é>BackupPlan"),
            "storage.<wbr>example.<wbr>com/<wbr>&lt;é&gt;Backup<wbr>Plan"
        );
    }
}
