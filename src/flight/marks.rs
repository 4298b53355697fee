//! A number for some of the atlas's nodes, all forgotten at once.

#[derive(Default)]
pub struct Marks {
    /// The round in which each was set, and its value.
    values: Vec<(u32, u32)>,
    round: u32,
}

impl Marks {
    pub fn clear(&mut self) {
        if self.round == u32::MAX {
            *self = Self::default();
        }
        self.round += 1;
    }

    #[inline]
    pub fn get(&self, node: u32) -> Option<u32> {
        self.values.get(node as usize).filter(|value| value.0 == self.round).map(|value| value.1)
    }

    #[inline]
    pub fn set(&mut self, node: u32, value: u32) {
        if self.values.len() <= node as usize {
            self.values.resize(node as usize + 1, (0, 0));
        }
        self.values[node as usize] = (self.round, value);
    }
}
