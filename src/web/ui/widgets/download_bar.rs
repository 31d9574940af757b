//! Shows how far the packs have downloaded.

use yew::prelude::*;

use crate::web::ui::platform::downloads;
use crate::web::ui::state::use_app;

#[component]
pub fn DownloadBar() -> Html {
    use_app();
    let share = use_state_eq(|| None);
    let setter = share.setter();
    use_effect_with((), move |()| downloads::watch(Callback::from(move |share| setter.set(share))));
    html! {
        if let Some(share) = *share {
            <label class="download">
                {say!("Downloading word data, just this once", "単語データをダウンロード中（初回のみ）")}
                <progress value={format!("{share:.2}")} />
            </label>
        }
    }
}
