//! Cuts a file at its `---` lines, as kubectl does, so that documents parse in parallel and fail alone.

#[derive(Clone, Copy, Debug)]
pub struct Chunk<'a> {
    pub text: &'a str,
    pub lines_before: usize,
}

pub fn split(text: &str) -> Vec<Chunk<'_>> {
    let bytes = text.as_bytes();
    let mut chunks = Vec::new();
    let (mut start, mut lines_before) = (0, 0);
    let first = text.starts_with("---").then_some(0);
    for marker in first
        .into_iter()
        .chain(memchr::memmem::find_iter(bytes, b"\n---").map(|newline| newline + 1))
    {
        let end = memchr::memchr(b'\n', &bytes[marker..])
            .map_or(text.len(), |length| marker + length + 1);
        let rest = text[marker + 3..end].trim();
        let before = &text[start..marker];
        // A directive belongs to the document after the marker.
        if (rest.is_empty() || rest.starts_with('#'))
            && !before
                .lines()
                .next_back()
                .is_some_and(|line| line.starts_with('%'))
        {
            chunks.push(Chunk {
                text: before,
                lines_before,
            });
            lines_before += memchr::memchr_iter(b'\n', &bytes[start..end]).count();
            start = end;
        }
    }
    chunks.push(Chunk {
        text: &text[start..],
        lines_before,
    });
    chunks.retain(|chunk| !chunk.text.trim().is_empty());
    chunks
}
