//! What users hand in and get back.

pub mod agent;
pub mod answer;
pub mod link_options;
pub mod profile;
pub mod query;
pub mod question;
