// Asks again, for questions that are safe to ask twice.

import { Refusal, showingDelay } from "../server.js";

const RETRY_MS = 2000;
/** After these refusals, asking again would only be refused again. */
const FINAL = ["bad_input", "too_large", "forbidden", "not_found"];

/**
 * Asks until there is an answer or a final refusal.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 * @param {() => void} [onFailure] Hears of each try that failed.
 * @returns {Promise<Answer>}
 */
export async function patiently(ask, onFailure) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Refusal) || FINAL.includes(error.code ?? "")) throw error;
      onFailure?.();
      await showingDelay(new Promise((resolve) => setTimeout(resolve, RETRY_MS)));
    }
  }
}
