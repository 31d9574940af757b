//! One piece of asynchronous work and its latest outcome. Starting again discards whatever was under way.

use std::any::Any;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::rc::Rc;

use futures::FutureExt;
use futures::future::{AbortHandle, LocalBoxFuture, abortable};
use yew::prelude::*;

use crate::error::{Error, Result};
use crate::work::Progress;

/// Type-erased, so that the page's many tasks share one copy of this code.
#[derive(Default)]
struct Inner {
    run: u32,
    running: bool,
    abort: Option<AbortHandle>,
    share: f32,
    curve: Vec<f32>,
    outcome: Option<Result<Rc<dyn Any>>>,
}

#[derive(Clone)]
pub struct Handle {
    inner: Rc<RefCell<Inner>>,
    render: UseForceUpdateHandle,
}

pub struct Task<T>(Handle, PhantomData<T>);

#[hook]
pub fn use_task<T: 'static>() -> Task<T> {
    Task(use_handle(), PhantomData)
}

#[hook]
fn use_handle() -> Handle {
    Handle { inner: use_mut_ref(Inner::default), render: use_force_update() }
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
    /// The last outcome stays visible until this one replaces it.
    pub fn start(&self, work: impl Future<Output = Result<T>> + 'static) {
        self.0.start(work.map(|outcome| outcome.map(|value| Rc::new(value) as Rc<dyn Any>)).boxed_local());
    }

    pub fn value(&self) -> Option<Rc<T>> {
        self.0.inner.borrow().outcome.clone()?.ok()?.downcast().ok()
    }
}

impl Handle {
    fn change(&self, change: impl FnOnce(&mut Inner)) {
        change(&mut self.inner.borrow_mut());
        self.render.force_update();
    }

    fn start(&self, work: LocalBoxFuture<'static, Result<Rc<dyn Any>>>) {
        let (work, abort) = abortable(work);
        self.change(|inner| {
            *inner = Inner {
                run: inner.run + 1,
                running: true,
                abort: Some(abort),
                outcome: inner.outcome.take().filter(Result::is_ok),
                ..Inner::default()
            }
        });
        let (handle, run) = (self.clone(), self.inner.borrow().run);
        wasm_bindgen_futures::spawn_local(work.map(move |outcome| {
            if let Ok(outcome) = outcome
                && handle.inner.borrow().run == run
            {
                handle.change(|inner| (inner.running, inner.outcome) = (false, Some(outcome)));
            }
        }));
    }

    /// Drops the outcome, and that of any work under way.
    pub fn clear(&self) {
        self.end(None);
    }

    /// Also stops the work, which might be waiting for a download and would then go on.
    pub fn cancel(&self) {
        self.inner.borrow().abort.iter().for_each(AbortHandle::abort);
        self.end(Some(Error::Cancelled));
    }

    fn end(&self, error: Option<Error>) {
        self.change(|inner| *inner = Inner { run: inner.run + 1, outcome: error.map(Err), ..Inner::default() });
    }

    pub fn is_running(&self) -> bool {
        self.inner.borrow().running
    }

    pub fn error(&self) -> Option<Error> {
        self.inner.borrow().outcome.clone()?.err()
    }

    pub fn share(&self) -> f32 {
        self.inner.borrow().share
    }

    pub fn curve(&self) -> Vec<f32> {
        self.inner.borrow().curve.clone()
    }

    pub fn on_progress(&self) -> Callback<Progress> {
        let handle = self.clone();
        Callback::from(move |progress: Progress| {
            handle.change(|inner| {
                inner.share = progress.share;
                inner.curve.extend(progress.relative_error);
            });
        })
    }
}
