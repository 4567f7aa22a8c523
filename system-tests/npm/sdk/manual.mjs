// @ts-check
// Holds the table of docs/sdks.md against the installed SDK, and calls all that it says is refused.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Sandbox, cordon, isE2b, reaches, refused, sdk } from "./harness.mjs";

const read = (/** @type {string} */ path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** Methods that the SDKs' types mark private or protected. */
const INTERNAL = `checkHealth cloneSandboxes connectSandbox createHandle createSandbox fileUrl
  flushDecoders forkSandbox getRemoteUrl handleDisconnect handleEvents handleKill handleSendStdin
  handleCloseStdin handleStop appendStdout appendStderr hasUpstream iterateEvents resetSandbox
  resolveApiOpts resolveOpts resolveRemoteName runGit runShell start withRemoteCredentials`.split(/\s+/);

/** Each row's names, of which one with no dot has the owner of the one before. */
const table = new Map();
for (const [, names, status] of read("../../../docs/sdks.md").matchAll(/^\| (`.*?) \| (Working|Different|Refused) \|/gm)) {
  let owner = "";
  for (const [, given, method] of names.matchAll(/`(?:(\w+)\.)?(\w+)`/g)) {
    owner = given ?? owner;
    assert.ok(!table.has(`${owner}.${method}`), `${owner}.${method} has two rows`);
    table.set(`${owner}.${method}`, status);
  }
}

/**
 * @param {object | null} it
 * @returns {string[]}
 */
function methodsOf(it) {
  if (it === null || it === Object.prototype || it === Function.prototype) {
    return [];
  }
  return Object.entries(Object.getOwnPropertyDescriptors(it))
    .filter(([name, { value }]) => typeof value === "function" && name !== "constructor" && !INTERNAL.includes(name))
    .map(([name]) => name)
    .concat(methodsOf(Object.getPrototypeOf(it)));
}

const sandbox = await Sandbox.create();
const handle = await sandbox.commands.run("true", { background: true });
const { commands, pty, files, git } = sandbox;
const { Template, Volume, Secret } = sdk;
/** @type {[string, any][]} */
const owners = [["Sandbox", Sandbox], ["Sandbox", sandbox], ...Object.entries({ commands, handle, pty, files, git, Template, Volume, Secret })];

/** Arguments that get past the SDK's own checks, after the id of a static method of Sandbox. */
const recipe = Template().fromTemplate("base");
/** @type {Record<string, unknown[]>} */
const ARGUMENTS = {
  "Sandbox.updateNetwork": [{}],
  "Sandbox.hotplugMemory": [512],
  "Sandbox.resize": [{ memoryMiB: 512 }],
  "Sandbox.mountVolume": ["name", "/data"],
  "Sandbox.unmountVolume": ["/data"],
  "Sandbox.uploadUrl": ["file"],
  "Sandbox.downloadUrl": ["file"],
  "Template.build": [recipe, "name"],
  "Template.buildInBackground": [recipe, "name"],
  "Template.getBuildStatus": [{ templateId: "name", buildId: "1" }],
  "Template.assignTags": ["name:1", "tag"],
  "Template.removeTags": ["name", "tag"],
  "Volume.updateQuota": ["name", { quotaSizeGiB: 1 }],
  "Secret.create": isE2b ? ["name", "value"] : [{ name: "name", value: "value", hosts: ["a.test"] }],
  "Secret.update": isE2b ? ["name", "value"] : [{ name: "name", value: "value", hosts: ["a.test"] }],
};

/**
 * Novita's SDK refuses the one by itself, and drops the server's words for the other.
 * @type {Record<string, RegExp>}
 */
const UNHEARD = { "Sandbox.commit": /^Sandbox.commit is only supported/, "Volume.updateQuota": /^501/ };

const faults = [];
for (const [owner, it] of owners) {
  for (const method of methodsOf(it)) {
    const name = `${owner}.${method}`;
    const named = /^(list|getQuota|getEvents)/.test(method) || it === sandbox ? [] : [sandbox.sandboxId];
    const given = owner === "Sandbox" ? [...named, ...(ARGUMENTS[name] ?? [])] : (ARGUMENTS[name] ?? named);
    const call = async () => {
      const result = await it[method](...given);
      if (method.endsWith("loadUrl")) {
        throw new Error(await (await fetch(result)).text());
      }
      await (result?.nextItems ?? result?.nextPage)?.call(result);
    };
    if (!table.has(name)) {
      faults.push(`${name} has no row`);
    } else if (table.get(name) === "Refused") {
      const words = UNHEARD[name] ?? new RegExp(`Cordon refuses [^:]*\\b${method}\\b`);
      await refused(call, words, Error).catch((error) => faults.push(`${name}: ${error.actual}`));
    }
  }
}
await handle.wait();
await sandbox.kill();
assert.deepEqual(faults, []);

// The page's first program.
/** @type {string[]} */
const printed = [];
const program = read("../../../docs/sdks.md").match(/^import .*\n([^]*?)^```/m)?.[1];
await new Function("Sandbox", "console", `return (async () => {${program}})()`)(Sandbox, { log: printed.push.bind(printed) });
const [, run] = printed.join("").match(/^hello\n.*denied under the rule.*cordon diff (\w+)$/) ?? assert.fail(printed.join());
await reaches(run, "in_review");
await cordon("POST", `/v1/runs/${run}/cancel`);
