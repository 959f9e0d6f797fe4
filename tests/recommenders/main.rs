//! Tests of the contract that all recommenders share, and of each model's own behaviour.

#![cfg(not(target_arch = "wasm32"))]

mod api;
mod baselines;
mod breakdown;
mod content;
mod contract;
mod fixtures;
mod groups;
mod interests;
mod pitf;
mod soft;
mod suggestion;
mod survey;
mod tuned;
