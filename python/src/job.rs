//! Work on other threads, while the calling one hears signals and shows progress.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{mem, process};

use pyo3::prelude::*;
use rayon::ThreadPool;
use slopes::request::Limits;
use slopes::{Control, Error, Result};

/// How often the caller looks for a signal, and shows the progress.
const POLL: Duration = Duration::from_millis(50);
/// How long stopped work may take to notice. After that it is left to end by itself.
const GRACE: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Job<'py> {
    /// 0 for all cores. `None` is for light work, which takes the last call's pool, or one thread.
    pub threads: Option<usize>,
    pub timeout: Option<Duration>,
    /// Called with the stage, the steps done and their total.
    pub progress: Option<Bound<'py, PyAny>>,
    /// Called with each message that the work sends.
    pub listener: Option<Bound<'py, PyAny>>,
}

/// Each Python thread keeps a pool of its own, so that no call waits behind another's.
struct Workers {
    pool: Option<ThreadPool>,
    threads: usize,
    process: u32,
}

thread_local!(static IDLE: Cell<Option<Workers>> = const { Cell::new(None) });

impl Workers {
    fn hire(threads: Option<usize>) -> Result<Self> {
        let process = process::id();
        if let Some(idle) = IDLE.take()
            && (idle.threads, idle.process) == (threads.unwrap_or(idle.threads), process)
        {
            return Ok(idle);
        }
        let threads = threads.unwrap_or(1);
        let pool = Limits::pool(threads)
            .build()
            .map_err(|error| Error::limit(format!("cannot start the threads: {error}")))?;
        Ok(Self {
            pool: Some(pool),
            threads,
            process,
        })
    }

    /// A panic comes back as an error, since one that left the pool would abort the interpreter.
    fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Receiver<Result<T>> {
        let (sender, receiver) = mpsc::channel();
        let pool = self.pool.as_ref().expect("it is taken only when dropped");
        pool.spawn(move || {
            let result = panic::catch_unwind(AssertUnwindSafe(work))
                .unwrap_or_else(|_| Err(Error::Bug("the computation panicked".into())));
            // The caller may have stopped waiting.
            let _ = sender.send(result);
        });
        receiver
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        // The child of a `fork` has the pool's locks, but none of its threads.
        if self.process != process::id() {
            mem::forget(self.pool.take());
        }
    }
}

impl Job<'_> {
    /// Runs `work` without the GIL.
    pub fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(Control, Sender<String>) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let latest = Arc::new(Mutex::new(None));
        let mut control = Control::new();
        if let Some(timeout) = self.timeout {
            control = control.with_timeout(timeout);
        }
        if self.progress.is_some() {
            let latest = latest.clone();
            // Some work reports every step, and only one report in each poll is wanted.
            control = control.with_progress(move |now| {
                if let Ok(mut latest) = latest.try_lock() {
                    latest.get_or_insert_with(|| (now.stage.to_owned(), now.done, now.total));
                }
            });
        }
        let workers = Workers::hire(self.threads).map_err(exception)?;
        let (theirs, (sender, messages)) = (control.clone(), mpsc::channel());
        let mut receiver = workers.start(move || work(theirs, sender));
        let mut wait = |time| {
            let receiver = &mut receiver;
            py.detach(move || receiver.recv_timeout(time).ok())
        };
        let pass_on_messages = || match &self.listener {
            Some(listener) => messages
                .try_iter()
                .try_for_each(|it| listener.call1((it,)).map(drop)),
            None => Ok(()),
        };
        let attend = || {
            py.check_signals()?;
            pass_on_messages()?;
            control.check().map_err(exception)?;
            let latest = latest.lock().ok().and_then(|mut latest| latest.take());
            let shown = self
                .progress
                .as_ref()
                .zip(latest)
                .map(|(show, now)| show.call1(now));
            shown.transpose().map(drop)
        };
        let reason = loop {
            if let Some(result) = wait(POLL) {
                IDLE.set(Some(workers));
                pass_on_messages()?;
                return result.map_err(exception);
            }
            if let Err(reason) = attend() {
                break reason;
            }
        };
        control.cancel();
        wait(GRACE);
        Err(reason)
    }
}

/// The exception of `slopes.errors` for a library's error.
pub fn exception(error: Error) -> PyErr {
    let kind = match &error {
        Error::Input(_) => "input",
        Error::Io { .. } => "file",
        Error::Limit(_) => "limit",
        Error::Undecided(_) => "undecided",
        Error::Timeout => "timeout",
        _ => "bug",
    };
    Python::attach(|py| {
        let made = py
            .import("slopes.errors")
            .and_then(|errors| errors.call_method1("_make", (kind, error.to_string())));
        made.map_or_else(|failure| failure, PyErr::from_value)
    })
}
