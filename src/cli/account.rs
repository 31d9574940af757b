//! What `hee train` prints.

use std::path::Path;

use serde::Serialize;

use super::output::one_line;
use crate::learn::{Account, ClassReport, Findings, Report};
use crate::table::Scale;
use crate::wording::{self, numbers};

/// With more classes than this, the matrix is too wide for a terminal, and only `--json` has it.
const MOST_IN_MATRIX: usize = 12;
const LISTED_FEATURES: usize = 5;

#[derive(Serialize)]
pub struct Line<'a> {
    rows: usize,
    skipped: usize,
    #[serde(flatten)]
    figures: Figures<'a>,
}

#[derive(Serialize)]
#[serde(tag = "task", rename_all = "lowercase")]
enum Figures<'a> {
    Scores {
        mse: Option<f32>,
        baseline_mse: Option<f32>,
        r2: Option<f32>,
        r2_margin: Option<f32>,
        spearman: Option<f32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        scale: Option<&'static str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        tuned_mse: Option<f32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        mse_without_augmentation: Option<f32>,
    },
    Classes {
        classes: &'a [String],
        accuracy: Option<f32>,
        macro_f1: Option<f32>,
        baseline_accuracy: Option<f32>,
        baseline_macro_f1: Option<f32>,
        confusion: Option<&'a [Vec<u32>]>,
    },
}

impl<'a> Line<'a> {
    pub fn new(account: &'a Account, skipped: usize) -> Self {
        let figures = match &account.findings {
            Findings::Scores { tuned_mse, report, .. } => {
                let report = report.as_ref();
                Figures::Scores {
                    mse: report.map(|report| report.mse),
                    baseline_mse: report.map(|report| report.baseline_mse),
                    r2: report.map(|report| report.skill.r2),
                    r2_margin: report.map(|report| report.skill.margin),
                    spearman: report.map(|report| report.spearman),
                    scale: report.is_some_and(|report| report.scale == Scale::Log).then_some("log"),
                    tuned_mse: *tuned_mse,
                    mse_without_augmentation: report.and_then(|report| Some(report.without_variants?.0)),
                }
            }
            Findings::Classes { classes, report } => {
                let report = report.as_ref();
                Figures::Classes {
                    classes,
                    accuracy: report.map(|report| report.confusion.accuracy()),
                    macro_f1: report.map(|report| report.confusion.macro_f1()),
                    baseline_accuracy: report.map(|report| report.baseline_accuracy),
                    baseline_macro_f1: report.map(|report| report.baseline_macro_f1),
                    confusion: report.map(|report| &report.confusion.0[..]),
                }
            }
        };
        Self { rows: account.rows, skipped, figures }
    }
}

pub fn describe(account: &Account, file: &Path, skipped: usize) -> String {
    let mut lines =
        vec![format!("{} Skipped {skipped}.", wording::account::origin(account, &file.display().to_string()))];
    match &account.findings {
        Findings::Scores { is_hee, tuned_mse, report } => {
            lines.extend(report.iter().flat_map(|report| of_scores(report, *is_hee)));
            lines
                .extend(tuned_mse.map(|mse| format!("On the folds it was tuned on, which flatters it: MSE {mse:.5}.")));
        }
        Findings::Classes { report, .. } => lines.extend(report.iter().flat_map(of_classes)),
    }
    lines.iter().map(|line| one_line(line)).collect::<Vec<_>>().join("\n")
}

fn of_scores(report: &Report, is_hee: bool) -> Vec<String> {
    let error = |mse: f32| numbers::error(mse, report, is_hee);
    let (own, baseline, skill) = (error(report.mse), error(report.baseline_mse), report.skill);
    let mut lines = vec![
        format!("Typical error out of fold: {own}, against {baseline} for always guessing the mean."),
        format!("R² {:.3} ± {:.3}, Spearman {:.2}.", skill.r2, skill.margin, report.spearman),
    ];
    lines.extend((report.scale == Scale::Log).then(wording::account::log_scale));
    if !skill.is_real() {
        lines.push("This model is not measurably better than guessing the mean.".to_owned());
    }
    if let Some((mse, gain)) = report.without_variants {
        lines.push(format!(
            "Without the variants: {}. They change R² by {:+.3} ± {:.3}.",
            error(mse),
            gain.r2,
            gain.margin
        ));
    }
    let features = report.features.iter().take(LISTED_FEATURES).map(|(factor, _)| wording::factor(factor)).collect();
    let lists = [
        ("What matters most", &features),
        ("Words that raise it", &report.raising),
        ("Words that lower it", &report.lowering),
    ];
    for (title, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        lines.push(format!("{title}: {}.", list.join("; ")));
    }
    lines
}

fn of_classes(report: &ClassReport) -> Vec<String> {
    let ClassReport { classes, confusion, baseline_accuracy, baseline_macro_f1, mistakes, words } = report;
    let mut lines = vec![format!(
        "Out of fold: accuracy {:.3} and macro-F1 {:.3}, against {baseline_accuracy:.3} and {baseline_macro_f1:.3} for always guessing the largest class.",
        confusion.accuracy(),
        confusion.macro_f1()
    )];
    if !report.has_skill() {
        lines.push("This model is not measurably better than guessing.".to_owned());
    }
    lines.extend([String::new(), "  Rows  Precision  Recall  Class: its telling words".to_owned()]);
    for (class, name) in classes.iter().enumerate() {
        let (rows, precision, recall) = (confusion.rows(class), confusion.precision(class), confusion.recall(class));
        lines.push(format!("{rows:>6}  {precision:>9.2}  {recall:>6.2}  {name}: {}", words[class].join(", ")));
    }
    if classes.len() <= MOST_IN_MATRIX {
        lines.extend([
            String::new(),
            "What each class was taken for, with the columns in the order of the rows:".to_owned(),
        ]);
        for (counts, name) in confusion.0.iter().zip(classes) {
            lines.push(counts.iter().map(|count| format!("{count:>6} ")).collect::<String>() + " " + name);
        }
    }
    if !mistakes.is_empty() {
        lines.extend([String::new(), "The most confident mistakes:".to_owned()]);
    }
    for mistake in mistakes {
        let (actual, predicted) = (&classes[mistake.actual], &classes[mistake.predicted]);
        lines.push(format!("{actual}, taken for {predicted} ({:.0}%): {}", mistake.probability * 100.0, mistake.text));
    }
    lines
}
