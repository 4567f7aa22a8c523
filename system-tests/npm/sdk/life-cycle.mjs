// @ts-check
// A sandbox's life under the built-in policy. OTHER_KEY is another submitter's, bound to a policy
// that has a network and cannot pause.
import assert from "node:assert/strict";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { Sandbox, answer, cordon, env, isE2b, reaches, refused, sdk, until } from "./harness.mjs";

const other = { apiKey: env.OTHER_KEY };
const label = { team: "a&b=c 100%+é" };
const pausing = /** @type {const} */ ({ onTimeout: "pause" });
const first = await Sandbox.create("base", { metadata: label, envs: { KEPT: "yes" }, timeoutMs: 600_000 });
const second = isE2b
  ? await Sandbox.create({ lifecycle: pausing, idempotencyKey: "again" })
  : await Sandbox.betaCreate({ lifecycle: pausing });
const theirs = await Sandbox.create(other);
const [run, run2] = [first.sandboxId, second.sandboxId];
const minutesLeft = async () => Math.round((+(await first.getInfo()).endAt - Date.now()) / 60_000);

/** @param {Parameters<typeof Sandbox.list>[0]} options */
async function pages(options) {
  const found = [];
  for (const list = Sandbox.list(options); list.hasNext; ) {
    found.push((await list.nextItems()).map((it) => it.sandboxId));
  }
  return found;
}

/**
 * Visits a host by way of loopback, where `*.localhost` leads.
 * @param {string} host
 * @returns {Promise<string>}
 */
function visit(host) {
  return new Promise((resolve, reject) => {
    const options = { host: "127.0.0.1", port: host.split(":")[1], headers: { host } };
    get(options, async (page) => resolve(`${page.statusCode} ${await text(page)}`)).on("error", reject);
  });
}

// What cannot be made.
await refused(() => Sandbox.create({ apiKey: "cordon_wrong" }), /not known/, sdk.AuthenticationError);
await refused(() => Sandbox.create("codx"), /no template .codx.; it has base, codex/);
await refused(() => Sandbox.create({ ...other, lifecycle: pausing }), /persistent/);
await refused(() => Sandbox.create({ ...other, allowInternetAccess: false }), /allowInternetAccess/);
if (isE2b) {
  assert.equal((await Sandbox.create({ lifecycle: pausing, idempotencyKey: "again" })).sandboxId, run2);
}

// The key picks the policy, and a sandbox's token is good for that sandbox alone.
{
  assert.equal((await cordon("GET", `/v1/runs/${run}`)).policy.name, "sandbox");
  assert.match((await cordon("GET", `/v1/runs/${theirs.sandboxId}`)).policy.name, /^other-/);
  await refused(() => Sandbox.connect(run, other), /403/);
  await refused(() => Sandbox.kill(run, other), /403/);
  await refused(() => theirs.pause(), /persistent/);
  const token = /** @type {any} */ (first).envdAccessToken;
  const status = async (/** @type {string} */ path, /** @type {Record<string, string>} */ headers) =>
    (await fetch(env.CORDON_URL + path, { headers })).status;
  assert.equal(await status("/health", { "X-Access-Token": token }), 204);
  assert.equal(await status("/health", { "X-Access-Token": token, "E2b-Sandbox-Id": run2 }), 403);
  assert.equal(await status("/files?path=/etc/hosts", { "X-API-Key": env.OTHER_KEY, "E2b-Sandbox-Id": run }), 403);
  assert.equal(await status("/v2/sandboxes", { "X-Access-Token": token }), 403);
  assert.equal(await status(`/v1/runs/${run}`, { Authorization: `Bearer ${token}` }), 401);

  await cordon("DELETE", `/v1/tokens?name=${(await cordon("GET", `/v1/runs/${theirs.sandboxId}`)).submitter}`);
  await refused(() => theirs.commands.run("true"), /revoked/, sdk.AuthenticationError);
  await Sandbox.kill(theirs.sandboxId, { apiKey: env.CORDON_TOKEN });
}

// Its description, its time, and the list.
{
  const info = await first.getInfo();
  assert.deepEqual([info.templateId, info.state, info.metadata], ["base", "running", label]);
  assert.equal((await Sandbox.getFullInfo(run2)).lifecycle?.onTimeout, "pause");
  assert.equal(await minutesLeft(), 10);
  await first.setTimeout(30 * 60_000);
  await first.connect({ timeoutMs: 60_000 });
  assert.equal(await minutesLeft(), 30);
  await Sandbox.setTimeout(run, 24 * 3_600_000);
  assert.equal(await minutesLeft(), 119); // The policy's two hours, less the time to finish.

  assert.deepEqual(await pages({ limit: 1 }), [[run2], [run]]);
  assert.deepEqual(await pages({ query: { metadata: label } }), [[run]]);
  if (isE2b) {
    assert.deepEqual(await pages({ order: "asc", limit: 1, query: { template: "base" } }), [[run], [run2]]);
    assert.deepEqual(await pages({ query: { startedAfter: new Date(+info.startedAt + 1) } }), [[run2]]);
  }
}

// A host for a port. A pause keeps it, the files and the variables, and no process.
{
  const script = "require('http').createServer((_, page) => page.end(process.env.KEPT)).listen(3000)";
  const serve = () => first.commands.run(`node -e "${script}"`, { background: true });
  const host = first.getHost(3000);
  const served = () => until("the page is served", async () => (await visit(host)) === "200 yes");
  await first.commands.run("echo one > /workspace/project/work.txt");
  await serve();
  await served();
  assert.match(await visit(first.getHost(3001)), /^403 .*preview_ports/);
  assert.match(await visit(host.replace(run, run2)), /^404/);

  assert.deepEqual([await first.pause(), await first.betaPause()], [true, false]);
  assert.equal(await first.isRunning(), false);
  await refused(() => first.commands.run("true"), /not running|paused/);
  assert.deepEqual(await pages({ query: { state: ["paused"] } }), [[run]]);

  const resumed = await Sandbox.connect(run);
  assert.equal(resumed.getHost(3000), host);
  assert.deepEqual([await first.isRunning(), await minutesLeft(), await resumed.commands.list()], [true, 5, []]);
  assert.equal((await resumed.commands.run("cat /workspace/project/work.txt")).stdout, "one\n");
  await serve();
  await served();
}

// When its time is up one pauses, and the other goes to review. A reviewer can hand that back.
await second.commands.run("touch /workspace/project/later.txt");
await Promise.all([first.setTimeout(1), second.setTimeout(1)]);
await reaches(run, "in_review");
await refused(() => first.getInfo(), /not found/, sdk.SandboxNotFoundError);
assert.match(await visit(first.getHost(3000)), /^410/);
await answer(run, "request_changes", "and two");
await until("it is handed back", async () => (await pages({})).flat().includes(run));
await (await Sandbox.connect(run)).commands.run('echo "$CORDON_FEEDBACK" >> /workspace/project/work.txt');
await first.kill();

// The work of one that is killed while paused is reviewed too.
await reaches(run2, "paused");
assert.deepEqual([await Sandbox.kill(run2), await Sandbox.kill(run2)], [true, false]);
assert.deepEqual([await second.isRunning(), await pages({})], [false, [[]]]);
await refused(() => Sandbox.connect(run2), /not found/, sdk.SandboxNotFoundError);
for (const [id, change] of Object.entries({ [run]: /\+one\n\+and two\n/, [run2]: /later\.txt/ })) {
  await reaches(id, "in_review");
  assert.match(await cordon("GET", `/v1/evidence/${id}/patch`), change);
  await answer(id, "reject");
}
