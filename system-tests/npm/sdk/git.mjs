// @ts-check
// Every git helper, against a server that wants PASSWORD. It leaves a change in review, and prints
// the sandbox's id.
import assert from "node:assert/strict";
import { Sandbox, answer, cordon, env, reaches, refused, sdk, until } from "./harness.mjs";

const url = "http://git.test/.git";
const login = { username: "bot", password: env.PASSWORD };
const at = "/home/user/shop";
let sandbox = await Sandbox.create({ metadata: { "cordon.deliver": "branch" } });
const { git, files } = sandbox;
const id = sandbox.sandboxId;

await refused(() => git.clone(url, { path: at }), /requires credentials/, sdk.GitAuthError);
const clone = await git.clone(url, { path: at, branch: "main", ...login });
assert.doesNotMatch(clone.stderr, /cordon:/);
assert.equal(await git.remoteGet(at, "origin"), url);

await git.configureUser("A Bot", "bot@example.com");
await git.setConfig("pull.rebase", "true", { scope: "local", path: at });
assert.equal(await git.getConfig("pull.rebase", { scope: "local", path: at }), "true");

await git.createBranch(at, "spare");
await git.checkoutBranch(at, "main");
await git.deleteBranch(at, "spare");
await git.createBranch(at, env.SDK);
assert.deepEqual(await git.branches(at), { branches: [env.SDK, "main"].sort(), currentBranch: env.SDK });

await files.write(`${at}/greeting.txt`, "wrong\n");
await git.add(at);
assert.equal((await git.status(at)).stagedCount, 1);
await git.reset(at, { mode: "mixed" });
await git.restore(at, { paths: ["greeting.txt"] });
assert.ok((await git.status(at)).isClean);
await files.write(`${at}/greeting.txt`, "goodbye\n");
await git.add(at, { files: ["greeting.txt"] });
await git.commit(at, "Say goodbye", { authorName: "Another Bot" });

// The policy asks before a push.
await Promise.all([
  refused(() => git.push(at, { branch: env.SDK, ...login }), /not yet/),
  answer(id, "reject", "not yet"),
]);
let pushed = false;
await Promise.all([
  git.push(at, { branch: env.SDK, ...login }).then(() => (pushed = true)),
  until("the push is through", async () => {
    if ((await cordon("GET", `/v1/approvals?state=pending&run=${id}`)).items.length) {
      await answer(id, "approve");
    }
    return pushed;
  }),
]);
await git.pull(at, { remote: "origin", branch: "main", ...login });

await git.dangerouslyAuthenticate({ ...login, host: "git.test", protocol: "http" });
const second = await git.clone(url, { path: "other", depth: 1 });
assert.match(second.stderr, /cordon: .*one checkout/);
const unread = await sandbox.commands.run('git clone -q "$URL" third', { envs: { URL: url } });
assert.match(unread.stderr, /cordon: .*written out/);
await git.init("fresh", { initialBranch: "main" });
await git.remoteAdd("fresh", "origin", url, { fetch: true, overwrite: true });

// The node still knows the clone and the password after a pause.
await sandbox.pause();
sandbox = await Sandbox.connect(id);
const leak = await sandbox.commands.run(`tee ${at}/leak <~/.git-credentials; touch ${at}/later`);
assert.match(leak.stdout, /bot:\[masked:GIVEN_KEY\]@/);
const inline = await sandbox.commands.run(`API_KEY=inline-${env.CANARY} printenv API_KEY`);
assert.equal(inline.stdout, "[masked:GIVEN_KEY]\n");
await sandbox.kill();
await reaches(id, "in_review");

// The folder that a run starts with takes a clone too.
const plain = await Sandbox.create();
await plain.git.clone(url, { path: "/workspace/project", ...login });
await plain.kill();
assert.ok((await reaches(plain.sandboxId, "unchanged")).base_commit);
console.log(JSON.stringify({ id }));
