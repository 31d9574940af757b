//! The model in use for each language: export it, import another, or go back to the shipped one.

use web_sys::File;
use yew::prelude::*;

use crate::error::Error;
use crate::text::Lang;
use crate::web::page::When;
use crate::web::page::i18n::{name_of, t};
use crate::web::page::messages::describe;
use crate::web::page::platform::client::Client;
use crate::web::page::platform::files;
use crate::web::page::state::{adopt_model, use_app};
use crate::web::page::task::use_task;
use crate::web::page::widgets::{button, card, fields, group, line, problem, row, status};
use crate::web::protocol::{Admit, Bytes};

pub fn download(id: &'static str, lang: Lang, model: &Bytes) -> Html {
    button(
        id,
        "",
        t("Download the model", "モデルを保存"),
        on!(model; |()| files::save(&format!("hee-{}.model", lang.code()), &model)),
    )
}

pub fn not_stored() -> Html {
    let advice = t(
        " The model works until you close this page; download it to keep it.",
        "このページを閉じるまでは使えます。残すにはモデルを保存してください。",
    );
    html! { <p class="problem" role="alert">{describe(&Error::Storage)}{advice}</p> }
}

#[component]
pub fn Models() -> Html {
    // Whether the last import or reset reached the store.
    let (app, task, last_file) = (use_app(), use_task::<bool>(), use_mut_ref(|| None));
    let import = on!(app, task, last_file; |file: File| {
        last_file.replace(Some(file.clone()));
        task.start(later!(app; {
            let model = files::read(file).await?;
            let lang = Client::Infer.ask(&Admit { bytes: model.bytes.clone(), is_model: true }).await?;
            Ok(adopt_model(&app, lang, Some(model)).await.is_ok())
        }));
    });
    let entry = |lang: Lang| {
        let language = name_of(lang);
        let Some(model) = app.own_model(lang) else {
            return line("", say!("{language}: the shipped model.", "{language}：標準モデル"));
        };
        let reset = on!(app, task; |()| task.start(later!(app; adopt_model(&app, lang, None).await.map(|()| true))));
        let [export_id, reset_id] =
            if lang == Lang::Ja { ["export-ja", "reset-ja"] } else { ["export-en", "reset-en"] };
        let buttons = row([
            download(export_id, lang, &model.bytes),
            button(reset_id, "", t("Reset to the shipped one", "標準に戻す"), reset),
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
        t(
            "Another tab changed the saved models; this one now uses them too.",
            "別のタブで保存モデルが変更されたため、このタブでもそれを使います。",
        )
    } else {
        ""
    };
    let items = vec![
        entry(Lang::Ja),
        entry(Lang::En),
        row([fields::file("import", t("Import a model", "モデルを読み込む"), import.clone())]),
        problem(task.error(), &import.when(move |()| last_file.borrow().clone())),
        if task.value().is_some_and(|is_stored| !*is_stored) { not_stored() } else { Html::default() },
        status("models-status", notice.to_owned()),
        line(
            "hint",
            t(
                "A model file holds none of its training sentences, and works in the CLI too.",
                "モデルのファイルに学習した文は含まれません。CLI でも使えます。",
            ),
        ),
    ];
    card("models", t("Models in use", "使用中のモデル"), items)
}
