//! The browser code that draws frames and plays films, carried in the binary.
//!
//! A server sends each [`file`] as it is. A page that is opened from disk can neither import modules nor fetch, so it
//! inlines the [`stylesheet`] and the [`script`], and loads a [`film_script`]:
//!
//! ```html
//! <div id="replay" data-films="replays/"></div>
//! <script>/* the script */</script>
//! ```
//!
//! Opened as `page.html#final`, that page plays `replays/final.js`.
//!
//! A game's drawing is `assets/games/NAME.js`. A game without one is shown by its captions.
//!
//! The stylesheet and the script are in `bundle/`. After any change to `assets/`, `npm run bundle` makes them again.

use std::borrow::Cow;

use rust_embed::Embed;
use serde::Serialize;

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

/// The contents of one file, by a path like `games/subs.js`.
pub fn file(path: &str) -> Option<Cow<'static, [u8]>> {
    Assets::get(path).map(|file| file.data)
}

/// All the styles, to put in a `<style>` element.
pub fn stylesheet() -> &'static str {
    include_str!("../bundle/viewer.css")
}

/// The player as one classic script, to put in a `<script>` element after the element with the ID `replay`.
pub fn script() -> &'static str {
    include_str!("../bundle/standalone.js")
}

/// The text of a script that hands a film to the player in [`script`].
pub fn film_script(film: &impl Serialize) -> serde_json::Result<String> {
    // JSON has `<` only inside strings, where its escape means the same and cannot close a script element.
    let json = serde_json::to_string(film)?.replace('<', "\\u003c");
    Ok(format!("document.dispatchEvent(new CustomEvent(\"wardroom-film\", {{ detail: {json} }}));\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_in_a_film_cannot_end_its_script() {
        let script = film_script(&["</script><!--"]).unwrap();
        assert!(script.contains(r#"["\u003c/script>\u003c!--"]"#), "{script}");
    }

    #[test]
    fn what_is_inlined_needs_no_other_file_and_cannot_end_its_element() {
        for forbidden in ["\nimport ", "\nexport ", "await import(", "</script", "<!--"] {
            assert!(!script().contains(forbidden), "the script has {forbidden:?}");
        }
        for forbidden in ["@import", "url(", "</style"] {
            assert!(!stylesheet().contains(forbidden), "the stylesheet has {forbidden:?}");
        }
    }

    #[test]
    fn every_module_and_every_style_is_inlined() {
        // The bundler heads each file's part with its path.
        for path in Assets::iter() {
            let is_inlined =
                script().contains(&format!("// {path}\n")) || stylesheet().contains(&format!("/* {path} */"));
            assert!(is_inlined, "{path} is left out: import it, and run `npm run bundle`");
        }
    }
}
