// Joins the viewer's modules into one script, and its styles into one sheet, for pages that are opened from disk.
// The result is committed, so that Cargo needs no Node. With `--check`, this writes nothing and fails if it is stale.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { buildSync } from "esbuild";

const NOTICE = "/* Generated from crates/viewer/assets by `npm run bundle`. Do not edit. */";

const { outputFiles } = buildSync({
  absWorkingDir: resolve(import.meta.dirname, "../crates/viewer/assets"),
  entryPoints: ["standalone.js", "viewer.css"],
  outdir: "../bundle",
  bundle: true,
  format: "iife",
  // Modules are strict, and a classic script has to ask for that.
  tsconfigRaw: { compilerOptions: { alwaysStrict: true } },
  banner: { js: NOTICE, css: NOTICE },
  write: false,
});

for (const { path, text } of outputFiles) {
  if (!process.argv.includes("--check")) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${relative(".", path)} is out of date. Run \`npm run bundle\`, and commit the result.`);
    process.exitCode = 1;
  }
}
