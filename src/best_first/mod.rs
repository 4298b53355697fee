//! The parts that every best-first search here is made of. They know nothing of what their nodes stand for.

pub mod frontier;
pub mod landmarks;
pub mod queue;

/// In place of an index.
pub const NONE: u32 = u32::MAX;
