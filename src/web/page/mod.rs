//! The Yew page: three tabs over one reducer.

/// A callback that owns clones of the named values: `on!(app, text; |event| …)`.
macro_rules! on {
    ($($owned:ident),*; |$argument:tt $(: $kind:ty)?| $body:expr) => {{
        $(let $owned = $owned.clone();)*
        yew::Callback::from(move |$argument $(: $kind)?| $body)
    }};
}

/// A future that owns clones of the named values.
macro_rules! later {
    ($($owned:ident),*; $body:expr) => {{
        $(let $owned = $owned.clone();)*
        async move { $body }
    }};
}

#[macro_use]
mod i18n;

mod app;
mod augment;
mod infer;
mod learn;
mod messages;
mod platform;
mod state;
mod task;
mod widgets;

pub fn main() {
    if let Some(root) = gloo::utils::document().get_element_by_id("app") {
        yew::Renderer::<app::Page>::with_root(root).render();
    }
}

trait When<Out> {
    /// Like `Callback::reform`, but does nothing where `pick` gives `None`.
    fn when<In>(&self, pick: impl Fn(In) -> Option<Out> + 'static) -> yew::Callback<In>;
}

impl<Out: 'static> When<Out> for yew::Callback<Out> {
    fn when<In>(&self, pick: impl Fn(In) -> Option<Out> + 'static) -> yew::Callback<In> {
        let inner = self.clone();
        yew::Callback::from(move |input| pick(input).into_iter().for_each(|picked| inner.emit(picked)))
    }
}
