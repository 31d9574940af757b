//! The figures of `docs/model.md`. Run with `--nocapture` to see them.

use std::fs::File;

use hee::fit::folds;
use hee::fit::metrics::{auc, mean};
use hee::learn::{Options, Recipe, Report};
use hee::score::Scorer;
use hee::settings::Trials;
use hee::table::ColumnChoice;
use hee::table::scored::Scored;
use hee::text::Lang;
use rand::seq::SliceRandom;

use crate::support::*;

#[test]
fn trivia_is_told_from_plain_statements_and_noise_written_apart() {
    for lang in Lang::ALL {
        let rows =
            column("tests/data/heldout.csv", "kind").into_iter().zip(column("tests/data/heldout.csv", lang.code()));
        let scores: Vec<(String, f32)> =
            rows.map(|(kind, text)| (kind, scorer(lang).score(&text).unwrap().hee.unwrap().into())).collect();
        let of = |kind: &str| scores.iter().filter(|row| row.0 == kind).map(|row| row.1).collect::<Vec<_>>();
        let (plain, trivia, noise) = (of("plain"), of("trivia"), of("noise"));
        let labels = [vec![false; plain.len()], vec![true; trivia.len()]].concat();
        let separation = auc(&[&plain[..], &trivia].concat(), &labels);
        let figures = [
            separation,
            share(&plain, |&hee| hee <= 40.0),
            share(&trivia, |&hee| hee >= 60.0),
            share(&noise, |&hee| hee <= 30.0),
        ];
        println!("{lang}: AUC, plain low, trivia high, noise low: {figures:.3?}");
        assert!(
            figures.iter().zip([0.95, 0.85, 0.85, 1.0]).all(|(figure, least)| *figure >= least),
            "{lang}: {figures:?}"
        );
    }
}

#[test]
fn the_test_set_is_not_trained_on() {
    for lang in Lang::ALL {
        let trained: std::collections::HashSet<_> =
            column("data/statements.csv", lang.code()).iter().map(|text| hee::text::normalize(text).unwrap()).collect();
        assert!(
            column("tests/data/heldout.csv", lang.code())
                .iter()
                .all(|text| !trained.contains(&hee::text::normalize(text).unwrap()))
        );
    }
}

mod with_data {
    use super::*;

    fn read(name: &str) -> Scored {
        read_scored(std::fs::read(data(name)).unwrap(), &ColumnChoice::default()).unwrap()
    }

    fn list(lang: Lang) -> Scored {
        read(&format!("trivia-{}.csv", lang.code()))
    }

    fn report(scored: &Scored, options: Options) -> Report {
        engine().learn(scored, None, options, &|_| ()).unwrap().report.unwrap()
    }

    fn shuffled(mut scored: Scored, seed: u64) -> Scored {
        let mut labels: Vec<f32> = scored.rows.examples.iter().map(|row| row.label).collect();
        labels.shuffle(&mut hee::work::rng(seed, 99));
        scored.rows.examples.iter_mut().zip(labels).for_each(|(row, label)| row.label = label);
        scored
    }

    /// One test for each language, since a data folder may lack the English list.
    macro_rules! in_both_languages {
        ($($name:ident),*) => {$(
            mod $name {
                #[test]
                #[ignore = "needs HEE_DATA"]
                fn in_japanese() {
                    super::$name(super::Lang::Ja);
                }

                #[test]
                #[ignore = "needs HEE_DATA with trivia-en.csv"]
                fn in_english() {
                    super::$name(super::Lang::En);
                }
            }
        )*};
    }

    in_both_languages!(
        beats_the_mean,
        finds_no_skill_in_shuffled_labels,
        covers_and_spares_aired_trivia,
        ships_what_the_script_trains,
        stays_out_of_the_project
    );

    fn beats_the_mean(lang: Lang) {
        let reports: Vec<Report> =
            (0..5).map(|seed| report(&list(lang), Options { seed, ..Options::default() })).collect();
        let over = |figure: fn(&Report) -> f32| mean(&reports.iter().map(figure).collect::<Vec<_>>());
        let [r2, mse, baseline, spearman] =
            [over(|r| r.skill.r2), over(|r| r.mse), over(|r| r.baseline_mse), over(|r| r.spearman)];
        println!("{lang}: R² {r2:.3}, MSE {mse:.5}, baseline {baseline:.5}, Spearman {spearman:.2}");
        assert!(r2 >= if lang == Lang::Ja { 0.05 } else { 0.035 });
    }

