//! English endings, articles and capitals.

/// Rows of a part of speech, a lemma and its forms.
const IRREGULAR: &str = include_str!("../../data/lexicon/en-irregular.tsv");

fn ends_in_consonant_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'i', 'o', 'u']))
}

/// The possible regular spellings with `s`, `ed` or `ing`. Doubling depends on stress, so a vocabulary must choose.
pub fn spellings(word: &str, ending: &str) -> Vec<String> {
    let last = word.chars().next_back().unwrap_or_default();
    let hisses = ["s", "x", "z", "sh", "ch"].iter().any(|end| word.ends_with(end));
    match (ending, ends_in_consonant_y(word)) {
        ("s", Some(stem)) => vec![format!("{stem}ies")],
        ("s", None) if last == 'o' || word.ends_with("ch") => vec![format!("{word}es"), format!("{word}s")],
        ("s", None) if hisses => vec![format!("{word}es")],
        ("s", None) => vec![format!("{word}s")],
        ("ed", Some(stem)) => vec![format!("{stem}ied")],
        ("ed", None) if last == 'e' => vec![format!("{word}d")],
        ("ing", _) if word.ends_with("ie") => vec![format!("{}ying", &word[..word.len() - 2])],
        ("ing", _) if last == 'e' && !["ee", "oe", "ye"].iter().any(|end| word.ends_with(end)) => {
            vec![format!("{}ing", &word[..word.len() - 1])]
        }
        _ if last == 'c' => vec![format!("{word}k{ending}")],
        _ if may_double(word) && vowel_groups(word) == 1 => vec![format!("{word}{last}{ending}")],
        _ if may_double(word) => vec![format!("{word}{ending}"), format!("{word}{last}{ending}")],
        _ => vec![format!("{word}{ending}")],
    }
}

/// The words that this one may be a form of; not all of them need exist. Of a phrase, the first word inflects.
pub fn lemmas(phrase: &str) -> Vec<String> {
    let (word, rest) = phrase.split_at(phrase.find(' ').unwrap_or(phrase.len()));
    let mut lemmas = Vec::new();
    for row in IRREGULAR.lines() {
        let mut forms = row.split('\t').skip(1);
        lemmas.extend(forms.next().filter(|_| forms.any(|form| form == word)).map(str::to_owned));
    }
    for stem in (1..=4).filter_map(|cut| word.get(..word.len().checked_sub(cut)?)).filter(|stem| stem.len() > 1) {
        for lemma in [stem.to_owned(), format!("{stem}e"), format!("{stem}y")] {
            let is_form = |ending: &str| spellings(&lemma, ending).iter().any(|form| form == word);
            lemmas.extend(["s", "ed", "ing"].into_iter().any(is_form).then_some(lemma.clone()));
        }
    }
    lemmas.into_iter().map(|lemma| lemma + rest).collect()
}

fn is_vowel(letter: u8) -> bool {
    b"aeiou".contains(&letter)
}

fn may_double(word: &str) -> bool {
    match word.replace("qu", "q").as_bytes() {
        [.., a, b, c] => !is_vowel(*a) && is_vowel(*b) && !is_vowel(*c) && !b"wxy".contains(c),
        _ => false,
    }
}

fn vowel_groups(word: &str) -> usize {
    word.as_bytes().split(|&letter| !is_vowel(letter)).filter(|group| !group.is_empty()).count()
}

/// `a` or `an`, by the sound that a lower-case word starts with.
pub fn article(word: &str) -> &'static str {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| word.starts_with(prefix));
    let silent_h = starts(&["hour", "honest", "honor", "honour", "heir"]);
    let negated = starts(&["unim", "unin", "unid"]);
    let sounds_like_you =
        starts(&["eu", "ewe", "uni", "unanim", "use", "usu", "usa", "uti", "ute", "uto", "ubi", "uri", "ura"]);
    let glide = (sounds_like_you && !negated) || matches!(word, "one" | "once" | "onetime");
    if silent_h || (word.bytes().next().is_some_and(is_vowel) && !glide) { "an" } else { "a" }
}

/// `word` with the capitals of `model`.
pub fn match_case(word: &str, model: &str) -> String {
    if model.chars().nth(1).is_some() && model.contains(char::is_uppercase) && !model.contains(char::is_lowercase) {
        return word.to_uppercase();
    }
    let mut letters = word.chars();
    match letters.next() {
        Some(first) if model.starts_with(char::is_uppercase) => first.to_uppercase().chain(letters).collect(),
        _ => word.to_owned(),
    }
}

/// A lemma's regular and irregular forms; not all of them need exist. Of a phrase, the first word inflects.
pub fn forms(phrase: &str) -> Vec<String> {
    let (word, rest) = phrase.split_at(phrase.find(' ').unwrap_or(phrase.len()));
    let mut forms: Vec<String> = ["s", "ed", "ing"].into_iter().flat_map(|ending| spellings(word, ending)).collect();
    for row in IRREGULAR.lines().filter(|row| row.split('\t').nth(1) == Some(word)) {
        forms.extend(row.split('\t').skip(2).map(str::to_owned));
    }
    forms.into_iter().map(|form| form + rest).collect()
}
