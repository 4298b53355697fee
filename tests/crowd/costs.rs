//! What a crowd allocates.

use navi::Motion;

use crate::stage::{DT, ON_LEVEL, Stage, block};

#[test]
fn a_warm_tick_allocates_nothing() {
    for motion in ON_LEVEL {
        let mut stage = Stage::new(motion);
        stage.world.set_threads(1).unwrap();
        stage.wall([0.0, 4.0], [30.0, 0.5]);
        stage.wall([0.0, -4.0], [30.0, 0.5]);
        let starts: Vec<_> = [-8.0, 8.0].into_iter().flat_map(|side| block([side, 0.0], 4, 5)).collect();
        starts.iter().for_each(|&at| _ = stage.stander(at));
        stage.world.prepare();
        let mut snapshots = stage.all();
        let mut play = || {
            for (&agent, &[u, v]) in stage.agents.iter().zip(&starts) {
                stage.world.warp_agent(agent, [u, 0.0, v]).unwrap();
                stage.world.send_agent(agent, [-9.0 * u.signum(), 0.0, 0.0]).unwrap();
            }
            let allocates = |_: &u32| {
                let tick = || {
                    stage.world.tick(DT).and_then(|()| stage.world.agent_batch(&stage.agents, &mut snapshots)).unwrap()
                };
                allocation_counter::measure(tick).count_total > 0
            };
            (0..600).filter(allocates).count()
        };
        let ticks: Vec<_> = (0..8).map(|_| play()).collect();
        assert!(ticks[0] > 0 && ticks[4..].iter().all(|&count| count == 0), "{motion:?}: {ticks:?}");
    }
}

#[test]
fn an_agent_takes_under_2_kb() {
    let mut stage = Stage::new(Motion::Xz);
    stage.world.set_threads(1).unwrap();
    let used = allocation_counter::measure(|| {
        block([0.0, 0.0], 100, 100).for_each(|[u, v]| _ = stage.goer([u, v], [u, v + 200.0]));
        (0..20).for_each(|_| stage.world.tick(DT).unwrap());
    });
    assert!(used.bytes_current < 10_000 * 2048, "{}", used.bytes_current);
}
