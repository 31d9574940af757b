//! The figures of `docs/model.md`. Run with `--nocapture` to see them.

use hee::Engine;
use hee::fit::folds;
use hee::fit::metrics::{Quantiles, auc, mean, spearman};
use hee::learn::{Options, Recipe, Report};
use hee::score::{Doubt, Score};
use hee::settings::Trials;
use hee::table::TableChoice;
use hee::table::scored::Scored;
use hee::text::Lang;
use rand::seq::SliceRandom;

use crate::corpus::{self, Record};
use crate::support::*;

/// 0 for a text that is refused.
fn hee_by(engine: &Engine, text: &str) -> f32 {
    engine.score(text).map_or(0.0, |score| score.hee.unwrap().into())
}

fn hee_of(text: &str) -> f32 {
    hee_by(engine(), text)
}

fn scores_by(engine: &Engine, rows: &[Record]) -> Vec<f32> {
    rows.iter().map(|row| hee_by(engine, &row["text"])).collect()
}

fn scores(rows: &[Record]) -> Vec<f32> {
    scores_by(engine(), rows)
}

fn rows_where(path: &str, holds: impl Fn(&Record) -> bool) -> Vec<Record> {
    corpus::records(path).unwrap().into_iter().filter(holds).collect()
}

/// Model-written apart from the training rows: `ja`, `en` or `film`.
fn posted_facts(set: &str) -> Vec<Record> {
    rows_where("tests/data/facts.csv", |row| row["set"] == set)
}

fn odd_texts(kind: &str, lang: Lang) -> Vec<Record> {
    rows_where("tests/data/frames-and-noise.csv", |row| row["kind"] == kind && row["lang"] == lang.code())
}

fn separation(facts: &[f32], others: &[f32]) -> f32 {
    auc(&[facts, others].concat(), &[vec![true; facts.len()], vec![false; others.len()]].concat())
}

struct Spread {
    low: f32,
    with_ratings: f32,
    length_with_ratings: f32,
    /// The mean Spearman within each third of the facts by length.
    at_equal_length: f32,
    quartiles: [f32; 2],
    middling: f32,
    gems: f32,
}

fn spread(engine: &Engine, name: &str, facts: &[Record]) -> Spread {
    let all = scores_by(engine, facts);
    let rated: Vec<Record> = facts.iter().filter(|row| !row["rating"].is_empty()).cloned().collect();
    let ratings: Vec<f32> = rated.iter().map(|row| row["rating"].parse().unwrap()).collect();
    let lengths: Vec<f32> = rated.iter().map(|row| row["text"].chars().count() as f32).collect();
    let mut by_length: Vec<usize> = (0..rated.len()).collect();
    by_length.sort_by_key(|&row| lengths[row] as usize);
    let rated_scores = scores_by(engine, &rated);
    let within = |rows: &[usize]| spearman(&folds::pick(&rated_scores, rows), &folds::pick(&ratings, rows));
    let spread = Spread {
        at_equal_length: mean(&by_length.chunks(rated.len().div_ceil(3)).map(within).collect::<Vec<_>>()),
        low: share(&all, |&hee| hee <= 25.0),
        with_ratings: spearman(&rated_scores, &ratings),
        length_with_ratings: spearman(&lengths, &ratings),
        quartiles: [0.25, 0.75].map(|at| Quantiles::new(all.clone()).at(at)),
        middling: share(&all, |hee| (41.0..=59.0).contains(hee)),
        gems: share(&all, |&hee| hee >= 90.0),
    };
    let Spread { low, with_ratings, length_with_ratings, at_equal_length, quartiles, middling, gems } = spread;
    println!(
        "{name}, {} facts: {low:.3} at 25 or less, Spearman {with_ratings:.2} (length {length_with_ratings:.2}; {at_equal_length:.2} at equal length), \
         quartiles {quartiles:?}, {middling:.3} from 41 to 59, {gems:.3} at 90",
        all.len()
    );
    spread
}

