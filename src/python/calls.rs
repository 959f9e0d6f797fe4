//! Runs long work without the GIL, so that Python can show its progress and stop it with Ctrl-C.
//!
//! The work runs on a thread of its own. The calling thread waits for it, and runs any Python code that it asks for.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::pipeline::{Monitor, Status};
use crate::{Error, Result};

const POLL: Duration = Duration::from_millis(50);
/// The stack size of a process's main thread, on which `tfc` runs the same work.
const STACK_BYTES: usize = 8 << 20;

type Request = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// The work's connection to the thread that waits for it.
#[derive(Clone)]
pub struct Caller {
    pub monitor: Arc<Monitor>,
    requests: Sender<Request>,
}

impl Caller {
    /// Runs Python code on the calling thread. An exception is raised there, and stops the work.
    pub fn call<T: Send + 'static>(
        &self,
        code: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, reply) = mpsc::channel();
        _ = self.requests.send(Box::new(move |py| code(py).map(|value| drop(sender.send(value)))));
        reply.recv().map_err(|_| Error::Unusable("Python raised an exception.".into()))
    }
}

/// Returns the result of `work`. `progress` is called at intervals with a label, a count and a total.
///
/// After an exception, the work ends in the background as soon as its current job does.
pub fn run<T: Send + 'static>(
    progress: &Bound<PyAny>,
    work: impl FnOnce(&Caller) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let (sender, requests) = mpsc::channel();
    let monitor = Arc::<Monitor>::default();
    let caller = Caller { monitor: monitor.clone(), requests: sender };
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(&caller))?;
    serve(progress, requests, &monitor).inspect_err(|_| monitor.stop())?;
    let outcome = progress.py().detach(|| thread.join());
    Ok(outcome
        .map_err(|_| PyRuntimeError::new_err("TFC Workbench failed unexpectedly, which is a bug."))??)
}

/// Runs requests until the work has dropped its [`Caller`].
fn serve(progress: &Bound<PyAny>, mut requests: Receiver<Request>, monitor: &Monitor) -> PyResult<()> {
    let py = progress.py();
    let mut shown = Instant::now();
    loop {
        let receiver = &mut requests;
        match py.detach(move || receiver.recv_timeout(POLL)) {
            Ok(request) => request(py)?,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Err(RecvTimeoutError::Timeout) => {}
        }
        py.check_signals()?;
        if shown.elapsed() >= POLL && !progress.is_none() {
            let Status { label, done, total } = monitor.status();
            progress.call1((label, done, total))?;
            shown = Instant::now();
        }
    }
}
