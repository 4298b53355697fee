//! A tree that follows edits. It is built when first asked, and again once edits have worn it.

use std::sync::OnceLock;

use super::Tree;
use super::build::Entry;
use super::edit::EditableTree;
use crate::geometry::Bounds;

#[derive(Default)]
pub struct LiveTree {
    built: OnceLock<EditableTree>,
}

impl LiveTree {
    /// `items` lists everything that the tree should hold now.
    #[inline]
    pub fn get<I: Iterator<Item = Entry>>(&self, items: impl FnOnce() -> I) -> &Tree {
        &self.built.get_or_init(|| EditableTree::new(Tree::new(items()))).tree
    }

    /// `None` removes the item.
    pub fn set(&mut self, item: u32, bounds: Option<Bounds>) {
        if let Some(tree) = self.built.get_mut() {
            tree.set(item, bounds);
            if tree.patience < 0 {
                self.built.take();
            }
        }
    }
}
