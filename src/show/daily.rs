//! Five a day: which of two aired facts did the real panel rate higher? The date alone chooses the rounds.

use rand::seq::SliceRandom;

use crate::error::{Error, Result};
use crate::text::Lang;
use crate::work;

pub const ROUNDS: usize = 5;
/// Closer scores than this would make a round a coin toss.
const LEAST_GAP: u8 = 8;
/// Ten facts are dealt a day. The eleventh allows for those that find no partner.
const FACTS_PER_DAY: usize = 2 * ROUNDS + 1;

/// An aired fact, retold.
#[derive(Clone, Debug, PartialEq)]
pub struct Retold {
    /// Its number in the show's list.
    pub id: String,
    /// The real panel's score, out of 100.
    pub hee: u8,
    /// By a model that had not seen it.
    pub estimate: f32,
    texts: [String; 2],
}

impl Retold {
    pub fn text(&self, lang: Lang) -> &str {
        &self.texts[lang as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Round(pub [Retold; 2]);

impl Round {
    /// The place of the fact that the panel rated higher.
    pub fn answer(&self) -> usize {
        usize::from(self.0[1].hee > self.0[0].hee)
    }

    pub fn guess_of_hee(&self) -> usize {
        usize::from(self.0[1].estimate > self.0[0].estimate)
    }
}

pub struct Deck(pub Vec<Retold>);

impl Deck {
    const HEADER: &str = "id\thee\testimate\tja\ten\n";

    /// # Errors
    /// If this is not the whole of a deck's file.
    pub fn parse(tsv: &str) -> Result<Self> {
        let retold = |line: &str| {
            let [id, hee, estimate, ja, en] = line.split('\t').collect::<Vec<_>>().try_into().ok()?;
            // In hundredths, since reading decimals would add to the page's download.
            let estimate = f32::from(estimate.parse::<u16>().ok()?) / 100.0;
            Some(Retold { id: id.to_owned(), hee: hee.parse().ok()?, estimate, texts: [ja.to_owned(), en.to_owned()] })
        };
        let body = tsv.strip_prefix(Self::HEADER).filter(|body| body.ends_with('\n'));
        let facts: Option<Vec<Retold>> = body.and_then(|body| body.lines().map(retold).collect());
        facts.filter(|facts| facts.len() >= FACTS_PER_DAY).map(Self).ok_or(Error::DamagedList)
    }

    pub fn to_tsv(&self) -> String {
        let mut tsv = Self::HEADER.to_owned();
        for Retold { id, hee, estimate, texts: [ja, en] } in &self.0 {
            tsv += &format!("{id}\t{hee}\t{:.0}\t{ja}\t{en}\n", estimate * 100.0);
        }
        tsv
    }

    /// `day` counts from 1 January 1970. No fact comes again until the deck has been dealt and shuffled anew.
    pub fn rounds(&self, day: u32) -> Vec<Round> {
        let days_per_shuffle = (self.0.len() / FACTS_PER_DAY) as u32;
        let mut shuffled: Vec<&Retold> = self.0.iter().collect();
        let mut rng = work::rng((day / days_per_shuffle).into(), 0);
        shuffled.shuffle(&mut rng);
        let (mut pairs, mut waiting) = (Vec::new(), Vec::<&Retold>::new());
        for fact in shuffled {
            match waiting.iter().position(|other| other.hee.abs_diff(fact.hee) >= LEAST_GAP) {
                Some(partner) => pairs.push([waiting.remove(partner), fact]),
                None => waiting.push(fact),
            }
        }
        // The fact that had to wait tends to have a middling score, so its place must not give that away.
        for pair in &mut pairs {
            pair.shuffle(&mut rng);
        }
        let dealt = (day % days_per_shuffle) as usize * ROUNDS;
        pairs.into_iter().cycle().skip(dealt).take(ROUNDS).map(|pair| Round(pair.map(Retold::clone))).collect()
    }
}

/// All that is kept of a player.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Player {
    pub day: u32,
    /// The place picked in each round played that day.
    pub answers: Vec<usize>,
    /// Days finished in a row, up to that day or the one before.
    pub streak: u32,
    /// The most rounds won in one day.
    pub best: u32,
}

impl Player {
    /// Anything but what [`Self::to_text`] wrote is a new player.
    pub fn parse(text: &str) -> Self {
        let numbers: Option<Vec<u32>> = text.split(' ').map(|number| number.parse().ok()).collect();
        match numbers.as_deref() {
            Some(&[day, streak, best, ref answers @ ..]) => {
                let answers = answers.iter().take(ROUNDS).map(|&answer| usize::from(answer > 0)).collect();
                Self { day, answers, streak, best: best.min(ROUNDS as u32) }
            }
            _ => Self::default(),
        }
    }

    pub fn to_text(&self) -> String {
        let answers: String = self.answers.iter().map(|answer| format!(" {answer}")).collect();
        format!("{} {} {}{answers}", self.day, self.streak, self.best)
    }

    pub fn is_finished(&self) -> bool {
        self.answers.len() == ROUNDS
    }

    /// The player as they stand `today`. Flying west can turn the date back by a day, which must cost nothing.
    pub fn on(self, today: u32) -> Self {
        if self.day == today || self.day == today + 1 {
            return self;
        }
        let streak = if self.is_finished() && today.checked_sub(self.day) == Some(1) { self.streak } else { 0 };
        Self { day: today, answers: Vec::new(), streak, best: self.best }
    }

    pub fn answer(&mut self, place: usize, rounds: &[Round]) {
        if self.is_finished() {
            return;
        }
        self.answers.push(place);
        if self.is_finished() {
            self.streak = self.streak.saturating_add(1);
            self.best = self.best.max(self.wins(rounds).filter(|&won| won).count() as u32);
        }
    }

    /// For each round played, whether it was won.
    pub fn wins(&self, rounds: &[Round]) -> impl Iterator<Item = bool> {
        self.answers.iter().zip(rounds).map(|(&answer, round)| answer == round.answer())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = include_str!("../../static/app/deck.tsv");

    #[test]
    fn each_day_has_five_clear_rounds_and_no_fact_comes_twice_in_a_shuffle() {
        let deck = Deck::parse(FILE).unwrap();
        assert!(deck.0.len() >= 400 && deck.to_tsv() == FILE && Deck::parse(&FILE[..FILE.len() - 1]).is_err());
        let days = (deck.0.len() / FACTS_PER_DAY) as u32;
        for shuffle in 520..560 {
            let rounds: Vec<Round> = (0..days).flat_map(|day| deck.rounds(shuffle * days + day)).collect();
            assert!(rounds.iter().all(|Round([first, second])| first.hee.abs_diff(second.hee) >= LEAST_GAP));
            let ids: std::collections::BTreeSet<_> =
                rounds.iter().flat_map(|round| &round.0).map(|fact| &fact.id).collect();
            assert_eq!(ids.len(), days as usize * 2 * ROUNDS);
            let seconds = rounds.iter().filter(|round| round.answer() == 1).count();
            assert!((0.35..0.65).contains(&(seconds as f32 / rounds.len() as f32)));
        }
    }

    #[test]
    fn a_streak_needs_a_finished_game_on_each_day() {
        let rounds = Deck::parse(FILE).unwrap().rounds(0);
        let play = |player: Player, day: u32, answers: usize| {
            let mut player = Player::parse(&player.to_text()).on(day);
            for round in &rounds[..answers] {
                player.answer(round.answer(), &rounds);
            }
            player
        };
        let twice = play(play(Player::default(), 10, 5), 11, 5);
        assert_eq!((twice.streak, twice.best), (2, 5));
        assert_eq!([11, 10, 12, 13].map(|day| play(twice.clone(), day, 5).streak), [2, 2, 3, 1]);
        assert_eq!(play(play(twice, 12, 4), 13, 5).streak, 1);
        assert_eq!(Player::parse("junk"), Player::default());
    }
}
