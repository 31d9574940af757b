//! The model in use for each language: export it, import another, or go back to the shipped one.

use web_sys::File;
use yew::prelude::*;

use crate::text::Lang;
use crate::web::failure::{Failure, Result};
use crate::web::parcel::Data;
use crate::web::protocol::{AdmitModel, Named};
use crate::web::ui::messages::describe;
use crate::web::ui::platform::client::HELPER;
use crate::web::ui::platform::{files, store};
use crate::web::ui::state::{Action, use_app};
use crate::web::ui::task::use_task;
use crate::web::ui::widgets::{button, card, group, line, problem, row, status};
use crate::web::workshop::fields;

/// Uses the model from now on, or the shipped one for `None`. If it cannot be stored, it still serves this visit.
pub async fn adopt(lang: Lang, model: Option<Named>) -> Result<()> {
    let saved = store::save(lang, model.as_ref()).await;
    Action::UseModel(lang, model).send();
    saved
}

pub fn download(id: &'static str, lang: Lang, model: &Data) -> Html {
    button(
        id,
        "",
        say!("Download the model", "モデルを保存"),
        on!(model; |()| files::save(&format!("hee-{}.model", lang.code()), &model.blob)),
    )
}

pub fn not_stored() -> Html {
    let advice = say!(
        " The model works until you close this page; download it to keep it.",
        "このページを閉じるまでは使えます。残すにはモデルを保存してください。",
    );
    html! { <p class="problem" role="alert">{describe(&Failure::Storage)}{advice}</p> }
}

#[component]
pub fn Models() -> Html {
    let app = use_app();
    // Gives the imported model, if it did not reach the store.
    let task = use_task::<_, Option<Named>>(());
    let import = on!(task; |file: File| task.start(async move |_| {
        let model = files::read(&file).await?;
        let lang = HELPER.ask(&AdmitModel { model: model.data.clone() }).await.map_err(|failure| failure.in_file(&model.name))?;
        Ok(adopt(lang, Some(model.clone())).await.is_err().then_some(model))
    }));
    let is_in_use = |model: &Named| Lang::ALL.iter().any(|&lang| app.own_model(lang) == Some(model));
    let is_unstored = task.value().is_some_and(|unstored| unstored.as_ref().as_ref().is_some_and(is_in_use));
    let entry = |lang: Lang| {
        let language = crate::wording::language(lang);
        let Some(model) = app.own_model(lang) else {
            return line("", say!("{language}: the shipped model.", "{language}：標準モデル"));
        };
        let reset = on!(task; |()| task.start(async move |_| adopt(lang, None).await.map(|()| None)));
        let [export_id, reset_id] =
            if lang == Lang::Ja { ["export-ja", "reset-ja"] } else { ["export-en", "reset-en"] };
        let buttons = row([
            download(export_id, lang, &model.data),
            button(reset_id, "", say!("Reset to the shipped one", "標準に戻す"), reset),
        ]);
        group(
            "stack",
            vec![
                line("", say!("{language}: your own model ({}).", "{language}：あなたのモデル（{}）", model.name)),
                buttons,
            ],
        )
    };
    let notice = if app.changed_elsewhere {
        say!(
            "Another tab changed the saved models; this one now uses them too.",
            "別のタブで保存モデルが変更されたため、このタブでもそれを使います。",
        )
    } else {
        String::new()
    };
    let items = vec![
        entry(Lang::Ja),
        entry(Lang::En),
        row([fields::file("import", say!("Import a model", "モデルを読み込む"), import)]),
        problem(&task),
        if is_unstored { not_stored() } else { Html::default() },
        status("models-status", notice),
        line(
            "hint",
            say!(
                "A model file holds none of its training sentences, and works in the CLI too.",
                "モデルのファイルに学習した文は含まれません。CLI でも使えます。",
            ),
        ),
    ];
    card("models", say!("Models in use", "使用中のモデル"), items)
}
