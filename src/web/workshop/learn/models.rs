//! The shelf's card: choose, rename, download, delete and import models.

use web_sys::File;
use yew::prelude::*;

use crate::text::Lang;
use crate::web::failure::Failure;
use crate::web::parcel::Data;
use crate::web::protocol::{AdmitModel, Named};
use crate::web::ui::messages::describe;
use crate::web::ui::platform::client::HELPER;
use crate::web::ui::platform::files;
use crate::web::ui::platform::store::Shelved;
use crate::web::ui::state::use_app;
use crate::web::ui::task::{Task, use_task};
use crate::web::ui::widgets::{button, card, group, line, problem, row, status};
use crate::web::workshop::fields;
use crate::web::workshop::shelf::{self, Shelf, use_shelf};
use crate::wording::language;

pub fn file_name(lang: Lang) -> String {
    format!("hee-{}.model", lang.code())
}

pub fn download(id: &'static str, lang: Lang, model: &Data) -> Html {
    button(
        id,
        "download-model",
        say!("Download", "ダウンロード"),
        on!(model; |()| files::save(&file_name(lang), &model.blob)),
    )
}

pub fn not_stored() -> Html {
    let advice = say!(
        " The model works until you close this page; download it to keep it.",
        "このページを閉じるまでは使えます。残すにはダウンロードしてください。",
    );
    html! { <p class="problem" role="alert">{describe(&Failure::Storage)}{advice}</p> }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub on_report: Callback<Shelved>,
}

#[component]
pub fn Models(Props { on_report }: &Props) -> Html {
    let (app, shelf, task) = (use_app(), use_shelf(), use_task(()));
    let import = on!(task, shelf; |file: File| {
        let shelf = shelf.clone();
        task.start(async move |_| {
            let Named { name, data } = files::read(&file).await?;
            let (lang, data) = HELPER.ask(&AdmitModel { model: data }).await.map_err(|failure| failure.in_file(&name))?;
            shelf.add(lang, Named { name, data }, String::new()).await;
            Ok(())
        });
    });
    let in_use = |lang: Lang| {
        let language = language(lang);
        let Some(model) = app.own_model(lang) else {
            return line("", say!("{language}: the standard model.", "{language}：標準モデル"));
        };
        let reset = on!(task; |()| task.start(async move |_| shelf::use_shipped(lang).await));
        row([
            line("", say!("{language}: your own model ({}).", "{language}：あなたのモデル（{}）", model.name)),
            button(
                ["reset-ja", "reset-en"][lang as usize],
                "chip",
                say!("Back to the standard one", "標準モデルに戻す"),
                reset,
            ),
        ])
    };
    let entry = |entry: &Shelved| {
        let is_in_use = app.own_model(entry.lang).is_some_and(|model| model.data == entry.model.data);
        view(entry, is_in_use, &shelf, &task, on_report)
    };
    let undo = shelf.0.deleted.clone().map(|(entry, was_in_use)| {
        let said = line("", say!("Deleted “{}”.", "「{}」を削除しました。", entry.model.name));
        row([
            said,
            button(
                "undo",
                "",
                say!("Undo", "元に戻す"),
                put(&shelf, &task).reform(move |()| (entry.clone(), was_in_use)),
            ),
        ])
    });
    let notice = app.changed_elsewhere.then(|| {
        say!(
            "Another tab changed the saved models; this one now uses them too.",
            "別のタブで保存モデルが変更されたため、このタブでもそれを使います。"
        )
    });
    let keeping = say!(
        "Models and their reports are kept in this browser only, and a browser may clear them: download those that matter. A model's file holds none of its training sentences.",
        "モデルとレポートはこのブラウザだけに保存され、ブラウザが自動で消すこともあります。大事なものはダウンロードしてください。モデルのファイルに、学習した文は含まれません。",
    );
    let items = vec![
        in_use(Lang::Ja),
        in_use(Lang::En),
        html! { <div class="stack shelf">{for shelf.0.all.iter().map(entry)}</div> },
        html! { <div role="status">{undo}</div> },
        row([fields::file("import", say!("Import a model", "モデルを読み込む"), import)]),
        problem(&task),
        if shelf.0.unstored.is_empty() { Html::default() } else { not_stored() },
        status("models-status", notice.unwrap_or_default()),
        line("hint", keeping),
    ];
    card("models", say!("Your models", "保存したモデル"), items)
}

/// Takes an entry, and whether to put it to use.
fn put(shelf: &Shelf, task: &Task<()>) -> Callback<(Shelved, bool)> {
    on!(shelf, task; |(entry, is_to_be_used): (Shelved, bool)| {
        let shelf = shelf.clone();
        task.start(async move |_| {
            shelf.put(entry, is_to_be_used).await;
            Ok(())
        });
    })
}

fn view(entry: &Shelved, is_in_use: bool, shelf: &Shelf, task: &Task<()>, on_report: &Callback<Shelved>) -> Html {
    let put = put(shelf, task);
    let on_change = on!(put, entry; |name: String| {
        let mut entry = entry.clone();
        entry.model.name = name;
        put.emit((entry, is_in_use));
    });
    let delete = on!(shelf, task, entry; |()| {
        let (shelf, entry) = (shelf.clone(), entry.clone());
        task.start(async move |_| shelf.delete(entry, is_in_use).await);
    });
    let mut buttons = Vec::new();
    if !is_in_use {
        buttons.push(button("", "use", say!("Use", "使う"), on!(put, entry; |()| put.emit((entry.clone(), true)))));
    }
    if !entry.account.is_empty() {
        buttons.push(button(
            "",
            "open-report",
            say!("Report", "レポート"),
            on!(on_report, entry; |()| on_report.emit(entry.clone())),
        ));
    }
    let id = if is_in_use { ["export-ja", "export-en"][entry.lang as usize] } else { "" };
    buttons.extend([download(id, entry.lang, &entry.model.data), button("", "delete", say!("Delete", "削除"), delete)]);
    let state = if is_in_use { say!(", in use", "・使用中") } else { String::new() };
    html! {
        <div key={entry.model.data.id} class={classes!("entry", is_in_use.then_some("in-use"))}>
            <fields::Line label={say!("Name ({}{state})", "名前（{}{state}）", language(entry.lang))} value={entry.model.name.clone()} {on_change} />
            {group("row", buttons)}
        </div>
    }
}
