//! Builds a tree from all its items at once, by the surface area heuristic.

use smallvec::SmallVec;

use super::{Bvh, ITEM, LANES, Node};
use crate::base::geometry::Bounds;

/// Below this depth groups are halved, which adds at most 9 levels. Insertions add fewer than the rest.
const HEURISTIC_DEPTH: usize = 10;
pub(super) const MAX_DEPTH: usize = 32;
const BINS: usize = 16;

pub(super) type Entry = (u32, Bounds);

impl Bvh {
    pub fn new(items: impl Iterator<Item = Entry>) -> Self {
        let mut items: Vec<Entry> = items.collect();
        let mut tree = Self { nodes: Vec::with_capacity(items.len() / 5 + 1) };
        tree.add_node(&mut items, 0);
        tree.nodes.shrink_to_fit();
        tree
    }

    fn add_node(&mut self, items: &mut [Entry], depth: usize) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node::EMPTY);
        let mut groups: SmallVec<[&mut [Entry]; LANES]> = SmallVec::new();
        if items.len() <= LANES {
            groups.extend(items.chunks_mut(1));
        } else {
            groups.push(items);
        }
        while groups.len() < LANES
            && let Some(largest) = (0..groups.len()).max_by_key(|&group| groups[group].len())
            && groups[largest].len() > LANES
        {
            let group = groups.swap_remove(largest);
            let middle = split(group, depth);
            groups.extend(<[_; 2]>::from(group.split_at_mut(middle)));
        }
        // Lone items go first: they are often floors and long walls, which end a cast early.
        groups.sort_by_key(|group| group.len() > 1);
        for (lane, group) in groups.into_iter().enumerate() {
            let (child, bounds) = match *group {
                [(item, bounds)] => (item | ITEM, bounds),
                _ => {
                    let child = self.add_node(group, depth + 1);
                    (child, self.nodes[child as usize].bounds())
                }
            };
            self.nodes[index].set_lane(lane, child, bounds);
        }
        index as u32
    }
}

/// Reorders the items into two groups, and returns the size of the first.
fn split(items: &mut [Entry], depth: usize) -> usize {
    let spread = spread(items);
    let by_area = depth < HEURISTIC_DEPTH && items.len() > LANES * LANES;
    by_area.then(|| split_by_area(items, &spread)).flatten().unwrap_or_else(|| {
        // A multiple of the lane count fills the bottom nodes.
        let middle = items.len().div_ceil(LANES) / 2 * LANES;
        split_at(items, middle, &spread);
        middle
    })
}

/// The bounds of the doubled centres.
pub(super) fn spread(items: &[Entry]) -> Bounds {
    Bounds::of_points(items.iter().map(|(_, bounds)| bounds.low + bounds.high))
}

pub(super) fn split_at(items: &mut [Entry], middle: usize, spread: &Bounds) {
    let axis = (spread.high - spread.low).max_position();
    let centre = |entry: &Entry| entry.1.low[axis] + entry.1.high[axis];
    items.select_nth_unstable_by(middle, |a, b| centre(a).total_cmp(&centre(b)));
}

fn split_by_area(items: &mut [Entry], spread: &Bounds) -> Option<usize> {
    let axis = (spread.high - spread.low).max_position();
    let (low, scale) = (spread.low[axis], BINS as f32 / (spread.high[axis] - spread.low[axis]));
    let bin_of = |bounds: &Bounds| (((bounds.low[axis] + bounds.high[axis] - low) * scale) as usize).min(BINS - 1);
    let join = |a: (usize, Bounds), b: (usize, Bounds)| (a.0 + b.0, a.1.union(b.1));
    let mut bins = [(0, Bounds::EMPTY); BINS];
    for (_, bounds) in items.iter() {
        let bin = &mut bins[bin_of(bounds)];
        *bin = join(*bin, (1, *bounds));
    }
    let (mut below, mut above) = (bins, bins);
    for bin in 1..BINS {
        below[bin] = join(below[bin - 1], bins[bin]);
        above[BINS - 1 - bin] = join(above[BINS - bin], bins[BINS - 1 - bin]);
    }
    let cost =
        |cut: usize| [below[cut - 1], above[cut]].iter().map(|side| side.0 as f32 * side.1.exposure()).sum::<f32>();
    let cut = (1..BINS)
        .filter(|&cut| below[cut - 1].0 > 0 && above[cut].0 > 0)
        .min_by(|&a, &b| cost(a).total_cmp(&cost(b)))?;
    // Lomuto's partition, with no branch to mispredict.
    let mut middle = 0;
    for index in 0..items.len() {
        let is_below = bin_of(&items[index].1) < cut;
        items.swap(index, middle);
        middle += usize::from(is_below);
    }
    Some(middle)
}
