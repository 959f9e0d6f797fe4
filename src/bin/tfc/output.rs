//! Writes results to standard output, and messages and progress to standard error.

use std::io::{self, ErrorKind, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use tfc_workbench::files::export::{Cell, write_csv};
use tfc_workbench::reports::text::printable;
use tfc_workbench::{Error, Result};

/// Shows a spinner until it is dropped.
pub fn spinner(name: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg}, {elapsed}").expect("the template is valid");
    let spinner = ProgressBar::new_spinner().with_message(name).with_style(style);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

/// Runs `work` under a spinner, and returns its result with the seconds that it took.
pub fn stage<T>(name: &'static str, work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let spinner = spinner(name);
    let start = Instant::now();
    let result = work();
    let seconds = start.elapsed().as_secs_f64();
    spinner.finish_and_clear();
    Ok((result?, seconds))
}

/// Shows a progress bar that counts up to `total`.
pub fn counter(name: &'static str, total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {elapsed}")
        .expect("the template is valid");
    let bar = ProgressBar::new(total as u64).with_message(name).with_style(style);
    // Without a tick, the bar would not appear until the first item is done.
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

/// Writes to standard error. A failure is ignored, because a lost message must not stop the work.
pub fn write_message(message: &str) {
    let lines: String = message.split('\n').map(|line| printable(line) + "\n").collect();
    _ = io::stderr().write_all(lines.as_bytes());
}

pub fn print(text: &str) -> Result<()> {
    ignore_closed_pipe(io::stdout().write_all(text.as_bytes()))
}

pub fn print_csv(header: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Result<()> {
    ignore_closed_pipe(write_csv(io::stdout().lock(), header, rows))
}

/// It is not an error if the reader stops early, as `head` does.
fn ignore_closed_pipe(outcome: io::Result<()>) -> Result<()> {
    match outcome {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::file("standard output", error)),
        _ => Ok(()),
    }
}

/// Counts one item of work that could be stopped. Ctrl-C ends the whole process, so `tfc` never stops it.
pub fn advance(bar: &ProgressBar) -> Result<()> {
    bar.inc(1);
    Ok(())
}
