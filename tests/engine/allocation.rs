//! A warm query allocates nothing.

use navi::Route;

use crate::batches::arena;

#[test]
fn warm_queries_allocate_nothing() {
    let (mut world, _, queries) = arena(400);
    world.prepare();
    let mut route = Route::default();
    let mut ask_all = || {
        for query in &queries {
            world.next(query).unwrap();
            world.path(query, &mut route).unwrap();
        }
    };
    assert!(allocation_counter::measure(|| (0..12).for_each(|_| ask_all())).count_total > 0);
    assert_eq!(allocation_counter::measure(ask_all).count_total, 0);
}
