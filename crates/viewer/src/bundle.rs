//! Joins the viewer's modules into one classic script, and its styles into one sheet.
//!
//! This is not a JavaScript parser. The modules keep to `import { a, b } from "./path.js";` on one line,
//! `await import(…)` of a path from the root, and `export function` or `export const` at the start of a line.

use crate::{file, paths};

/// Runs each module once, when it is first needed. A path is resolved as the browser would have.
const LOADER: &str = r#"const loaded = new Map();
function load(path, from = "") {
  const key = new URL(path, `file:///${from}`).pathname.slice(1);
  if (!loaded.has(key)) loaded.set(key, modules.get(key)());
  return loaded.get(key);
}"#;

pub(crate) fn text(path: &str) -> String {
    String::from_utf8_lossy(&file(path).unwrap_or_default()).into_owned()
}

pub(crate) fn stylesheet(root: &str) -> String {
    let imported = |line: &str| Some(text(line.strip_prefix("@import \"")?.strip_suffix("\";")?));
    text(root).lines().filter_map(imported).collect()
}

pub(crate) fn script(entry: &str) -> String {
    let modules: String = paths().filter(|path| path.ends_with(".js")).map(|path| module(&path)).collect();
    format!("(() => {{\n\"use strict\";\nconst modules = new Map();\n{modules}{LOADER}\nload({entry:?});\n}})();\n")
}

/// A module as a function that returns its exports.
fn module(path: &str) -> String {
    let source = text(path);
    let mut exports = Vec::new();
    let mut body = String::new();
    for line in source.lines() {
        if let Some((names, from)) = line.strip_prefix("import ").and_then(|rest| rest.split_once(" from ")) {
            body += &format!("const {names} = load({}, {path:?});", from.trim_end_matches(';'));
        } else if let Some(declaration) = line.strip_prefix("export ") {
            exports.extend(declaration.trim_start_matches("async ").split([' ', '(']).nth(1));
            body += declaration;
        } else {
            body += &line.replace("await import(", "load(");
        }
        body.push('\n');
    }
    format!("modules.set({path:?}, () => {{\n{body}return {{ {} }};\n}});\n", exports.join(", "))
}
