use hee::show::daily::{Deck, Round};

use super::*;

const DAY: u32 = 21_000;

fn rounds(day: u32) -> Vec<Round> {
    Deck::parse(&std::fs::read_to_string("static/app/deck.tsv").unwrap()).unwrap().rounds(day)
}

impl Visit {
    /// Noon on that day, by the visitor's clock.
    fn set_day(&self, day: u32) {
        // In Firefox a bare `Date` would be the driver's own.
        let clock = "Object.assign(window.Date.prototype, { getTime: () => (args + 0.5) * 864e5, getTimezoneOffset: () => 0 });";
        self.wait("$('#tab-daily') !== null");
        self.run(clock, json!(day));
    }

    fn play(&self, round: &Round, wins: bool) {
        self.sees("#daily .fact", round.0[0].text(hee::Lang::En));
        assert!(!self.has("#daily .fact b"));
        self.click(&format!("#daily .fact:nth-child({})", 1 + (round.answer() ^ usize::from(!wins))));
        self.sees("#round-status", if wins { "Right" } else { "Not this time" });
        self.sees("#daily .higher b", &format!("{} hee", round.0[round.answer()].hee));
        self.click("#next");
    }
}

browser_tests! {
    fn a_whole_day_is_played_across_a_reload_and_shared_without_spoilers(engine) {
        let (visit, rounds) = (Visit::start(engine), rounds(DAY));
        visit.set_day(DAY);
        assert!(!visit.requested("deck"));
        visit.click("#tab-daily");
        visit.play(&rounds[0], true);
        visit.play(&rounds[1], false);
        visit.home();
        visit.set_day(DAY);
        visit.click("#tab-daily");
        for round in &rounds[2..] {
            visit.play(round, true);
        }
        let by_hee = rounds.iter().filter(|round| round.guess_of_hee() == round.answer()).count();
        visit.sees("#daily .figures", &format!("You4/5Hee{by_hee}/5Streak1 dayYour best4/5"));
        assert_eq!(visit.eval("document.querySelectorAll('.played b').length"), 10);
        let shared = visit.eval("Object.fromEntries(new URL($('#daily a').href).searchParams)");
        assert_eq!(shared["text"], format!("Hee: five a day, 2027-07-01\n🟩⬜🟩🟩🟩 4/5 (Hee got {by_hee})\nStreak: 1"));
        let stored = visit.eval("Object.entries(localStorage).join()").as_str().unwrap().to_owned();
        assert!(stored.starts_with("hee-daily,21000 1 4 ") && stored.len() == 29, "{stored}");
        visit.visit(shared["url"].as_str().unwrap());
        visit.sees("#daily", "Five a day");
    }

    fn midnight_brings_new_rounds_and_the_streak_needs_every_day() {
        let visit = Visit::start(Engine::Chromium);
        visit.set_day(DAY);
        visit.click("#tab-daily");
        for (day, wins, figures) in [(DAY, true, "Streak1 dayYour best5/5"), (DAY + 1, false, "Streak2 daysYour best5/5"), (DAY + 3, false, "Streak1 day")] {
            visit.set_day(day);
            for round in &rounds(day) {
                visit.play(round, wins);
            }
            visit.sees("#daily .figures", figures);
        }
    }
}
