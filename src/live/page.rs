//! Items of a log, ready to send.

use bytes::Bytes;

pub(crate) struct Page {
    text: Bytes,
    /// Each item's id, and where its text ends.
    ends: Vec<(i64, usize)>,
    ends_stream: bool,
}

/// Whole items of a page.
pub(crate) struct Piece {
    pub text: Bytes,
    pub last: i64,
    pub ends_stream: bool,
}

impl Page {
    /// From each item's id, its text, and whether it is the last there will be. None if there are no items.
    pub fn of(items: impl Iterator<Item = (i64, String, bool)>) -> Option<Self> {
        let (mut text, mut ends, mut ends_stream) = (String::new(), Vec::new(), false);
        for (id, item, is_last) in items {
            text.push_str(&item);
            ends.push((id, text.len()));
            ends_stream = is_last;
        }
        text.shrink_to_fit();
        (!ends.is_empty()).then(|| Self { text: text.into(), ends, ends_stream })
    }

    pub(super) fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.ends[..])
    }

    /// The items after `after` that fit in `most_bytes`, but at least one. None if the page has no more.
    pub fn piece_after(&self, after: i64, most_bytes: usize) -> Option<Piece> {
        let (before, rest) = self.ends.split_at(self.ends.partition_point(|&(id, _)| id <= after));
        let start = before.last().map_or(0, |&(_, end)| end);
        let count = rest.partition_point(|&(_, end)| end - start <= most_bytes).max(1);
        let &(last, end) = rest.get(count - 1)?;
        Some(Piece { text: self.text.slice(start..end), last, ends_stream: self.ends_stream && count == rest.len() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_holds_whole_items_and_only_the_last_ends_the_stream() {
        let items = [(2, "aa"), (3, "bb"), (7, "cccccc"), (8, "d")];
        let page = Page::of(items.into_iter().map(|(id, text)| (id, text.to_owned(), id == 8))).unwrap();
        let piece = |after| page.piece_after(after, 5).map(|piece| (piece.text, piece.last, piece.ends_stream));
        assert_eq!(piece(0), Some(("aabb".into(), 3, false)));
        assert_eq!(piece(3), Some(("cccccc".into(), 7, false)));
        assert_eq!(piece(7), Some(("d".into(), 8, true)));
        assert_eq!(piece(8), None);
    }
}
