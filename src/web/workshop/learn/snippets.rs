//! The few lines that use a downloaded model elsewhere. They are the files of `examples/`, and the tests run them.

use yew::prelude::*;

use super::models::file_name;
use crate::Lang;
use crate::web::ui::platform::share;
use crate::web::ui::widgets::{card, folded, line};

const JAVASCRIPT: &str = include_str!("../../../../examples/use_model.mjs");

pub fn view(lang: Lang) -> Html {
    let snippet = |id: &'static str, title: &'static str, needs: String, code: &str| {
        let mut code = code.trim_start_matches("#!/bin/sh\n").replace("hee-en.model", &file_name(lang));
        if lang == Lang::Ja {
            code = code.replace("The parcel arrived late", "荷物が遅れて届いた");
        }
        folded(
            id,
            title,
            vec![line("hint", needs), html! { <pre class="scroll" tabindex="0"><code>{code}</code></pre> }],
        )
    };
    let needs_cli = || {
        say!("Needs the hee command, from Hee's source.", "Hee のソースからインストールする hee コマンドを使います。")
    };
    let items = vec![
        line(
            "",
            say!(
                "Download the model, put it beside your code, and:",
                "モデルをダウンロードしてコードの隣に置き、次のように書きます。"
            ),
        ),
        snippet(
            "in-browser",
            "JavaScript",
            say!("In a web page, as a module script.", "ウェブページの module スクリプトで動きます。"),
            &JAVASCRIPT.replace("./dist/", &share::home()),
        ),
        snippet(
            "in-node",
            "Node.js",
            say!("dist is a copy of this site's folder.", "dist は、このサイトのフォルダのコピーです。"),
            JAVASCRIPT,
        ),
        snippet("in-python", "Python", needs_cli(), include_str!("../../../../examples/use_model.py")),
        snippet("in-shell", "Shell", needs_cli(), include_str!("../../../../examples/use_model.sh")),
        snippet(
            "in-rust",
            "Rust",
            say!("Depend on the hee crate.", "hee クレートを依存に加えます。"),
            include_str!("../../../../examples/use_model.rs"),
        ),
    ];
    card("snippets", say!("4. Take it with you", "4. ほかの場所で使う"), items)
}
