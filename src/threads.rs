//! Parallel helpers. No other module needs to know that WebAssembly has no threads.

/// Maps the items on all cores, or one by one in wasm, which has no threads. Results keep their order.
pub fn parallel_map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Send + Sync,
) -> Vec<R> {
    #[cfg(not(target_arch = "wasm32"))]
    use rayon::prelude::*;
    #[cfg(not(target_arch = "wasm32"))]
    let items = Vec::from_iter(items).into_par_iter();
    #[cfg(target_arch = "wasm32")]
    let items = items.into_iter();
    items.map(work).collect()
}

/// Runs two closures in parallel, or in turn in wasm.
pub fn join<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    #[cfg(not(target_arch = "wasm32"))]
    return rayon::join(first, second);
    #[cfg(target_arch = "wasm32")]
    (first(), second())
}
