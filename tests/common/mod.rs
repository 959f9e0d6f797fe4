//! What several test binaries share.

use std::io::Write;
use std::path::{Path, PathBuf};

/// Says that the test is skipped for want of something. With `TFC_REQUIRE_SHARED` set, that is a failure.
pub fn skip(needed: &str) {
    assert!(std::env::var_os("TFC_REQUIRE_SHARED").is_none(), "{needed} is missing");
    let test = std::thread::current();
    // Written directly, because the test harness hides a passing test's `eprintln!`.
    writeln!(std::io::stderr(), "SKIPPED {}: it needs {needed}", test.name().unwrap_or("a test"))
        .expect("standard error is open");
}

/// A data set in `../shared/data`, beside the checkout. Without it the caller skips its test.
pub fn shared_data(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name);
    if !path.exists() {
        skip(&format!("../shared/data/{name}"));
    }
    path.exists().then_some(path)
}
