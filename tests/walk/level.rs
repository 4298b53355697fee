//! Random levels of turned blocks, whose ground and walls can be worked out without the engine.

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};
use navi::{ObstacleId, Pose, Profile, Shape};

use crate::{Scene, turned, walker};

/// Half the side of a level.
pub const HALF: f32 = 8.0;

/// Upright sides, and a top and a bottom that rise along its own X.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub centre: Vec2,
    pub half: Vec2,
    pub heading: Vec2,
    pub bottom: f32,
    pub top: f32,
    pub gradient: f32,
    /// It is handed over as a two-sided mesh.
    pub is_hollow: bool,
}

impl Block {
    fn local(&self, at: Vec2) -> Vec2 {
        Vec2::new(self.heading.dot(at - self.centre), self.heading.perp_dot(at - self.centre))
    }

    /// The distance in plan, with the bottom and the top at the nearest place.
    pub fn nearest(&self, at: Vec2) -> (f32, f32, f32) {
        let local = self.local(at);
        let nearest = local.clamp(-self.half, self.half);
        (local.distance(nearest), self.bottom + self.gradient * nearest.x, self.top + self.gradient * nearest.x)
    }

    pub fn pose(&self, origin: Vec3) -> Pose {
        turned((origin + Vec3::new(self.centre.x, 0.0, self.centre.y)).into(), -self.heading.to_angle())
    }

    fn shape(&self) -> Shape {
        let corners: [[f32; 3]; 8] = std::array::from_fn(|corner| {
            let [x, z] =
                [(1, self.half.x), (2, self.half.y)].map(|(bit, half)| if corner & bit == 0 { -half } else { half });
            [x, if corner < 4 { self.bottom } else { self.top } + self.gradient * x, z]
        });
        let sides = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
        let triangles = sides.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        if self.is_hollow { Shape::mesh(&corners, triangles.as_flattened()) } else { Shape::convex(&corners) }.unwrap()
    }
}

pub struct Level {
    pub profile: Profile,
    pub blocks: Vec<Block>,
    /// Where its middle is in the world.
    pub origin: Vec3,
    pub rng: Rng,
}

impl Level {
    /// Slabs with pits between them, walls, kerbs, ramps, stairs and upper floors.
    pub fn random(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut profile = walker([0.3, 0.4, 0.5, 0.2, 0.0][seed as usize % 5]);
        (profile.step, profile.slope) = ([0.4, 0.3, 0.5][rng.usize(..3)], [45.0, 35.0][rng.usize(..2)]);
        let origin = if seed % 4 == 3 { Vec3::new(5_000.0, 300.0, -4_000.0) } else { Vec3::ZERO };
        let mut level = Self { profile, blocks: Vec::new(), origin, rng };
        for (x, z) in (0..16).map(|index| (index % 4, index / 4)) {
            let centre = Vec2::new(x as f32, z as f32) * 4.0 - 6.0;
            let top = [0.0, 0.0, 0.0, 0.0, 0.0, 0.2, -0.2, -3.0][level.rng.usize(..8)];
            let half = Vec2::splat(2.0);
            level.blocks.push(Block {
                centre,
                half,
                heading: Vec2::X,
                bottom: -4.0,
                top,
                gradient: 0.0,
                is_hollow: false,
            });
        }
        for _ in 0..level.rng.usize(4..14) {
            level.add_feature();
        }
        level
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        crate::common::between(&mut self.rng, low, high)
    }

    pub fn place(&mut self) -> Vec2 {
        Vec2::new(self.between(-HALF, HALF), self.between(-HALF, HALF))
    }

