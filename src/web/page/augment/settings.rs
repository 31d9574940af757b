//! The class balance, and the choices that make up an oversampling job.

use yew::prelude::*;

use crate::augment::Rules;
use crate::augment::oversample::{Amount, Job};
use crate::limits;
use crate::web::page::i18n::t;
use crate::web::page::widgets::charts::bars;
use crate::web::page::widgets::{fields, group, line, titled};

/// Of many classes, the chart shows this many at each end, and the chosen one.
const CHARTED_AT_EACH_END: usize = 6;

#[derive(Clone, PartialEq)]
pub struct Settings {
    /// `None`, or a label that the table lacks, means the rarest class.
    pub class: Option<String>,
    pub amount: Amount,
    pub rules: Rules,
}

impl Default for Settings {
    fn default() -> Self {
        Self { class: None, amount: Amount::Ratio(1.0), rules: Rules::default() }
    }
}

impl Settings {
    /// `classes` are rarest first.
    pub fn job(&self, classes: &[(String, usize)]) -> Option<Job> {
        let (class, _) = classes.iter().find(|(label, _)| Some(label) == self.class.as_ref()).or(classes.first())?;
        Some(Job { class: Some(class.clone()), amount: self.amount, rules: self.rules.clone(), weigh_class: None })
    }
}

fn balance(classes: &[(String, usize)], chosen: usize) -> Html {
    let is_charted =
        |at: &usize| *at == chosen || *at < CHARTED_AT_EACH_END || at + CHARTED_AT_EACH_END >= classes.len();
    let bar = |at: usize| (classes[at].0.clone(), classes[at].1 as f32, classes[at].1.to_string(), at == chosen);
    let charted: Vec<_> = (0..classes.len()).filter(is_charted).map(bar).collect();
    let hidden = classes.len() - charted.len();
    let note = (hidden > 0).then(|| {
        line("hint", say!("{hidden} classes in between are not shown.", "中間の {hidden} クラスは省略しています。"))
    });
    titled(
        t("Class balance", "クラスごとの行数"),
        group("stack", vec![bars("balance", charted), note.unwrap_or_default()]),
    )
}

pub fn view(settings: &UseStateHandle<Settings>, classes: &[(String, usize)], job: &Job) -> Html {
    let labels: Vec<String> = classes.iter().map(|(label, _)| label.clone()).collect();
    let chosen = labels.iter().position(|label| Some(label) == job.class.as_ref()).unwrap_or(0);
    let on_class = on!(settings, labels; |at: usize| settings.set(Settings { class: labels.get(at).cloned(), ..(*settings).clone() }));
    let on_rules = on!(settings; |rules: Rules| settings.set(Settings { rules, ..(*settings).clone() }));
    let on_amount = on!(settings; |amount: Amount| settings.set(Settings { amount, ..(*settings).clone() }));
    let rules = &settings.rules;
    let on_mode = on!(on_rules, rules; |mode| on_rules.emit(Rules { mode, ..rules.clone() }));
    let on_keep = on!(on_rules, rules; |keep| on_rules.emit(Rules { keep, ..rules.clone() }));
    let on_seed = on!(on_rules, rules; |seed: f64| on_rules.emit(Rules { seed: seed as u64, ..rules.clone() }));
    let on_protected = on!(on_rules, rules; |phrases: String| {
        on_rules.emit(Rules { protected: phrases.lines().map(str::to_owned).collect(), ..rules.clone() });
    });
    let amount_kinds = [t("a target ratio", "目標の比率"), t("a count", "件数")].map(String::from).into();
    let on_amount_kind = on_amount.reform(|at: usize| [Amount::Ratio(1.0), Amount::Count(1_000)][at]);
    let (kind, amount) = match settings.amount {
        Amount::Ratio(ratio) => (
            0,
            fields::number(
                "ratio",
                t("Size beside the largest class", "最大クラスに対する比率"),
                ratio,
                100.0,
                false,
                on_amount.reform(Amount::Ratio),
            ),
        ),
        Amount::Count(count) | Amount::PerRow(count) => {
            let on_count = on_amount.reform(|count: f64| Amount::Count(count as usize));
            (
                1,
                fields::number(
                    "count",
                    t("New rows", "追加する行数"),
                    count as f64,
                    limits::VARIANTS as f64,
                    true,
                    on_count,
                ),
            )
        }
    };
    let controls = vec![
        fields::select("class", t("Rare class", "増やすクラス"), labels, chosen, on_class),
        fields::mode("mode", rules.mode, on_mode),
        fields::select("amount", t("How many, by", "増やす量の決め方"), amount_kinds, kind, on_amount_kind),
        amount,
        fields::number("keep", t("Chance that a word stays", "語を残す確率"), rules.keep, 1.0, false, on_keep),
        fields::seed("seed", rules.seed, on_seed),
    ];
    let about_modes = t(
        "Safe swaps aim to keep grammar and meaning. Raw swaps take any nearby vector, and often break both.",
        "safe は文法と意味を保つ語だけに、raw はベクトルが近い語なら何にでも置き換えます。",
    );
    let protected = fields::text_area(
        "protect",
        t("Phrases to leave alone, one a line", "置き換えない語句（1行に1つ）"),
        on_protected,
    );
    group("stack", vec![balance(classes, chosen), group("fields", controls), line("hint", about_modes), protected])
}
