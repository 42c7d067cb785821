// Asks the server. The routes and messages are documented in `crates/web/src/protocol`.

/** @import { Catalog, Refusal as Refused } from "#schema/answer" */
/** @import { NewSeat, Source } from "#schema/request" */

/** @typedef {Pick<Refused, "cause"> & Partial<Refused>} Mistake The page makes some refusals of its own. */

/** @param {string} words */
export function sentence(words) {
  return words.charAt(0).toUpperCase() + words.slice(1) + (/[.!?]$/.test(words) ? "" : ".");
}

/** Something that the server would not do. Its message says what, where and how to mend it. */
export class Refusal extends Error {
  /** @param {Mistake} mistake */
  constructor({ code, cause, mend, file, line, excerpt }) {
    const place = [file, line && `line ${line}`].filter(Boolean).join(", ");
    super(`${place && `In ${place}: `}${sentence(cause)}${mend ? ` ${sentence(mend)}` : ""}`);
    this.code = code;
    /** The start of the line that holds the mistake. */
    this.excerpt = excerpt;
  }
}

/** Longer than the server takes over anything. */
export const PATIENCE_MS = 35_000;
/** After this long, the page says that it is waiting. */
const NOTICED_MS = 1500;

/** @type {Set<Promise<unknown>>} */
const overdue = new Set();

function showOverdue() {
  const notice = document.getElementById("delay");
  if (notice) notice.textContent = overdue.size > 0 ? "Waiting for the server…" : "";
}

/**
 * Says that the page is waiting for the server, if this answer is slow to come.
 * @template T
 * @param {Promise<T>} answer
 */
export function showingDelay(answer) {
  const timer = setTimeout(() => {
    overdue.add(answer);
    showOverdue();
  }, NOTICED_MS);
  return answer.finally(() => {
    clearTimeout(timer);
    overdue.delete(answer);
    showOverdue();
  });
}

/**
 * @param {string} method
 * @param {string} route
 * @param {object} [body] A file goes as it is, and anything else as JSON.
 * @returns {Promise<any>}
 */
export async function request(method, route, body) {
  const isZip = body instanceof Blob && body.type === "application/zip";
  const init = { method, headers: { "content-type": isZip ? body.type : "application/json" } };
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await showingDelay(fetch(`/api/${route}`, { ...init, body: sent, signal })).catch(() => undefined);
  const answer = response && (await showingDelay(response.json()).catch(() => undefined));
  if (answer === undefined) throw new Refusal({ cause: "the server does not answer", mend: "try again in a moment" });
  if (!response?.ok) throw new Refusal(answer);
  return answer;
}

/** @param {string} route */
export const get = (route) => request("GET", route);

/** @param {string} route @param {object} body */
export const post = (route, body) => request("POST", route, body);

/** @returns {Promise<Catalog>} */
export const getCatalog = () => get("catalog");

let isOpeningTable = false;
// The Back button can bring this page back as it was.
addEventListener("pageshow", () => (isOpeningTable = false));

/**
 * Opens a table, and goes to it. A second click meanwhile does nothing.
 * @param {{ game: string, terms: Source, seats: NewSeat[], interval_ms?: number }} table
 */
export async function openTable(table) {
  if (isOpeningTable) return;
  isOpeningTable = true;
  try {
    location.assign(`/table/${(await post("tables", table)).link}`);
  } catch (refusal) {
    isOpeningTable = false;
    throw refusal;
  }
}

/**
 * For a question that is asked again at every change: one request is out at a time, and the answer to a question that
 * has since changed is dropped.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 * @param {(answer: Answer) => void} use
 */
export function latestOnly(ask, use) {
  let isAsking = false;
  let isStale = false;
  return async () => {
    isStale = true;
    if (isAsking) return;
    isAsking = true;
    try {
      let answer;
      do {
        isStale = false;
        answer = await ask();
      } while (isStale);
      use(answer);
    } finally {
      isAsking = false;
    }
  };
}
