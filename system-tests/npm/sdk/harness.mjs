// @ts-check
// What the programs in this folder share: the SDK that the test names, as it was published, and
// the admin's view of the server. No program gives the SDK a URL or a key; its variables do.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export const env = /** @type {Record<string, string>} */ (process.env);
export const isE2b = env.SDK === "e2b";

/** @type {typeof import("e2b") & typeof import("novita-sandbox")} */
export const sdk = await import(env.SDK);
export const { Sandbox } = sdk;

/**
 * Calls Cordon's own API as the admin. JSON lines come back as a list.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function cordon(method, path, body) {
  const answer = await fetch(env.CORDON_URL + path, {
    method,
    headers: { Authorization: `Bearer ${env.CORDON_TOKEN}` },
    body: body === undefined ? undefined : JSON.stringify(body),
  });
  const text = await answer.text();
  assert.ok(answer.ok, `${method} ${path}: ${text}`);
  const type = answer.headers.get("Content-Type") ?? "";
  if (type.includes("ndjson")) {
    return text.split("\n").filter(Boolean).map((line) => JSON.parse(line));
  }
  return type.includes("json") ? JSON.parse(text) : text;
}

/**
 * Waits for a value that is true, and returns it.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} look
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(what, look) {
  for (const deadline = Date.now() + 45_000; Date.now() < deadline; await sleep(25)) {
    const found = await look();
    if (found) {
      return found;
    }
  }
  throw new Error(`gave up waiting until ${what}`);
}

/**
 * Expects a call to fail with one of the SDK's own errors, and returns that.
 * @param {() => Promise<unknown>} call
 * @param {RegExp} words
 * @param {new (...args: any[]) => Error} [kind]
 * @returns {Promise<any>}
 */
export async function refused(call, words, kind = sdk.SandboxError) {
  const error = await call().then(
    () => assert.fail(`no error from ${call}`),
    (thrown) => thrown,
  );
  assert.match(error.message, words);
  assert.ok(error instanceof kind, `${error.stack} is no ${kind.name}`);
  return error;
}

/**
 * Waits until a run is in a state.
 * @param {string} run
 * @param {string} state
 */
export function reaches(run, state) {
  return until(`${run} is ${state}`, async () => {
    const now = await cordon("GET", `/v1/runs/${run}`);
    assert.ok(state === "failed" || now.state !== "failed", JSON.stringify(now.failure));
    return now.state === state && now;
  });
}

/**
 * Answers a run's next question, as a reviewer.
 * @param {string} run
 * @param {"approve" | "reject" | "request_changes"} decision
 */
export async function answer(run, decision, comment = "") {
  const { id, digest } = await until(
    `${run} asks`,
    async () => (await cordon("GET", `/v1/approvals?state=pending&run=${run}`)).items[0],
  );
  await cordon("POST", `/v1/approvals/${id}/decision`, { decision, digest, comment });
}
