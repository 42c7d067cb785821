//! A program's shape, without its names, comments, texts and layout.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

/// How many tokens in a row make a phrase: about a line and a half.
const PHRASE_TOKENS: usize = 12;

const HASH_COMMENTS: [&str; 6] = ["py", "rb", "pl", "sh", "r", "jl"];
const SLASH_COMMENTS: [&str; 14] =
    ["js", "mjs", "cjs", "ts", "java", "kt", "c", "h", "cc", "cpp", "hpp", "cs", "go", "rs"];

/// The words that a copier cannot rename.
const KEYWORDS: &str = "abs all and any append break case catch class const continue def dict do elif else enumerate \
    except false False finally float fn for func function getattr hasattr if in int is isinstance lambda len let list \
    map match max min new next None not null or pass raise range return set sorted sum switch true True try var while \
    with yield zip";

/// Each different phrase of a file, with the lines on which it first stands, counted from 0.
pub(super) type Phrases = HashMap<u64, RangeInclusive<usize>>;

struct Token<'a> {
    text: &'a str,
    line: usize,
}

/// Whether a file is a program's source, going by its name.
pub(super) fn is_source(path: &str) -> bool {
    let ending = ending(path);
    HASH_COMMENTS.contains(&&*ending) || SLASH_COMMENTS.contains(&&*ending)
}

fn ending(path: &str) -> String {
    path.rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase()
}

pub(super) fn phrases(path: &str, text: &str) -> Phrases {
    let tokens = without_imports(split(text, SLASH_COMMENTS.contains(&&*ending(path))));
    let shapes = shapes(&tokens);
    let mut phrases = Phrases::new();
    for (start, phrase) in shapes.windows(PHRASE_TOKENS).enumerate() {
        let mut hasher = DefaultHasher::new();
        phrase.hash(&mut hasher);
        phrases.entry(hasher.finish()).or_insert(tokens[start].line..=tokens[start + PHRASE_TOKENS - 1].line);
    }
    phrases
}

/// The words, numbers and signs of a program. Comments and quoted texts are left out.
fn split(text: &str, has_slash_comments: bool) -> Vec<Token<'_>> {
    let skipped: &[(&str, &str)] = if has_slash_comments {
        &[("//", "\n"), ("/*", "*/"), ("\"", "\""), ("'", "'"), ("`", "`")]
    } else {
        &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("\"", "\""), ("'", "'")]
    };
    let is_in_a_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut tokens, mut rest, mut line) = (Vec::new(), text, 0);
    while let Some(first) = rest.chars().next() {
        let length = if let Some((opening, closing)) = skipped.iter().find(|(opening, _)| rest.starts_with(opening)) {
            opening.len() + length_up_to(&rest[opening.len()..], closing)
        } else {
            let word = rest.find(|c| !is_in_a_word(c)).unwrap_or(rest.len());
            let length = word.max(first.len_utf8());
            // Brackets and semicolons can be added at will.
            if !first.is_whitespace() && !"();\\\u{feff}".contains(first) {
                tokens.push(Token { text: &rest[..length], line });
            }
            length
        };
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    tokens
}

/// The bytes up to the end of `closing`. A quotation that is never closed ends with its line.
fn length_up_to(text: &str, closing: &str) -> usize {
    let is_one_line = matches!(closing, "\"" | "'");
    let mut is_escaped = false;
    for (at, letter) in text.char_indices() {
        if !is_escaped && text[at..].starts_with(closing) {
            return at + closing.len();
        }
        if letter == '\n' && (closing == "\n" || is_one_line && !is_escaped) {
            return at;
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    text.len()
}

fn without_imports(tokens: Vec<Token<'_>>) -> Vec<Token<'_>> {
    let lines = tokens.chunk_by(|a, b| a.line == b.line);
    let imports: HashSet<_> =
        lines.filter(|line| matches!(line[0].text, "import" | "from" | "use")).map(|line| line[0].line).collect();
    tokens.into_iter().filter(|token| !imports.contains(&token.line)).collect()
}

/// What is left of each token once names are taken away. An attribute keeps its name unless the program made it up.
fn shapes<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let keywords: HashSet<_> = KEYWORDS.split_whitespace().collect();
    let text = |place: usize| tokens.get(place).map_or("", |token| token.text);
    let follows = |place: usize, word: &str| place > 0 && text(place - 1) == word;
    let is_assigned = |place: usize| follows(place, ".") && text(place + 1) == "=" && text(place + 2) != "=";
    let made_up: HashSet<_> =
        (0..tokens.len()).filter(|&place| follows(place, "def") || is_assigned(place)).map(text).collect();
    let shape = |place: usize| match text(place) {
        word if word.starts_with(|c: char| c.is_ascii_digit()) => "0",
        word if !word.starts_with(|c: char| c.is_alphabetic() || c == '_') || keywords.contains(word) => word,
        word if follows(place, ".") && !made_up.contains(word) => word,
        _ => "x",
    };
    (0..tokens.len()).map(shape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape_of(text: &str, has_slash_comments: bool) -> String {
        shapes(&without_imports(split(text, has_slash_comments))).join(" ")
    }

    #[test]
    fn names_comments_texts_and_layout_leave_no_trace() {
        let plain = "def aim(foe):\n    foe.mark = foe.hull * 2\n";
        let disguised = "import os\ndef é(x):  # it's mine\n  '''Aims.\n  \\''' '''\n  x.tag = (x.hull\n * 3);\n";
        assert_eq!(shape_of(plain, false), "def x x : x . x = x . hull * 0");
        assert_eq!(shape_of(disguised, false), shape_of(plain, false));
        assert_eq!(shape_of("let a = /* b */ \"c\\\"//\" + d // e\nreturn 'f", true), "let x = + x return");
    }
}