    fn finds_no_skill_in_shuffled_labels(lang: Lang) {
        for recipe in [Recipe::Default, Recipe::Original(Trials::new(20).unwrap())] {
            let skill =
                |seed| report(&shuffled(list(lang), seed), Options { seed, recipe, ..Options::default() }).skill;
            let skills: Vec<_> = (0..5).map(skill).collect();
            let r2 = mean(&skills.iter().map(|skill| skill.r2).collect::<Vec<_>>());
            println!("{lang}, {recipe:?}, shuffled: R² {r2:.4}");
            assert!(
                r2 <= 0.015
                    && (r2 >= -0.015 || recipe != Recipe::Default)
                    && !skills.iter().any(|skill| skill.is_real())
            );
        }
    }

    fn covers_and_spares_aired_trivia(lang: Lang) {
        let (all, statements) =
            (list(lang), engine().read_statements(File::open("data/statements.csv").unwrap(), lang).unwrap());
        let mut outcomes = Vec::new();
        for fold in folds::split(&all.rows.origins(), 11) {
            let mut train = all.clone();
            train.rows.examples = fold.train.iter().map(|&row| all.rows.examples[row].clone()).collect();
            let options = Options { evaluate: false, ..Options::default() };
            let model = engine().learn(&train, Some(&statements), options, &|_| ()).unwrap().model;
            let scorer = Scorer::new(&model, lexicon(lang)).unwrap();
            outcomes.extend(
                fold.test
                    .iter()
                    .map(|&row| &all.rows.examples[row])
                    .map(|row| (scorer.score(&row.text).unwrap(), row.label * 100.0)),
            );
        }
        let lowered = share(&outcomes, |(score, _)| score.estimate - f32::from(score.hee.unwrap()) > 10.0);
        let covered = share(&outcomes, |(score, actual)| (score.low..=score.high).contains(actual));
        println!("{lang}: {lowered:.3} lowered, {covered:.3} covered");
        assert!(lowered <= 0.05 && (0.76..=0.84).contains(&covered));
    }

    fn ships_what_the_script_trains(lang: Lang) {
        let (folder, list) = (Folder::new(), data(&format!("trivia-{}.csv", lang.code())));
        hee(&["train", &list, "--no-eval", "--plain", "data/statements.csv", "--out", &folder.path("model")]).ok();
        assert!(std::fs::read(folder.path("model")).unwrap() == pack(lang, "model"), "run scripts/packs models");
    }

    fn stays_out_of_the_project(lang: Lang) {
        let tracked = cli::run(std::process::Command::new("git").arg("ls-files"), b"").ok().stdout;
        let project: String = tracked.lines().filter_map(|path| std::fs::read_to_string(path).ok()).collect();
        let mut aired = column(data(&format!("trivia-{}.csv", lang.code())), "text");
        aired.retain(|text| project.contains(text.trim_end_matches('.')));
        assert!(aired.is_empty(), "{aired:?}");
    }

    #[test]
    #[ignore = "needs HEE_DATA"]
    fn original_tunes_to_the_published_error_and_reports_the_nested_one() {
        let options = Options { recipe: Recipe::Original(Trials::default()), ..Options::default() };
        let learned = engine().learn(&list(Lang::Ja), None, options, &|_| ()).unwrap();
        let (tuned, nested) = (learned.tuned_mse.unwrap(), learned.report.unwrap());
        println!(
            "original: tuned {tuned:.5}, nested {:.5}, baseline {:.5}, R² {:.3}, Spearman {:.2}",
            nested.mse, nested.baseline_mse, nested.skill.r2, nested.spearman
        );
        assert!((tuned - 0.0142).abs() <= 0.0002 && nested.mse > tuned);
    }

    #[test]
    #[ignore = "needs HEE_DATA with emobank-en.csv"]
    fn it_scores_emobank_at_least_as_well_as_tfidf_and_ridge() {
        // scripts/bench measures scikit-learn on the same folds.
        assert!(report(&read("emobank-en.csv"), Options::default()).skill.r2 > 0.35);
    }
}
