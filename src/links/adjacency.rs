//! Authored links, listed at both their ends so that a search reads no other memory.

use smallvec::SmallVec;

use super::Direction;
use crate::api::link_options::LinkOptions;
use crate::base::bvh::prefetch;
use crate::base::id::Store;

/// A link as one of its ends lists it.
#[derive(Clone, Copy)]
pub struct AdjacentLink {
    pub other: u32,
    pub link: u32,
    /// Negative for "its length".
    cost: f32,
    pub tag: u8,
    pub on: bool,
    /// Which of its link's listings this is.
    listing: u8,
}

impl AdjacentLink {
    #[inline]
    pub fn cost(&self) -> Option<f32> {
        (self.cost >= 0.0).then_some(self.cost)
    }
}

struct Link {
    ends: [u32; 2],
    both: bool,
    /// Where each listing stands in its list, so that switching and removing take constant time.
    places: [u32; 4],
}

impl Link {
    /// Listings 0 and 1 are the way out at `from` and the way in at `to`; 2 and 3 are the way back.
    fn listings(&self) -> impl Iterator<Item = (u8, usize, Direction)> + use<> {
        let [from, to] = self.ends.map(|end| end as usize);
        let (out, into) = (Direction::Forward, Direction::Backward);
        [(0, from, out), (1, to, into), (2, to, out), (3, from, into)].into_iter().take(if self.both { 4 } else { 2 })
    }
}

#[derive(Default)]
pub struct Links {
    store: Store<Link>,
    /// By direction, then by waypoint.
    lists: [Vec<SmallVec<[AdjacentLink; 4]>>; 2],
    /// By tag, how many are switched on, and a bit for each tag that has any.
    counts_on: [u32; 32],
    tags_on: u32,
}

impl Links {
    pub fn len(&self) -> usize {
        self.store.len()
    }

    #[inline]
    pub fn tags_on(&self) -> u32 {
        self.tags_on
    }

    pub fn slot(&self, id: u64) -> Option<u32> {
        self.store.slot(id)
    }

    pub fn id(&self, slot: u32) -> u64 {
        self.store.id(slot)
    }

    /// The waypoints that it leads from and to.
    pub fn ends(&self, link: u32) -> [u32; 2] {
        self.store[link].ends
    }

    /// The waypoint at the other end of each of a waypoint's links, whichever way it runs. They may repeat.
    pub fn neighbours(&self, waypoint: u32) -> impl Iterator<Item = u32> {
        let links = [Direction::Forward, Direction::Backward].map(|direction| self.adjacent(waypoint, direction));
        links.into_iter().flatten().map(|link| link.other).filter(move |&other| other != waypoint)
    }

    /// The links that leave a waypoint, or going backward those that enter it, in no particular order.
    #[inline]
    pub fn adjacent(&self, waypoint: u32, direction: Direction) -> &[AdjacentLink] {
        self.lists[direction as usize].get(waypoint as usize).map_or(&[], |links| links)
    }

    #[inline]
    pub fn prefetch(&self, waypoint: u32, direction: Direction) {
        self.lists[direction as usize].get(waypoint as usize).into_iter().for_each(prefetch);
    }

    pub fn add(&mut self, ends: [u32; 2], options: &LinkOptions, waypoint_slots: usize) -> u32 {
        let link = self.store.insert(Link { ends, both: options.both_ways, places: [0; 4] });
        for (listing, waypoint, direction) in self.store[link].listings() {
            let lists = &mut self.lists[direction as usize];
            // These lists are most of a road map's memory, so they grow by less than doubling.
            if waypoint >= lists.len() {
                let count = waypoint_slots.max(lists.len() + lists.len() / 4);
                lists.reserve_exact(count - lists.len());
                lists.resize_with(count, SmallVec::new);
            }
            if lists[waypoint].len() == lists[waypoint].capacity() {
                let more = lists[waypoint].len() / 2;
                lists[waypoint].reserve_exact(more);
            }
            self.store[link].places[usize::from(listing)] = lists[waypoint].len() as u32;
            let other = ends[0] ^ ends[1] ^ waypoint as u32;
            let cost = options.cost.map_or(-1.0, f32::abs);
            lists[waypoint].push(AdjacentLink { other, link, cost, tag: options.tag as u8, on: true, listing });
        }
        self.count(options.tag as u8, 1);
        link
    }

    /// Returns whether that changed anything.
    pub fn enable(&mut self, link: u32, on: bool) -> bool {
        let before = *self.first_listing(link);
        for (listing, waypoint, direction) in self.store[link].listings() {
            let place = self.store[link].places[usize::from(listing)];
            self.lists[direction as usize][waypoint][place as usize].on = on;
        }
        self.count(before.tag, i32::from(on) - i32::from(before.on));
        on != before.on
    }

    pub fn remove(&mut self, link: u32) {
        self.enable(link, false);
        for (listing, waypoint, direction) in self.store[link].listings() {
            let place = self.store[link].places[usize::from(listing)];
            let links = &mut self.lists[direction as usize][waypoint];
            links.swap_remove(place as usize);
            if let Some(moved) = links.get(place as usize) {
                self.store[moved.link].places[usize::from(moved.listing)] = place;
            }
        }
        self.store.remove(link);
    }

    /// Any one of a waypoint's links.
    pub fn any_at(&self, waypoint: u32) -> Option<u32> {
        let last = |direction| self.adjacent(waypoint, direction).last();
        last(Direction::Forward).or(last(Direction::Backward)).map(|listed| listed.link)
    }

    /// The link as the waypoint that it leads from lists it.
    pub fn first_listing(&self, link: u32) -> &AdjacentLink {
        let link = &self.store[link];
        &self.adjacent(link.ends[0], Direction::Forward)[link.places[0] as usize]
    }

    fn count(&mut self, tag: u8, change: i32) {
        let count = &mut self.counts_on[usize::from(tag)];
        *count = count.wrapping_add_signed(change);
        self.tags_on = self.tags_on & !(1 << tag) | u32::from(*count > 0) << tag;
    }
}