#[test]
fn posted_facts_are_ranked_and_spread_over_the_scale() {
    let spreads = ["ja", "en", "film"].map(|set| spread(engine(), set, &posted_facts(set)));
    assert_each(0..3, |&set| {
        let Spread { low, with_ratings, at_equal_length, quartiles, middling, gems, .. } = spreads[set];
        // Their writer rated long facts higher, so it is among facts of like length that length must not explain it.
        let is_ranked = with_ratings >= 0.45 && at_equal_length >= 0.2;
        low <= 0.04
            && is_ranked
            && quartiles[1] - quartiles[0] >= 12.0
            && middling >= 0.03
            && (0.005..=0.06).contains(&gems)
    });
}

#[test]
fn frames_that_were_not_trained_on_barely_move_a_score() {
    let moved = Lang::ALL.map(|lang| {
        let mut moves = Vec::new();
        for frame in odd_texts("frame", lang) {
            for fact in posted_facts(lang.code()) {
                let framed = frame["text"].replace("{}", fact["text"].trim_end_matches(['.', '。']));
                moves.push((hee_of(&framed) - hee_of(&fact["text"])).abs());
            }
        }
        share(&moves, |&moved| moved > 8.0)
    });
    println!("moved by more than 8: {moved:.3?}");
    assert_each(moved, |&moved| moved <= 0.05);
}

#[test]
fn noise_scores_low() {
    let low = Lang::ALL.map(|lang| share(&scores(&odd_texts("noise", lang)), |&hee| hee <= 30.0));
    println!("noise at 30 or less: {low:.3?}");
    // Word salad with sound grammar can pass.
    assert_each(low, |&low| low >= 0.98);
}

#[test]
fn a_lost_character_seldom_halves_a_score() {
    for lang in Lang::ALL {
        let mut halved = Vec::new();
        for (number, fact) in posted_facts(lang.code()).iter().enumerate() {
            let mut letters: Vec<char> = fact["text"].chars().collect();
            letters.remove(number * 7 % letters.len());
            halved.push(hee_of(&String::from_iter(letters)) < hee_of(&fact["text"]) / 2.0);
        }
        println!("{lang}: {:.3} halved", share(&halved, |&halved| halved));
        assert!(share(&halved, |&halved| halved) <= 0.03);
    }
}

mod with_data {
    use super::*;

    fn read(name: &str) -> Scored {
        read_scored(std::fs::read(data(name)).unwrap(), &TableChoice::default()).unwrap()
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
        holds_up_on_unseen_sources_and_aired_trivia,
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

    /// The human-written sources that each of the five folds leaves out whole, beside its fifth of the aired list.
    fn held_out_sources(lang: Lang) -> [&'static [&'static str]; 5] {
        match lang {
            Lang::Ja => [&["realpersona-chat"], &["tatoeba"], &["jsts-captions"], &["jcommonsense-morality"], &[]],
            Lang::En => [
                &["tatoeba", "wikipedia-misconceptions"],
                &["comve", "opentriviaqa"],
                &["coco-captions"],
                &["sgd-dialogue", "opentdb"],
                &["banking77"],
            ],
        }
    }

