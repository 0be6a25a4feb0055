//! One public module for each command.

mod batch;
pub mod db;
pub mod engine;
pub mod export;
pub mod grade;
pub mod manual;
pub mod play;
pub mod query;
pub mod review;
mod rows;
pub mod rules;
pub mod sample;
pub mod solve;
pub mod stats;
pub mod strategy;
pub mod verify;
