// @ts-check
// Claude Code with the program's own key. Prints its result.
import { Sandbox, env } from "./harness.mjs";

const sandbox = await Sandbox.create("claude", {
  envs: { ANTHROPIC_API_KEY: env.MODEL_KEY, ANTHROPIC_BASE_URL: "http://model.test" },
});
const { stdout } = await sandbox.commands.run(`claude -p '${env.PROMPT}' --output-format json`, { timeoutMs: 0 });
await sandbox.kill();
console.log(stdout);
