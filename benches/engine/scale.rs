//! Many waypoints joined by sight, as dense as the arena's, among a third as many walls to the square metre.

use std::hint::black_box;

use fastrand::Rng;
use navi::{Profile, Query, Status, World};

use crate::Bench;
use crate::arena::{Layout, random_query};
use crate::casts::Field;
use crate::support::report::Amount::Bytes;
use crate::support::report::{Row, Target};
use crate::support::{cpu_seconds, peak_bytes};

const FIRST: Row = Row::alone("The first next point, among many waypoints", Target::None);
const LATER: Row = Row::alone("A later next point, from a new start to a new goal", Target::None);

/// Memory is at its peak over this many queries.
const QUERIES_FOR_MEMORY: usize = 200;

pub fn measure(bench: &mut Bench) {
    let unlimited = Row::alone("Peak memory with 10,000 waypoints", Target::UnderMegabytes(100.0));
    let limited = Row::alone("Peak memory with 100,000 waypoints", Target::UnderMegabytes(200.0));
    for (waypoints, max_link, memory) in [(10_000, None, unlimited), (100_000, Some(20.0), limited)] {
        let field = Field { side: 6.0 * (waypoints as f32).sqrt() };
        let layout = Layout::new(field, waypoints / 10, waypoints);
        let load = || {
            let (mut world, mut profile) = (layout.world().0, Profile::default());
            profile.max_link = max_link;
            (world.add_profile(&profile).unwrap(), world)
        };
        let ask =
            |(profile, world): &(_, World), query: Query| black_box(world.next(&query.with_profile(*profile)).unwrap());

        let (group, rng) = (format!("sight/{waypoints} waypoints"), &mut Rng::with_seed(2));
        let time_first = |rng: &mut Rng| {
            let (loaded, query) = (load(), random_query(field, rng));
            cpu_seconds(|| _ = ask(&loaded, query))
        };
        let first = bench.time((&group, "first"), || (), |(), times| (0..times).map(|_| time_first(rng)).sum());
        let asked_once = || {
            let loaded = load();
            ask(&loaded, random_query(field, &mut Rng::with_seed(3)));
            loaded
        };
        let later = bench.time_each(
            (&group, "later"),
            asked_once,
            || random_query(field, rng),
            |loaded, &query| _ = ask(loaded, query),
        );

        let case = format!("{waypoints}{}", max_link.map_or(String::new(), |most| format!(", max_link {most}")));
        bench.add(FIRST, &case, first, None);
        bench.add(LATER, &case, later, None);
        if later.is_some() {
            let bytes = peak_bytes(|| {
                let loaded = load();
                let answers = (0..QUERIES_FOR_MEMORY).map(|_| ask(&loaded, random_query(field, rng)));
                let found = answers.filter(|next| next.outcome.status == Status::Found).count();
                assert!(found > QUERIES_FOR_MEMORY * 9 / 10, "only {found} goals were reached");
            });
            bench.report.add(memory, &case, Bytes(bytes), None);
        }
    }
}
