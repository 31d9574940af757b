//! What the page and the workshop share: their state, tasks, widgets and the browser's services.

/// A callback that owns clones of the named values: `on!(app, text; |event| …)`.
macro_rules! on {
    ($($owned:ident),*; |$argument:tt $(: $kind:ty)?| $body:expr) => {{
        $(let $owned = $owned.clone();)*
        yew::Callback::from(move |$argument $(: $kind)?| $body)
    }};
}

pub mod language;
pub mod messages;
pub mod platform;
pub mod state;
pub mod task;
pub mod widgets;