    fn holds_up_on_unseen_sources_and_aired_trivia(lang: Lang) {
        let (all, sentences) = (list(lang), data(&format!("sentences-{}.csv", lang.code())));
        let (mut aired, mut everyday, mut facts, mut is_taken) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut spreads = Vec::new();
        for (fold, sources) in folds::split(&all.rows.origins(), 11).into_iter().zip(held_out_sources(lang)) {
            let mut train = all.clone();
            train.rows.examples = fold.train.iter().map(|&row| all.rows.examples[row].clone()).collect();
            let statements = corpus::gather(lang, &data(""), sources).unwrap();
            let options = Options { evaluate: false, ..Options::default() };
            let learned = engine().learn(&train, Some(&statements), options, &|_| ()).unwrap();
            let engine = engine().clone().with_model(learned.model);
            let baseline = mean(&train.rows.examples.iter().map(|row| row.label).collect::<Vec<_>>());
            for row in fold.test.iter().map(|&row| &all.rows.examples[row]) {
                let score = engine.scorer(lang).unwrap().score(&row.text).unwrap();
                aired.push((score, row.label * 100.0, baseline * 100.0));
            }
            for &source in sources {
                let rows = rows_where(&sentences, |row| row["source"] == source && row["kind"] != "nonsense");
                let is_sentence = |score: Score| matches!(score.doubt, None | Some(Doubt::Plain));
                is_taken.extend(rows.iter().map(|row| engine.score(&row["text"]).is_ok_and(is_sentence)));
                let scores = scores_by(&engine, &rows);
                if rows[0]["kind"] == "plain" {
                    println!("{lang} {source}: {:.3} at 30 or less", share(&scores, |&hee| hee <= 30.0));
                    everyday.extend(scores);
                } else {
                    spreads.push(spread(&engine, source, &rows));
                    facts.extend(scores);
                }
            }
        }
        let apart = separation(&scores(&posted_facts(lang.code())), &everyday);
        let (low, refused) = (share(&everyday, |&hee| hee <= 30.0), share(&is_taken, |is_taken| !is_taken));
        println!("{lang}: AUC {apart:.3}, {low:.3} of everyday at 30 or less, {refused:.4} refused or noise");
        let aired_scores: Vec<f32> = aired.iter().map(|(score, ..)| score.hee.unwrap().into()).collect();
        println!("{lang}: AUC of aired trivia {:.3}", separation(&aired_scores, &everyday));
        if !facts.is_empty() {
            println!("{lang}: AUC of human-written facts {:.3}", separation(&facts, &everyday));
        }
        assert!(spreads.iter().all(|spread| spread.with_ratings > spread.length_with_ratings));
        covers_and_spares(lang, &aired);
        assert!(apart >= 0.98 && low >= 0.9 && refused <= 0.003);
    }

    /// Each outcome is a score, the panel's real one and the training fold's mean.
    fn covers_and_spares(lang: Lang, outcomes: &[(Score, f32, f32)]) {
        let hees: Vec<f32> = outcomes.iter().map(|(score, ..)| score.hee.unwrap().into()).collect();
        let covered = share(outcomes, |(score, actual, _)| (score.low..=score.high).contains(&f64::from(*actual)));
        let error: f32 = outcomes.iter().map(|(score, actual, _)| (score.estimate as f32 - actual).powi(2)).sum();
        let r2 = 1.0 - error / outcomes.iter().map(|(_, actual, baseline)| (baseline - actual).powi(2)).sum::<f32>();
        let (low, very_low) = (share(&hees, |&hee| hee <= 40.0), share(&hees, |&hee| hee <= 25.0));
        let quartiles = [0.25, 0.75].map(|at| Quantiles::new(hees.clone()).at(at));
        println!(
            "{lang} aired: mean {:.1}, {low:.3} at 40 or less, {very_low:.3} at 25 or less, quartiles {quartiles:?}, \
             {:.3} at 90, {covered:.3} covered, R² {r2:.3}",
            mean(&hees),
            share(&hees, |&hee| hee >= 90.0)
        );
        // Sparing all but 5% would cost more than a tenth of the everyday sentences.
        assert!((mean(&hees) - 73.0).abs() <= 3.0 && low <= 0.08 && (0.76..=0.84).contains(&covered) && r2 >= 0.03);
    }

    fn ships_what_the_script_trains(lang: Lang) {
        let (statements, options) =
            (corpus::gather(lang, &data(""), &[]).unwrap(), Options { evaluate: false, ..Options::default() });
        let learned = engine().learn(&list(lang), Some(&statements), options, &|_| ()).unwrap();
        assert!(
            learned.model.to_bytes() == hee::Model::open(&pack(lang, "model")).unwrap().to_bytes(),
            "run scripts/packs models"
        );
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
    fn the_daily_game_has_the_real_scores_and_estimates_made_out_of_fold() {
        let deck = crate::deck::with_estimates(&data("")).unwrap();
        assert!(deck.to_tsv() == std::fs::read_to_string(crate::deck::PATH).unwrap(), "run scripts/packs models");
        assert_each(&deck.0, |fact| fact.estimate > 40.0);
        let rounds: Vec<_> = (20_000..21_000).flat_map(|day| deck.rounds(day)).collect();
        println!("Hee wins {:.3} of the rounds", share(&rounds, |round| round.guess_of_hee() == round.answer()));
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