    fn add_feature(&mut self) {
        let heading = if self.rng.bool() { Vec2::X } else { Vec2::from_angle(self.between(0.0, 6.3)) };
        let (centre, half) = (self.place(), Vec2::new(self.between(0.2, 2.5), self.between(0.2, 2.0)));
        let plain = Block { centre, half, heading, bottom: -0.5, top: 2.5, gradient: 0.0, is_hollow: false };
        let thin = Block { is_hollow: self.rng.bool(), ..plain };
        let ahead = |distance: f32| centre + heading * distance;
        let landing = |distance: f32, top: f32| Block {
            centre: ahead(distance + 1.5),
            half: Vec2::new(1.5, 2.5),
            bottom: top - 0.15,
            top,
            ..thin
        };
        let blocks = match self.rng.u8(..7) {
            0 => vec![Block { half: half.with_y(0.05), ..thin }],
            1 => vec![Block { half: half * 0.5, ..plain }],
            2 => vec![Block { top: self.between(0.1, 0.9), ..plain }],
            3 => {
                let bottom = self.between(0.8, 2.6);
                vec![Block { bottom, top: bottom + 0.1, ..thin }]
            }
            4 | 5 => {
                let (gradient, half) = ([0.3, 0.6, 0.6, 1.4][self.rng.usize(..4)], half + Vec2::new(1.0, 0.6));
                let top = gradient * half.x;
                vec![Block { half, bottom: top - 0.1, top, gradient, ..thin }, landing(half.x, 2.0 * top)]
            }
            _ => {
                let (riser, tread, count) = (self.between(0.12, 0.24), self.between(0.3, 0.5), self.rng.u8(3..14));
                let half = Vec2::new(0.5 * tread, half.y + 0.6);
                let stair =
                    |index: f32| Block { centre: ahead((index - 0.5) * tread), half, top: index * riser, ..plain };
                let top = landing(f32::from(count) * tread, f32::from(count) * riser);
                (1..=count).map(|index| stair(index.into())).chain([top]).collect()
            }
        };
        self.blocks.extend(blocks);
    }

    pub fn build(&self) -> (Scene, Vec<ObstacleId>) {
        let mut scene = Scene::new(&self.profile);
        let ids = self.blocks.iter().map(|block| scene.add(block.shape(), block.pose(self.origin))).collect();
        (scene, ids)
    }

    /// The step of the engine's lattice, as the manual gives it.
    pub fn spacing(&self) -> f32 {
        (self.profile.radius / 4.0).max(self.profile.height / 32.0).min(0.1)
    }

    /// The heights, with their gradients, of the tops at a place that have `headroom`.
    pub fn floors(&self, at: Vec2, margin: f32, headroom: f32) -> impl Iterator<Item = (f32, f32)> {
        let spans = self.blocks.iter().map(|block| (block.nearest(at), block.gradient));
        let spans: Vec<_> = spans.filter(|((distance, ..), _)| *distance <= margin).collect();
        (0..spans.len()).filter_map(move |index| {
            let ((_, _, top), gradient) = spans[index];
            let covers = |(other, &((distance, bottom, its_top), _)): (usize, &((f32, f32, f32), f32))| {
                distance < 1e-4 && (its_top, other) > (top, index) && bottom < top + headroom
            };
            (!spans.iter().enumerate().any(covers)).then_some((top, gradient))
        })
    }

    /// The widest gap that may be crossed, as the manual gives it.
    fn widest_gap(&self) -> f32 {
        (0.75 * self.profile.radius).max(1.4 * self.spacing())
    }

    /// The floors on the sides of a gap that a place is in: some line through it meets ground each way within that width.
    fn gap_sides(&self, at: Vec2, is_level: impl Fn(f32) -> bool) -> Vec<(f32, f32)> {
        const SAMPLES: u8 = 24;
        let side = |heading: Vec2| {
            (1..=SAMPLES).find_map(|count| {
                let place = at + heading * self.widest_gap() * f32::from(count) / f32::from(SAMPLES);
                Some((count, self.floors(place, 0.006, 0.9 * self.profile.height).find(|floor| is_level(floor.0))?))
            })
        };
        let headings = (0..16_u8).map(|turn| Vec2::from_angle(f32::from(turn) * std::f32::consts::PI / 16.0));
        let lines = headings.filter_map(|heading| side(heading).zip(side(-heading)));
        lines.filter(|(a, b)| a.0 + b.0 <= SAMPLES + 1).flat_map(|(a, b)| [a.1, b.1]).collect()
    }

