//! TFC recommends pictures from social tags, in three steps: it spreads tags between pictures that
//! look alike, clusters tags into topics, and factorises the user × topic × image tensor.
//!
//! ```
//! use tfc_workbench::collection::{Collection, Hide};
//! use tfc_workbench::pipeline::{Keyed, Pipeline, Store};
//! use tfc_workbench::recommenders::{Model, recommend};
//!
//! let collection = Keyed::by_content(Collection::from_triplets([
//!     ("u1", "plane", "jet.jpg"),
//!     ("u2", "plane", "jet.jpg"),
//!     ("u2", "aircraft", "glider.jpg"),
//!     ("u3", "car", "taxi.jpg"),
//! ]));
//! let parameters = Model::named("tf")?.parameters(&[("topic_rank".into(), "3".into()), ("image_rank".into(), "3".into())])?;
//!
//! let store = Store::default();
//! let pipeline = Pipeline::new(&store, &collection, &[], parameters)?;
//! let (model, data) = (pipeline.fit()?, &pipeline.dataset);
//!
//! // u1 never saw the glider, but tags like u2, who did.
//! let query = (data.user("u1").unwrap(), data.tag("Aircraft"));
//! let best = recommend(&model, data, query, Hide::Tagged, 1)[0];
//! assert_eq!(data.images[best.image.index()].name, "glider.jpg");
//! assert!((best.score - 1.0 / 5f64.sqrt()).abs() < 1e-9);
//! # Ok::<(), tfc_workbench::Error>(())
//! ```
//!
//! The method is from D. Rafailidis and P. Daras, "The TFC Model: Tensor Factorization and Tag
//! Clustering for Item Recommendation in Social Tagging Systems".

// A module imports only from above it, which `scripts/layers.js` checks. Blank lines keep the order.
pub mod error;

pub mod ids;
pub mod keyed;
pub mod random;
mod threads;
pub mod top;

pub mod linalg;
pub mod parameters;

pub mod layout;

pub mod descriptors;

pub mod collection;

pub mod files;

pub mod propagation;

pub mod topics;

pub mod hosvd;

pub mod pipeline;

pub mod splits;

pub mod recommenders;

pub mod evaluation;

pub mod reports;

pub mod views;

pub mod session;

#[cfg(target_arch = "wasm32")]
pub mod wasm;

pub use error::{Error, Result};
