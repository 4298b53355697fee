//! A new cargo project's program.

use navi::{AgentOptions, AgentState, Plane, Pose, Profile, Shape, World};

fn main() -> Result<(), navi::Error> {
    let mut world = World::new();
    world.add_obstacle(&Shape::cuboid([0.5, 1.0, 2.0])?, Pose::at([5.0, 0.0, 0.0]), 0)?;
    let options = AgentOptions::new(world.add_profile(&Profile::in_plane(Plane::Xz, 0.4))?);
    let mut agents = Vec::new();
    for index in 0..40_u8 {
        let agent = world.add_agent([-f32::from(index / 8), 0.0, f32::from(index % 8) - 4.0], &options)?;
        world.send_agent(agent, [12.0, 0.0, 0.0])?;
        agents.push(agent);
    }
    (0..30 * 60).try_for_each(|_| world.tick(1.0 / 60.0))?;

    let has_arrived = |&agent: &_| world.agent(agent).is_ok_and(|agent| agent.state == AgentState::Arrived);
    println!("{} of 40 agents arrived", agents.into_iter().filter(has_arrived).count());
    Ok(())
}
