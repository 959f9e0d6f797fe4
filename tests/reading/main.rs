#![cfg(not(target_arch = "wasm32"))]

mod arguments;
mod class_data;
#[path = "../common/mod.rs"]
mod common;
mod files;
mod limits;
mod matching;
mod pictures;
mod project;
mod properties;
mod real_data;
mod support;
mod tables;
