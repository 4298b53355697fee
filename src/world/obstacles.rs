//! Edits of obstacles and areas.

use smallvec::SmallVec;

use super::World;
use crate::base::error::{Error, Result};
use crate::base::id::ObstacleId;
use crate::base::limits::{MAX_OBSTACLES, check_bit, check_count};
use crate::collision::shape::{Part, Pose, Shape, ShapeKind};
use crate::collision::{Obstacle, Placement};
use crate::planner::{Kinds, ObstacleEdit, ProfileState};

/// Most shapes have one part. Collecting it with the rest would copy it several times, which slows a level's load.
fn place_first(shape: &Shape, pose: Pose) -> Result<Placement> {
    place(&shape.parts()[0], pose)
}

fn place_later(shape: &Shape, pose: Pose) -> Result<Vec<Placement>> {
    shape.parts()[1..].iter().map(|part| place(part, pose)).collect()
}

fn place(part: &Part, pose: Pose) -> Result<Placement> {
    Placement::new(&part.kind, part.offset.as_deref(), pose)
}

fn check_solid(shape: &Shape) -> Result<()> {
    let is_solid = shape.parts().iter().all(|part| part.kind.is_solid() || matches!(part.kind, ShapeKind::Field(_)));
    is_solid
        .then_some(())
        .ok_or_else(|| Error::invalid("shape", "must be a solid or a height field for an area, but has no inside"))
}

impl World {
    /// Places a shape on a layer from 0 to 31, switched on.
    pub fn add_obstacle(&mut self, shape: &Shape, pose: Pose, layer: u32) -> Result<ObstacleId> {
        self.add_solid(shape, pose, check_bit("layer", layer)?, None)
    }

    /// Places a solid that blocks nothing, and gives a tag from 0 to 31 to the ground, plane or air inside it. Where areas
    /// overlap, the one added last counts. A height field tags what is within half a metre of it, but for its holes.
    /// The calls that move, reshape, switch and remove an obstacle take its id.
    pub fn add_area(&mut self, shape: &Shape, pose: Pose, tag: u32) -> Result<ObstacleId> {
        check_solid(shape)?;
        self.add_solid(shape, pose, 0, Some(check_bit("tag", tag)?))
    }

    /// Gives an area a tag from 0 to 31.
    pub fn set_area_tag(&mut self, id: ObstacleId, tag: u32) -> Result<()> {
        let (slot, tag) = (self.obstacle_slot(id)?, check_bit("tag", tag)?);
        if self.space.obstacles()[slot].area.ok_or_else(|| Error::stale("area", "area"))? != tag {
            self.edit_parts(slot, |area| area.area = Some(tag));
        }
        Ok(())
    }

    /// A one-way obstacle is a platform to [`Motion::Side`](crate::Motion): ground from above, and no obstacle from below or
    /// from the sides. It blocks other motions as before.
    pub fn set_obstacle_one_way(&mut self, id: ObstacleId, is_one_way: bool) -> Result<()> {
        let slot = self.obstacle_slot(id)?;
        if self.space.obstacles()[slot].is_one_way != is_one_way {
            self.edit_parts(slot, |obstacle| obstacle.is_one_way = is_one_way);
        }
        Ok(())
    }

    /// Gives an obstacle a new pose. The pose that it already has costs nothing.
    pub fn move_obstacle(&mut self, id: ObstacleId, pose: Pose) -> Result<()> {
        let (slot, placements) = self.checked_move(id, pose)?;
        if self.space.obstacles()[slot].placement.pose != pose {
            self.edit_parts(slot, |obstacle| obstacle.placement = placements[obstacle.part as usize]);
        }
        Ok(())
    }

    /// Makes all the moves, or on an error none of them.
    pub fn move_obstacles(
        &mut self,
        moves: impl IntoIterator<Item = (ObstacleId, Pose), IntoIter: Clone>,
    ) -> Result<()> {
        let mut moves = moves.into_iter();
        for (item, (id, pose)) in moves.clone().enumerate() {
            self.checked_move(id, pose).map_err(|error| error.in_item(item))?;
        }
        moves.try_for_each(|(id, pose)| self.move_obstacle(id, pose))
    }

    /// Gives an obstacle another shape, at the same pose.
    pub fn reshape_obstacle(&mut self, id: ObstacleId, shape: &Shape) -> Result<()> {
        let slot = self.obstacle_slot(id)?;
        let others = self.space.obstacles().len() - self.space.parts(slot).count();
        check_count("obstacles", others + shape.parts().len(), MAX_OBSTACLES)?;
        let old = &self.space.obstacles()[slot];
        old.area.map_or(Ok(()), |_| check_solid(shape))?;
        let first = old.with_part(&shape.parts()[0], place_first(shape, old.placement.pose)?);
        let later = place_later(shape, old.placement.pose)?;
        self.remove_parts(old.next_part);
        self.edit_part(slot, |obstacle| *obstacle = first);
        self.add_later_parts(slot, shape, &later);
        Ok(())
    }

