//! The names and descriptors of a class's members, end to end in one allocation.

use std::ops::Index;

/// A place in [`Texts`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextId {
    start: u32,
    end: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Texts(String);

impl Texts {
    /// All texts together must stay below 4 GiB.
    #[inline]
    pub fn push(&mut self, text: &str) -> TextId {
        let start = self.0.len() as u32;
        self.0.push_str(text);
        TextId { start, end: self.0.len() as u32 }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Unlike comparing `self[id]`, it reads no text of another length.
    #[inline]
    pub fn is(&self, id: TextId, text: &str) -> bool {
        self.0.as_bytes().get(id.start as usize..id.end as usize) == Some(text.as_bytes())
    }
}

impl Index<TextId> for Texts {
    type Output = str;

    #[inline]
    fn index(&self, id: TextId) -> &str {
        &self.0[id.start as usize..id.end as usize]
    }
}
