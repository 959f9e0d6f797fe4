#![cfg(not(target_arch = "wasm32"))]

mod adding;
mod albums;
mod any_order;
mod arguments;
mod class_data;
#[path = "../common/mod.rs"]
mod common;
mod doubts;
mod features;
mod file_cases;
mod files;
mod fitted;
mod folder_classes;
mod headers;
mod input_cases;
mod limits;
mod lists;
mod matching;
mod own_steps;
mod page;
mod pictures;
mod project;
mod properties;
mod published;
mod rankings;
mod real_data;
mod reviewing;
mod support;
mod tables;
mod times;
mod typed;
mod typed_in_session;
