//! What people hang on a post, and that says nothing about the fact in it.

use super::Script;

/// A normalised text without emoji, hashtags, mentions and links.
pub fn strip(text: &str) -> String {
    let mut bare = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = tag_length(rest, &bare).unwrap_or(0);
        let kept = if length > 0 || is_pictograph(first) { ' ' } else { first };
        if kept != ' ' || !(bare.is_empty() || bare.ends_with(' ')) {
            bare.push(kept);
        }
        rest = &rest[length.max(first.len_utf8())..];
    }
    bare.truncate(bare.trim_end().len());
    bare
}

/// The length of the hashtag, mention or link that `rest` starts with.
fn tag_length(rest: &str, before: &str) -> Option<usize> {
    let is_link = rest.starts_with("http://") || rest.starts_with("https://");
    // Not C#, #1 or an e-mail address.
    let is_tag = rest.strip_prefix(['#', '@']).is_some_and(|name| name.starts_with(char::is_alphabetic))
        && !before.ends_with(|c| Script::of(c) == Script::Latin);
    (is_link || is_tag).then(|| rest.find(' ').unwrap_or(rest.len()))
}

/// Arrows, shapes, dingbats and emoji.
fn is_pictograph(c: char) -> bool {
    matches!(c, '\u{2190}'..='\u{21ff}' | '\u{2300}'..='\u{23ff}' | '\u{25a0}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}')
}

/// Without the marks that end an exclamation or a question.
pub fn trim_marks(text: &str) -> &str {
    text.trim_end_matches([' ', '.', '。', ',', '、', '!', '?', '~', '〜'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_and_emoji_go_and_their_lookalikes_stay() {
        assert_eq!(strip("@owl 🦉 Owls fly #facts https://example.com/a"), "Owls fly");
        assert_eq!(strip("カバの汗は赤い✨#雑学"), "カバの汗は赤い");
        assert_eq!(strip("C#is the #1 at a@example.com"), "C#is the #1 at a@example.com");
    }
}