    /// A point on some floor, in the world.
    pub fn stand(&mut self) -> Vec3 {
        loop {
            let at = self.place();
            let floors: Vec<_> = self.floors(at, 0.0, self.profile.height).collect();
            if let Some((height, _)) = self.rng.choice(floors) {
                return self.origin + Vec3::new(at.x, height, at.y);
            }
        }
    }

    /// For the message of a failure.
    pub fn around(&self, point: Vec3) -> String {
        let at = (point - self.origin).xz();
        let near: Vec<_> =
            self.blocks.iter().map(|block| (block.nearest(at), block)).filter(|near| near.0.0 < 0.6).collect();
        format!("{point}, with step {} and slope {}, among {near:?}", self.profile.step, self.profile.slope)
    }

    /// What is wrong with walking straight from one point of the world to another, if anything.
    pub fn fault(&self, from: Vec3, to: Vec3) -> Option<String> {
        let Profile { radius, height, step, slope, .. } = self.profile;
        let (from, to, steepest) = (from - self.origin, to - self.origin, slope.to_radians().tan());
        let strides = (from.distance(to) / 0.02) as u32 + 1;
        // Where the feet may last have been: at the bottom of a narrow slot, or on its rim.
        let mut footings: Vec<(f32, Vec2)> = Vec::new();
        for point in (0..=strides).map(|stride| from.lerp(to, stride as f32 / strides as f32)) {
            let is_level = |floor: f32| (floor - point.y).abs() <= step + 0.03;
            // A floor reaches 5 mm past each edge to close cracks, so farther past a corner. Rounding adds 1 mm.
            let under = self
                .floors(point.xz(), 0.005 * std::f32::consts::SQRT_2 + 0.001, 0.9 * height)
                .filter(|floor| is_level(floor.0))
                .max_by(|a, b| a.0.total_cmp(&b.0));
            let is_in_reach = |footings: &[(f32, Vec2)], feet: f32| {
                let reach = |at: Vec2| step + steepest * (at.distance(point.xz()).min(0.4) + self.spacing());
                footings.is_empty() || footings.iter().any(|&(last, at)| (feet - last).abs() <= reach(at))
            };
            let mut grounds = Vec::from_iter(under);
            // A gap as narrow as the manual allows may be crossed, whatever is at its bottom.
            if !under.is_some_and(|(feet, _)| is_in_reach(&footings, feet)) {
                grounds.extend(self.gap_sides(point.xz(), |floor| {
                    is_level(floor) && under.is_none_or(|bottom| floor > bottom.0 + 0.02)
                }));
                if let Some(&(bottom, at)) = footings.first() {
                    let sides = self.gap_sides(at, |floor| floor > bottom + 0.02 && is_level(floor));
                    footings.extend(sides.into_iter().map(|(feet, _)| (feet, at)));
                }
            }
            let fault = if grounds.is_empty() { "no ground under" } else { "a cliff at" };
            grounds.retain(|&(feet, _)| is_in_reach(&footings, feet));
            let Some(&(feet, gradient)) = grounds.first() else {
                return Some(format!("{fault} {}", self.around(point + self.origin)));
            };
            if gradient <= steepest {
                footings = grounds.iter().map(|&(feet, _)| (feet, point.xz())).collect();
            }
            for block in &self.blocks {
                // Stairs and slopes rise within the radius, so only what rises faster is a wall.
                let (distance, bottom, top) = block.nearest(point.xz());
                let is_wall = top > feet + step + steepest * (distance + self.spacing()) + step
                    && bottom < feet + height - step - steepest * distance;
                if is_wall && distance < radius - 0.01 {
                    return Some(format!("{distance} m from {block:?} at {point}"));
                }
            }
        }
        None
    }
}
