//! The three steps, against brute-force reference implementations and known answers.
#![cfg(not(target_arch = "wasm32"))]

#[path = "../common/mod.rs"]
mod common;

mod accuracy;
mod cleaning;
mod command_line;
mod empty;
mod hosvd;
mod linalg;
mod made;
mod mobilenet;
mod own_steps;
mod projector;
mod propagation;
mod real_data;
mod session;
mod topics;
mod untagged;
mod views;
