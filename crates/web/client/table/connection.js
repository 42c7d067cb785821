// The WebSocket to one table. It connects again by itself after a drop or a restart of the server.

import { PATIENCE_MS, Refusal, showingDelay } from "../server.js";

/** @import { Update as AnyUpdate } from "#schema/answer" */

/**
 * @template [Frame=any]
 * @typedef {Omit<AnyUpdate, "scene" | "frame" | "shared_frame"> & { scene?: any, frame: Frame, shared_frame?: Frame }} Update
 */

/** @typedef {(type: string, fields?: object) => Promise<any>} Ask Sends a request, and gives its answer. */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
/** After these refusals, trying again by itself would be of no use, or would defeat their purpose. */
const FINAL = ["not_found", "forbidden", "too_large", "idle"];

/**
 * @param {string} link
 * @param {{ update(update: Update): void, drop(): void, end(refusal: Refusal): void }} on
 * @returns {Ask}
 */
export function connect(link, on) {
  /** @type {Map<number, { resolve(answer: unknown): void, reject(refusal: Refusal): void }>} */
  const waiting = new Map();
  const offline = () => new Refusal({ cause: "the connection is lost", mend: "wait a moment for it to come back" });
  let lastId = 0;
  let retryMs = FIRST_RETRY_MS;
  let socket = open();

  function open() {
    const opened = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/tables/${link}/socket`);
    /** @type {Refusal | undefined} */
    let farewell;
    opened.onmessage = ({ data }) => {
      const told = JSON.parse(data);
      if (told.type === "table") {
        retryMs = FIRST_RETRY_MS;
        on.update(told);
      } else if (told.type === "moved") location.replace(`/table/${told.link}`);
      else if (told.type === "answer") waiting.get(told.id)?.resolve(told.answer);
      else if (told.closing) farewell = new Refusal(told.refusal);
      else if (told.type === "refused") waiting.get(told.id)?.reject(new Refusal(told.refusal));
      waiting.delete(told.id);
    };
    opened.onclose = () => {
      opened.onmessage = opened.onclose = null;
      for (const { reject } of waiting.values()) reject(farewell ?? offline());
      waiting.clear();
      if (farewell && FINAL.includes(farewell.code ?? "")) return on.end(farewell);
      on.drop();
      setTimeout(() => (socket = open()), retryMs * (1 + Math.random()));
      retryMs = Math.min(LONGEST_RETRY_MS, retryMs * 2);
    };
    return opened;
  }

  /** A socket whose line has died takes minutes to notice, so it is not waited for. */
  function giveUp() {
    socket.close();
    socket.onclose?.(new CloseEvent("close"));
  }

  return async (type, fields) => {
    if (socket.readyState !== WebSocket.OPEN) throw offline();
    const answer = new Promise((resolve, reject) => waiting.set(++lastId, { resolve, reject }));
    socket.send(JSON.stringify({ id: lastId, type, ...fields }));
    const timer = setTimeout(giveUp, PATIENCE_MS);
    return showingDelay(answer).finally(() => clearTimeout(timer));
  };
}
