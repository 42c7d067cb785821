// Writes TypeScript types for the browser code from the built program's JSON schemas. `npm run typecheck` runs this.
// The code imports them by the names below, as in `@import { Frame } from "#schema/subs"`.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";

const PROGRAM = process.env.WARDROOM_BIN ?? "target/debug/wardroom";
const FOLDER = "target/browser-types";

/** Each module's schema, as `wardroom schema` names it. */
const MODULES = {
  request: "web request",
  answer: "web answer",
  "class-request": "class request",
  "class-answer": "class answer",
  galaxy: "film galaxy",
  inertia: "film inertia",
  subs: "film subs",
};

/**
 * Rewrites one part of a schema for the generator, which knows an older draft.
 * @param {string} _key
 * @param {any} part
 */
function simplified(_key, part) {
  if (part?.$ref) {
    // The generator lets whatever stands beside a reference replace parts of it, or makes a second copy of the type.
    const { $ref, ...beside } = part;
    return beside.properties ? { allOf: [{ $ref }, beside] } : { $ref };
  }
  if (part?.prefixItems) return { ...part, items: part.prefixItems, prefixItems: undefined };
  return part;
}

if (!existsSync(PROGRAM)) throw new Error(`The types come from ${PROGRAM}. Run cargo build first.`);
await mkdir(FOLDER, { recursive: true });
for (const [module, name] of Object.entries(MODULES)) {
  const schema = JSON.parse(execFileSync(PROGRAM, ["schema", name], { encoding: "utf8" }), simplified);
  const options = { additionalProperties: false, unreachableDefinitions: true, format: false };
  await writeFile(
    `${FOLDER}/${module}.d.ts`,
    await compile({ ...schema, title: schema.type === "array" ? "All" : schema.title }, module, options),
  );
}
