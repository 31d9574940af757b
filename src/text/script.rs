//! Picks a text's language by the scripts that it is written in.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::lang::Lang;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Hiragana,
    Katakana,
    Kanji,
    Latin,
    OtherLetter,
    NotALetter,
}

impl Script {
    pub fn of(c: char) -> Self {
        match c {
            'a'..='z' | 'A'..='Z' | 'ａ'..='ｚ' | 'Ａ'..='Ｚ' => Self::Latin,
            '\0'..='¿' | '×' | '÷' => Self::NotALetter,
            'À'..='ɏ' | 'Ḁ'..='ỿ' => Self::Latin,
            'ぁ'..='ゖ' | 'ゝ' | 'ゞ' => Self::Hiragana,
            'ァ'..='ヺ' | 'ー' | 'ｦ'..='ﾟ' => Self::Katakana,
            '々' | '㐀'..='鿿' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}' => Self::Kanji,
            c if c.is_alphabetic() => Self::OtherLetter,
            _ => Self::NotALetter,
        }
    }
}

/// Common Chinese characters that Japanese does not write.
const CHINESE_ONLY: &str = "们这说为么吗呢吧你她个对时过还发现长东车门问间开关见觉话语请谢欢爱书买卖钱饭鱼鸟马乐电气动样让给从习华业无头经种边亚汉這說嗎們";

impl Lang {
    /// The language to score a text in. One without letters counts as English.
    ///
    /// # Errors
    /// If the text cannot be normalised, or is in another script.
    pub fn of(text: &str) -> Result<Self> {
        Ok(Self::detect(&super::normalize(text)?)?.unwrap_or(Self::En))
    }

    /// Picks by script, so any Latin text is `En` here; [`super::foreign`] looks closer. `None` without letters.
    ///
    /// # Errors
    /// If the text is mostly in another script, or Chinese.
    pub fn detect(text: &str) -> Result<Option<Self>> {
        // Trivia often quotes another language, so what is outside the quotes decides first.
        match Self::detect_outside(text, &quoted_spans(text))? {
            None => Self::detect_outside(text, &[]),
            found => Ok(found),
        }
    }

    fn detect_outside(text: &str, quotes: &[Range<usize>]) -> Result<Option<Self>> {
        let (mut kana, mut kanji, mut latin_words, mut others, mut chinese) = (0, 0, 0, 0, false);
        let (mut previous, mut last_letter) = (Script::NotALetter, Script::NotALetter);
        let mut ahead = quotes.iter().peekable();
        for (at, c) in text.char_indices() {
            ahead.next_if(|quote| quote.end <= at);
            let quoted = ahead.peek().is_some_and(|quote| quote.contains(&at));
            let script = if quoted { Script::NotALetter } else { Script::of(c) };
            match script {
                Script::Hiragana | Script::Katakana => kana += 1,
                Script::Kanji => {
                    kanji += 1;
                    chinese |= kana == 0 && CHINESE_ONLY.contains(c);
                }
                Script::Latin => latin_words += usize::from(previous != script),
                Script::OtherLetter => others += 1,
                Script::NotALetter => {}
            }
            previous = script;
            if script != Script::NotALetter {
                last_letter = script;
            }
        }
        let japanese = kana + kanji;
        let leans_japanese = japanese > latin_words || latin_words <= 3 || last_letter == Script::Hiragana;
        let reads_as_japanese = || leans_japanese && !mentions_japanese_in_english(text, quotes);
        if others > japanese + 4 * latin_words || (chinese && kana == 0 && kanji > latin_words) {
            Err(Error::UnknownLanguage)
        } else if japanese > 0 && reads_as_japanese() {
            Ok(Some(Self::Ja))
        } else {
            Ok((latin_words > 0).then_some(Self::En))
        }
    }

    /// # Errors
    /// If the text's script rules this language out.
    pub fn check(self, text: &str) -> Result<()> {
        match Self::detect(text)? {
            Some(lang) if lang != self => Err(Error::OtherLanguage(self)),
            _ => Ok(()),
        }
    }
}

/// Whether English grammar holds the text together, with Japanese words standing in it as English words would.
fn mentions_japanese_in_english(text: &str, quotes: &[Range<usize>]) -> bool {
    const PARTICLES: [char; 9] = ['は', 'が', 'を', 'の', 'と', 'に', 'で', 'も', 'っ'];
    let has = |word: &str, script: Script| word.chars().any(|c| Script::of(c) == script);
    let (mut english, mut japanese, mut has_grammar, mut start) = (0, 0, false, 0);
    for word in text.split(' ') {
        let is_quoted = quotes.iter().any(|quote| quote.contains(&start));
        start += word.len() + 1;
        let is_japanese = [Script::Hiragana, Script::Katakana, Script::Kanji].iter().any(|&script| has(word, script));
        let is_latin = has(word, Script::Latin);
        // As in "youは英語" and "you は英語": Japanese grammar goes on from the Latin words.
        let goes_on = is_latin
            || PARTICLES
                .iter()
                .any(|&particle| word.starts_with(particle) && (word.len() == 3 || has(word, Script::Kanji)));
        if has(word, Script::Hiragana) && goes_on {
            return false;
        } else if is_japanese {
            japanese += 1;
        } else if is_latin && !is_quoted {
            english += 1;
            has_grammar |= super::english::is_function_word(word) || word == "means";
        }
    }
    has_grammar && english > japanese
}

/// The outermost quotations, marks included, in order.
pub fn quoted_spans(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut open: Option<(usize, char)> = None;
    for (at, c) in text.char_indices() {
        match (open, c) {
            (Some((start, closing)), c) if c == closing => {
                spans.push(start..at + c.len_utf8());
                open = None;
            }
            (None, '"') => open = Some((at, '"')),
            (None, '“') => open = Some((at, '”')),
            (None, '「') => open = Some((at, '」')),
            (None, '『') => open = Some((at, '』')),
            _ => {}
        }
    }
    spans
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_language_is_picked_for_each_text() {
        let cases = [
            ("東京都庁", Lang::Ja),
            ("NASAはUFOをUAPと呼ぶ", Lang::Ja),
            ("「I love you very much」は英語だ", Lang::Ja),
            ("ｶﾀｶﾅ", Lang::Ja),
            ("The word \"ありがとうございます\" once meant rare", Lang::En),
            ("Ｆｕｌｌ width", Lang::En),
            ("4821", Lang::En),
            ("In Japanese, sunlight through leaves is called こもれび", Lang::En),
            ("積ん読 means unread books", Lang::En),
            ("Fireworks are called はなび", Lang::En),
            ("Let it be はビートルズの曲だ", Lang::Ja),
            ("Back to the Futureってすごい", Lang::Ja),
        ];
        for (text, lang) in cases {
            assert_eq!(Lang::of(text), Ok(lang), "{text}");
        }
    }
}
