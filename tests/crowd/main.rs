//! Agents through the Rust API: named cases, and seeded levels on which the rules for agents must hold.

mod arrival;
mod avoidance;
#[path = "../common/mod.rs"]
mod common;
mod costs;
mod hosted;
mod links;
mod moving_world;
mod orders;
mod random;
mod routes;
mod stage;
