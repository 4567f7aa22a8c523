// @ts-check
// Codex with the program's own key, on a clone, across a pause.
import assert from "node:assert/strict";
import { Sandbox, env } from "./harness.mjs";

const cwd = "/home/user/shop";
const sandbox = await Sandbox.create("codex", {
  envs: { DEPLOY_TOKEN: `token-${env.CANARY}`, NOTE: `plain-${env.CANARY}` },
  timeoutMs: 600_000,
});
await sandbox.files.write("~/.codex/auth.json", JSON.stringify({ OPENAI_API_KEY: env.MODEL_KEY }));
await sandbox.files.write(
  "~/.codex/config.toml",
  `model_provider = "scripted"
[model_providers.scripted]
name = "Scripted"
base_url = "http://model.test/v1"
wire_api = "responses"
requires_openai_auth = true
`,
);
await sandbox.git.clone("http://git.test/.git", { path: cwd, depth: 1 });

/**
 * @param {typeof sandbox} where
 * @param {string} command
 */
async function events(where, command) {
  let streamed = "";
  await where.commands.run(command, { cwd, timeoutMs: 0, onStdout: (text) => void (streamed += text) }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}${error.stderr}`);
  });
  return streamed.trim().split("\n").map((line) => JSON.parse(line));
}

const before = await events(sandbox, `codex exec --json '${env.PROMPT}'`);
const thread = before.find((event) => event.type === "thread.started").thread_id;
const shown = before.findLast((event) => event.item?.type === "command_execution").item.aggregated_output;
assert.equal(shown.match(/\[masked:/g).length, 2, shown);

assert.ok(await sandbox.pause());
const resumed = await Sandbox.connect(sandbox.sandboxId);
const after = await events(resumed, `codex exec resume --json ${thread} 'Once more.'`);
assert.equal(after[0].thread_id, thread);
const denied = after.find((event) => event.type === "item.completed" && event.item.command?.includes("whoami"));
assert.match(denied.item.aggregated_output, /cordon: .*whoami/);
assert.equal(after.findLast((event) => event.item?.type === "agent_message").item.text, "Edited again.");
const { stdout } = await resumed.commands.run('echo "$DEPLOY_TOKEN ${#NOTE}"');
assert.match(stdout, /^\[masked:\w+] 42\n$/);

await resumed.kill();
console.log(JSON.stringify({ run: sandbox.sandboxId }));
