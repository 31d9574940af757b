//! Scores as the visitor types, rewords, and looks up synonyms.

use rand::seq::IndexedRandom;

use super::library::Library;
use super::{Answer, serve};
use crate::augment::{Mode, Rules, Seen, Variant};
use crate::error::Error;
use crate::score::similar::{AiredIndex, Matches};
use crate::score::{Model, Score, Scorer};
use crate::table::aired::{self, Aired};
use crate::text::Lang;
use crate::web::assets::Asset;
use crate::web::protocol::{Admit, Call, Cloud, Explore, FindSimilar, Rate, Reword, Supply};
use crate::work;

const REWORDINGS: usize = 6;
/// Random words are drawn from these places in the frequency order: past the grammar, short of the obscure.
const INTERESTING_WORDS: std::ops::Range<usize> = 300..8_000;

#[derive(Default)]
struct Worker {
    library: Library,
    list: Vec<Aired>,
    index: Option<AiredIndex>,
}

pub fn main() {
    let mut worker = Worker::default();
    serve(move |message| match message.call.as_str() {
        Supply::NAME => message.answer(|call| worker.supply(&call)),
        Rate::NAME => message.answer(|call: Rate| Ok(worker.scorer(&call)?.explain(&call.text)?)),
        FindSimilar::NAME => message.answer(|call: FindSimilar| worker.similar(&call.text)),
        Reword::NAME => message.answer(|call| worker.reword(&call)),
        Explore::NAME => message.answer(|call| worker.explore(call)),
        Admit::NAME => message.answer(|call| worker.admit(&call)),
        _ => Err(Error::WorkerStopped.into()),
    });
}

impl Worker {
    fn supply(&mut self, call: &Supply) -> Answer<()> {
        if call.asset == Asset::List {
            self.list = aired::read(&call.bytes)?;
        }
        Ok(self.library.supply(call)?)
    }

    fn scorer(&mut self, call: &Rate) -> Answer<Scorer<'_>> {
        let lang = Lang::of(&call.text)?;
        self.library.use_model(lang, &call.models)?;
        self.library.scorer(lang)
    }

    fn similar(&mut self, text: &str) -> Answer<Matches> {
        let lexicon = self.library.lexicon(Lang::Ja, &[Asset::List])?;
        Ok(self.index.get_or_insert_with(|| AiredIndex::new(lexicon, &self.list)).find(lexicon, text))
    }

    fn reword(&mut self, Reword { rate, seed }: &Reword) -> Answer<Vec<(Variant, Score)>> {
        let lang = Lang::of(&rate.text)?;
        self.library.use_model(lang, &rate.models)?;
        self.library.use_words(None)?;
        let (scorer, rules) = (self.library.scorer(lang)?, Rules::default());
        let plan = self.library.augmenter(lang)?.plan(&rate.text, &rules)?;
        let variants = plan.variants(REWORDINGS, rules.keep, &Seen::default(), &mut work::rng(*seed, 0));
        let mut scored: Vec<_> =
            variants.into_iter().filter_map(|v| scorer.score(&v.text).ok().map(|score| (v, score))).collect();
        scored.sort_by(|(_, a), (_, b)| b.hee.cmp(&a.hee).then(b.estimate.total_cmp(&a.estimate)));
        Ok(scored)
    }

    fn explore(&mut self, Explore { mut word, lang, mode, seed, words }: Explore) -> Answer<Cloud> {
        let own_lang = self.library.use_words(words.as_ref())?;
        let lang = if word.is_empty() { own_lang.unwrap_or(lang) } else { Lang::of(&word)? };
        let augmenter = self.library.augmenter(lang)?;
        if word.is_empty() {
            let all = augmenter.neighbours.headwords();
            let frequent = all.get(INTERESTING_WORDS).unwrap_or(all).iter();
            let fit: Vec<_> =
                frequent.filter(|word| mode == Mode::Raw || augmenter.thesaurus.has_synonyms(word)).collect();
            word = fit.choose(&mut work::rng(seed, 0)).copied().cloned().unwrap_or_default();
        }
        Ok(Cloud { neighbours: augmenter.synonyms_of(&word, mode), word, lang })
    }

    fn admit(&mut self, Admit { bytes, is_model }: &Admit) -> Answer<Lang> {
        if !is_model {
            return Ok(self.library.use_words(Some(bytes))?.ok_or(Error::NotAPack)?);
        }
        let model = Model::open(bytes)?;
        Scorer::new(&model, self.library.lexicon(model.lexicon.lang, &[])?)?;
        Ok(model.lexicon.lang)
    }
}
