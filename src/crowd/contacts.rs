//! Pushes apart the agents whose moves would overlap, by Gauss-Seidel projection (Müller and others, "Position based
//! dynamics"). Walls are projected along with them, so that one who is pressed against a wall pushes back.

use glam::Vec3;

use super::agent::Agent;
use super::body::{Body, Role, Space};

/// The rounds for each second that a step spans, and the fewest and most that it is allowed.
const ROUNDS: (f32, [usize; 2]) = (720.0, [12, 36]);
const UNEVEN_ROUNDS: usize = 3;
/// The overlap that is left alone, as a part of the two radii, so that a pack comes to rest.
const SLOP: f32 = 0.005;
/// How much harder it is to move the one that goes first.
const RIGHT_OF_WAY: f32 = 6.0;

struct Pair {
    slots: [u32; 2],
    offset: Vec3,
    apart: f32,
    /// The part of a correction that each takes.
    shares: [f32; 2],
    /// That of the one that is not flying, if any.
    space: Space,
}

#[derive(Default)]
pub struct Contacts {
    pairs: Vec<Pair>,
    /// The longest of their steps, in seconds.
    span: f32,
}

impl Contacts {
    /// Enough for a pack in which each touches six.
    pub fn reserve(&mut self, agents: usize) {
        self.pairs.clear();
        self.pairs.reserve_exact(3 * agents);
    }

    pub fn clear(&mut self) {
        self.pairs.clear();
        self.span = 0.0;
    }

    /// Lists the pairs of an agent that has been steered. `wake` hears of those at rest that it comes close to.
    #[inline]
    pub fn add(&mut self, agent: &Agent, agents: &[Agent], mut wake: impl FnMut(u32)) {
        let (a, mut contacts) = (&agent.body, agent.step.contacts);
        while contacts != 0 {
            let slot = agent.neighbours.slots()[contacts.trailing_zeros() as usize];
            contacts &= contacts - 1;
            let (other, b) = (&agents[slot as usize], &agents[slot as usize].body);
            let is_astir = agent.step.is_driven || a.velocity != Vec3::ZERO || agent.still_seconds == 0.0;
            if is_astir && (!other.step.is_taken || other.still_seconds > 0.0) && !b.stands_firm(a) {
                wake(slot);
            }
            let lists_it = |(index, &near): (usize, &u32)| near == a.slot && other.step.contacts >> index & 1 != 0;
            if other.step.is_taken && slot < a.slot && other.neighbours.slots().iter().enumerate().any(lists_it) {
                continue;
            }
            let Some(offset) = a.offset_to(b) else { continue };
            let apart = (a.radius + b.radius) * (1.0 - SLOP);
            let ease = |agent: &Agent, other: &Body, offset: Vec3| {
                let (body, scale) = (&agent.body, agent.body.scale());
                let resistance =
                    if body.role == Role::Going && body.precedes(other, offset) { RIGHT_OF_WAY } else { 1.0 };
                f32::from(agent.step.is_taken && agent.step.limit > 0.0 && !body.stands_firm(other))
                    / (scale * scale * resistance)
            };
            let eases = [ease(agent, b, offset), ease(other, a, -offset)];
            if eases != [0.0; 2] {
                let shares = eases.map(|ease| ease / (eases[0] + eases[1]));
                let space = if a.space == Space::Air { b.space } else { a.space };
                let offset = offset + other.coming_sweep() - agent.coming_sweep();
                self.span = self.span.max(agent.step.span);
                self.pairs.push(Pair { slots: [a.slot, slot], offset, apart, shares, space });
            }
        }
    }

    pub fn solve(&self, agents: &mut [Agent]) {
        for round in 0..((ROUNDS.0 * self.span) as usize).clamp(ROUNDS.1[0], ROUNDS.1[1]) {
            let mut worst = 0.0_f32;
            for pair in &self.pairs {
                let [a, b] = pair.slots.map(|slot| agents[slot as usize].step.displacement);
                let offset = pair.offset + pair.space.flat(b - a);
                if offset.length_squared() >= pair.apart * pair.apart {
                    continue;
                }
                let (normal, distance) = offset.normalize_and_length();
                let normal = if distance > 1e-4 * pair.apart { normal } else { scatter(pair) };
                let push = normal * (pair.apart - distance);
                worst = worst.max(1.0 - distance / pair.apart);
                // One that is still in the way after the first rounds has no room, and must push back in full.
                let shares = if round < UNEVEN_ROUNDS || pair.shares.contains(&0.0) { pair.shares } else { [0.5; 2] };
                for (side, share) in [(0, -shares[0]), (1, shares[1])] {
                    if share != 0.0 {
                        let agent = &mut agents[pair.slots[side] as usize];
                        let pushed = agent.step.displacement + push * share;
                        let pushed = if shares.contains(&0.0) { pushed } else { agent.with_inertia(pushed) };
                        agent.step.displacement = agent.step.fences.deflect(pushed.clamp_length_max(agent.step.limit));
                    }
                }
            }
            if worst < SLOP {
                break;
            }
        }
    }
}

/// A direction for two that are in one place, which differs from pair to pair.
fn scatter(pair: &Pair) -> Vec3 {
    let hash = (u64::from(pair.slots[0]) << 32 | u64::from(pair.slots[1])).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = (hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    pair.space.flat([16, 32, 48].map(|shift| f32::from((hash >> shift) as u16) - 32_767.5).into()).normalize()
}
