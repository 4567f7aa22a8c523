// @ts-check
// Commands and terminals, under a policy that denies `whoami` and asks about `date`.
import assert from "node:assert/strict";
import { Sandbox, answer, cordon, isE2b, reaches, refused, sdk, until } from "./harness.mjs";

const sandbox = await Sandbox.create({ envs: { COLOUR: "red", SHAPE: "round" } });
const { commands, pty, sandboxId: run } = sandbox;
const background = /** @type {const} */ (true);

// Output, variables, the folder and the exit code.
{
  const { stdout, stderr, exitCode } = await commands.run('echo "$COLOUR $SHAPE $PWD"; echo e >&2', {
    envs: { SHAPE: "flat" },
    cwd: "/tmp",
  });
  assert.deepEqual([stdout, stderr, exitCode], ["red flat /tmp\n", "e\n", 0]);
  assert.equal((await commands.run("pwd", { user: "user" })).stdout, "/home/user\n");
  const failed = await refused(() => commands.run("echo o; exit 3"), /exit status 3/, sdk.CommandExitError);
  assert.deepEqual([failed.exitCode, failed.stdout], [3, "o\n"]);
  await refused(() => commands.run("id", { user: "root" }), /refuses the option user.*no root/);
  await refused(() => commands.run("true", { envs: { "A B": "c" } }), /cannot name/, sdk.InvalidArgumentError);
}

// No character is split, and what is past the policy's limit is said to be.
{
  const { stdout } = await commands.run("printf '€%.0s' {1..60000}");
  assert.ok(stdout === "€".repeat(60000));
  const { stderr } = await commands.run("head -c 1048676 /dev/zero");
  assert.match(stderr, /100 bytes of stdout are left out/);
}

// In the background: streaming, input, the list, a second reader.
{
  let seen = "";
  const cat = await commands.run("echo $$; cat", { background, stdin: true, onStdout: (text) => void (seen += text) });
  await until("it has written", () => seen === `${cat.pid}\n`);
  const [listed, ...others] = await commands.list();
  assert.deepEqual([listed.pid, listed.args[2], others], [cat.pid, "echo $$; cat", []]);
  await cat.disconnect();
  const again = await commands.connect(cat.pid);
  await commands.sendStdin(cat.pid, "one\n");
  if (isE2b) {
    const input = commands.streamInput(cat.pid);
    await input.send("two\n");
    await until("input arrives while its stream is open", () => again.stdout.includes("two"));
    await input.close();
  }
  await commands.closeStdin(cat.pid);
  assert.equal((await again.wait()).stdout, isE2b ? "one\ntwo\n" : "one\n");
  await refused(() => commands.connect(cat.pid), /no command/, sdk.NotFoundError);
}
if (isE2b) {
  const cat = await commands.run("cat", { background, stdin: true });
  await cat.sendStdin("by handle");
  await cat.closeStdin();
  assert.equal((await cat.wait()).stdout, "by handle");
}

// Killing, and time-outs.
{
  const sleeper = await commands.run("sleep 600", { background, timeoutMs: 0 });
  assert.equal(await sleeper.kill(), true);
  await refused(() => sleeper.wait(), /killed/, sdk.CommandExitError);
  assert.equal(await commands.kill(sleeper.pid), false);
  await refused(() => commands.run("sleep 601", { timeoutMs: 300 }), /timeoutMs/, sdk.TimeoutError);
  await until("it is gone", async () => (await commands.list()).length === 0);
}

// The policy: a denial, also of a script's program; a rejection; an approval; no answer in time.
{
  await refused(() => commands.run("whoami"), /permission_denied.*denied under the rule '.*whoami'/);
  const script = "printf 'whoami' > /tmp/s; chmod +x /tmp/s; /tmp/s";
  await refused(() => commands.run(script), /denied under the rule '.*whoami'/, sdk.CommandExitError);

  const rejected = await commands.run("date +%Y", { background });
  await answer(run, "reject", "not today");
  await refused(() => rejected.wait(), /rejected under the rule '.*date'.*not today/);

  // The start is answered while the command waits, so the request's own time-out cannot end it.
  const held = await commands.run("date -ud @0 +%Y", { background, timeoutMs: 0 });
  assert.deepEqual((await commands.list()).map((it) => it.pid), [held.pid]);
  await answer(run, "approve");
  assert.equal((await held.wait()).stdout, "1970\n");

  let timeoutMs = 200; // On a busy machine, a short one passes before anybody is asked.
  await until("a time-out names the rule", async () => {
    const late = await refused(() => commands.run("date +%m", { timeoutMs: (timeoutMs *= 2) }), /timeoutMs/, sdk.TimeoutError);
    return /`date \+%m` was still waiting for approval under the rule '.*date'/.test(late.message);
  });
  await until("nobody is asked any more", async () => {
    const { items } = await cordon("GET", `/v1/runs/${run}/commands`);
    return items.at(-1).command === "date +%m" && items.at(-1).state === "not_started";
  });
}

// A terminal.
{
  let screen = "";
  const onData = (/** @type {Uint8Array} */ bytes) => void (screen += Buffer.from(bytes));
  const shell = await pty.create({ cols: 80, rows: 24, onData });
  const type = (/** @type {string} */ line) => pty.sendInput(shell.pid, Buffer.from(`${line}\n`));
  await type("stty size; echo $TERM");
  await until("it shows its size", () => /24 80\r\nxterm-256color/.test(screen));
  await shell.disconnect();
  const again = await pty.connect(shell.pid, { onData });
  await pty.resize(shell.pid, { cols: 100, rows: 30 });
  await type("stty size; whoami; echo status $?");
  await until("it shows the new size, and a denial", () => /30 100[^]*whoami[^]*status 126/.test(screen));
  if (isE2b) {
    const input = pty.streamInput(shell.pid);
    await input.send("echo $((6 * 7))x\n");
    await input.close();
    await until("it has the input", () => screen.includes("42x"));
  }
  assert.equal(await pty.kill(shell.pid), true);
  await refused(() => again.wait(), /killed/, sdk.CommandExitError);
}

// A kill does not wait for a command, and each was the run's agent's, within the policy's limit.
const last = await commands.run("sleep 602", { background, timeoutMs: 3_600_000 });
await sandbox.kill();
await refused(() => last.wait(), /killed: the sandbox has ended/);
await reaches(run, "unchanged");
const events = await cordon("GET", `/v1/evidence/${run}/events`);
const requested = events.findLast((/** @type {any} */ it) => it.type === "CommandRequested");
assert.deepEqual(
  [requested.by, requested.body.text, requested.body.timeout_ms, requested.body.env_names],
  [`agent.${run}`, "sleep 602", 300_000, ["COLOUR", "SHAPE"]],
);