    /// Puts an obstacle on a layer from 0 to 31.
    pub fn set_obstacle_layer(&mut self, id: ObstacleId, layer: u32) -> Result<()> {
        let (slot, layer) = (self.obstacle_slot(id)?, check_bit("layer", layer)?);
        if self.space.obstacles()[slot].layer != layer {
            self.edit_parts(slot, |obstacle| obstacle.layer = layer);
        }
        Ok(())
    }

    /// Switches an obstacle on or off. It can be edited while off.
    pub fn enable_obstacle(&mut self, id: ObstacleId, on: bool) -> Result<()> {
        let slot = self.obstacle_slot(id)?;
        if self.space.obstacles()[slot].on != on {
            self.edit_parts(slot, |obstacle| obstacle.on = on);
        }
        Ok(())
    }

    /// Removes an obstacle. Its id is refused from then on.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<()> {
        let slot = self.obstacle_slot(id)?;
        self.remove_parts(Some(slot));
        Ok(())
    }

    /// The pose that an obstacle was last given.
    pub fn obstacle_pose(&self, id: ObstacleId) -> Result<Pose> {
        Ok(self.space.obstacles()[self.obstacle_slot(id)?].placement.pose)
    }

    fn add_solid(&mut self, shape: &Shape, pose: Pose, layer: u8, area: Option<u8>) -> Result<ObstacleId> {
        check_count("obstacles", self.space.obstacles().len() + shape.parts().len(), MAX_OBSTACLES)?;
        let first = Obstacle { area, ..Obstacle::new(&shape.parts()[0], place_first(shape, pose)?, layer, true) };
        let later = place_later(shape, pose)?;
        let slot = self.space.add(first);
        self.note_obstacle(slot, false);
        self.add_later_parts(slot, shape, &later);
        Ok(ObstacleId::from_bits(self.space.obstacles().id(slot)))
    }

    fn obstacle_slot(&self, id: ObstacleId) -> Result<u32> {
        self.space.obstacles().slot(id.to_bits()).ok_or_else(|| Error::stale("obstacle", "obstacle"))
    }

    fn checked_move(&self, id: ObstacleId, pose: Pose) -> Result<(u32, SmallVec<[Placement; 1]>)> {
        let slot = self.obstacle_slot(id)?;
        let placements = self.space.parts(slot).map(|part| Placement::new(&part.shape, part.offset.as_deref(), pose));
        Ok((slot, placements.collect::<Result<_>>()?))
    }

    fn add_later_parts(&mut self, first: u32, shape: &Shape, placements: &[Placement]) {
        let mut last = first;
        for (part, &placement) in shape.parts()[1..].iter().zip(placements) {
            last = self.space.add_part(last, self.space.obstacles()[first].with_part(part, placement));
            self.note_obstacle(last, false);
        }
    }

    fn remove_parts(&mut self, mut next: Option<u32>) {
        while let Some(slot) = next {
            next = self.space.obstacles()[slot].next_part;
            self.note_obstacle(slot, true);
            self.space.remove(slot);
        }
    }

    fn edit_parts(&mut self, first: u32, edit: impl Fn(&mut Obstacle)) {
        let mut next = Some(first);
        while let Some(slot) = next {
            self.edit_part(slot, &edit);
            next = self.space.obstacles()[slot].next_part;
        }
    }

    fn edit_part(&mut self, slot: u32, edit: impl FnOnce(&mut Obstacle)) {
        self.note_obstacle(slot, true);
        self.space.edit(slot, edit);
        self.note_obstacle(slot, false);
    }

    fn note_obstacle(&mut self, slot: u32, is_before_edit: bool) {
        let (obstacle, id) = (&self.space.obstacles()[slot], self.space.obstacles().id(slot));
        let (layer, bounds) = (obstacle.layer, is_before_edit.then_some(obstacle.placement.bounds));
        if obstacle.on {
            self.crowd.note_obstacle(|| {
                let placement = Placement { bounds: obstacle.reach(), ..obstacle.placement };
                let [before, after] = [is_before_edit, !is_before_edit].map(|is_so| is_so.then_some(placement));
                ObstacleEdit { slot, id, before, after, kinds: Kinds::of(obstacle) }
            });
        }
        if obstacle.on && obstacle.area.is_some() {
            self.profiles_mut().for_each(ProfileState::note_area);
        } else if obstacle.on {
            self.profiles_mut().for_each(|state| state.note_obstacle(slot, id, layer, bounds));
        }
    }
}
