//! Asynchronous work, tied to its inputs: a task shows nothing but what came of the inputs that it has now. When they
//! change, the work under way is aborted and its outcome forgotten.

use std::any::Any;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::rc::Rc;

use futures::FutureExt;
use futures::future::{AbortHandle, LocalBoxFuture, abortable};
use gloo::events::EventListener;
use yew::prelude::*;

use crate::web::failure::{Failure, Result};
use crate::work::Progress;

/// Type-erased, so that the many tasks share one copy of this code.
type Work = Rc<dyn Fn(Callback<Progress>) -> LocalBoxFuture<'static, Result<Rc<dyn Any>>>>;

#[derive(Default)]
enum Phase {
    #[default]
    Idle,
    Running(AbortHandle),
    Done(Result<Rc<dyn Any>>),
}

#[derive(Default)]
struct Run {
    phase: Phase,
    /// Kept, so that a retry is the same job again.
    work: Option<Work>,
    share: f32,
    curve: Vec<f32>,
}

impl Drop for Run {
    fn drop(&mut self) {
        if let Phase::Running(abort) = &self.phase {
            abort.abort();
        }
    }
}

/// All of a task but its value.
#[derive(Clone)]
pub struct Handle {
    run: Rc<RefCell<Run>>,
    render: UseForceUpdateHandle,
}

pub struct Task<T>(Handle, PhantomData<T>);

/// A task that waits for [`Task::start`].
#[hook]
pub fn use_task<Inputs: PartialEq + 'static, T: 'static>(inputs: Inputs) -> Task<T> {
    let handle = use_handle();
    // During the render itself, so that not one frame shows an outcome beside other inputs.
    use_memo(inputs, |_| drop(handle.run.take()));
    Task(handle, PhantomData)
}

/// A task that starts by itself whenever it has new inputs.
#[hook]
pub fn use_live<Inputs, T, Work>(inputs: Option<Inputs>, work: Work) -> Task<T>
where
    Inputs: Clone + PartialEq + 'static,
    T: 'static,
    Work: AsyncFn(Inputs) -> Result<T> + Clone + 'static,
{
    let task = use_task(inputs.clone());
    use_memo(inputs, |inputs| {
        if let Some(inputs) = inputs.clone() {
            task.0.launch(erase(async move |_| work(inputs.clone()).await));
        }
    });
    use_memo((), |()| task.0.retry_when_online());
    task
}

#[hook]
fn use_handle() -> Handle {
    Handle { run: use_mut_ref(Run::default), render: use_force_update() }
}

fn erase<T: 'static>(work: impl AsyncFnOnce(Callback<Progress>) -> Result<T> + Clone + 'static) -> Work {
    Rc::new(move |progress| work.clone()(progress).map(|done| Ok(Rc::new(done?) as Rc<dyn Any>)).boxed_local())
}

impl<T> Clone for Task<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> std::ops::Deref for Task<T> {
    type Target = Handle;

    fn deref(&self) -> &Handle {
        &self.0
    }
}

impl<T: 'static> Task<T> {
    /// Aborts the work before it.
    pub fn start(&self, work: impl AsyncFnOnce(Callback<Progress>) -> Result<T> + Clone + 'static) {
        self.0.launch(erase(work));
        self.0.render.force_update();
    }

    pub fn value(&self) -> Option<Rc<T>> {
        match &self.0.run.borrow().phase {
            Phase::Done(Ok(value)) => Rc::clone(value).downcast().ok(),
            _ => None,
        }
    }
}

impl Handle {
    fn launch(&self, work: Work) {
        let handle = self.clone();
        let on_progress = Callback::from(move |progress: Progress| {
            handle.change(|run| {
                run.share = progress.share;
                run.curve.extend(progress.relative_error);
            });
        });
        let (running, abort) = abortable(work(on_progress));
        self.run.replace(Run { phase: Phase::Running(abort.clone()), work: Some(work), share: 0.0, curve: Vec::new() });
        let handle = self.clone();
        wasm_bindgen_futures::spawn_local(async move {
            // The work's own last step may have changed the inputs.
            if let Ok(outcome) = running.await
                && !abort.is_aborted()
            {
                handle.change(|run| run.phase = Phase::Done(outcome));
            }
        });
    }

    fn change(&self, change: impl FnOnce(&mut Run)) {
        change(&mut self.run.borrow_mut());
        self.render.force_update();
    }

    /// Runs the last work again.
    pub fn retry(&self) {
        let work = self.run.borrow().work.clone();
        if let Some(work) = work {
            self.launch(work);
            self.render.force_update();
        }
    }

    fn retry_when_online(&self) -> EventListener {
        let handle = self.clone();
        EventListener::new(&gloo::utils::window(), "online", move |_| {
            if matches!(handle.failure(), Some(Failure::Offline(_))) {
                handle.retry();
            }
        })
    }

    pub fn cancel(&self) {
        self.run.take();
        self.change(|run| run.phase = Phase::Done(Err(Failure::Cancelled)));
    }

    pub fn is_running(&self) -> bool {
        matches!(self.run.borrow().phase, Phase::Running(_))
    }

    pub fn failure(&self) -> Option<Failure> {
        match &self.run.borrow().phase {
            Phase::Done(Err(failure)) => Some(failure.clone()),
            _ => None,
        }
    }

    pub fn share(&self) -> f32 {
        self.run.borrow().share
    }

    pub fn curve(&self) -> Vec<f32> {
        self.run.borrow().curve.clone()
    }
}
