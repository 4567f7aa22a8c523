// @ts-check
// Every call on files. It prints the sandbox's id.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { Sandbox, cordon, isE2b, refused, sdk, until } from "./harness.mjs";

const sandbox = await Sandbox.create();
const { files } = sandbox;
/** @param {string} text */
const output = async (text) => (await sandbox.commands.run(text)).stdout;

// Writing, in each form that the SDK sends.
const { name, type, path } = await files.write("notes/é 1.txt", "one");
assert.deepEqual([name, type, path], ["é 1.txt", "file", "/home/user/notes/é 1.txt"]);
const many = await files.write([
  { path: "~/notes/deep/文件", data: "two" },
  { path: "/home/user/notes/empty", data: "" },
]);
assert.deepEqual(many.map((file) => file.path), ["/home/user/notes/deep/文件", "/home/user/notes/empty"]);
await files.writeFiles([{ path: "/workspace/project/raw", data: "three" }], { useOctetStream: true });
const large = randomBytes(3 << 20);
await files.write("/tmp/zipped", new Blob([large]), { useOctetStream: true, gzip: true });
await files.write("/tmp/streamed", new Blob([large]).stream());
assert.equal(await output("cat notes/é* ~/notes/deep/* /workspace/project/raw"), "onetwothree");

// Reading, in each form that it gives.
assert.equal(await files.read("~/notes/é 1.txt", { gzip: true }), "one");
assert.equal(await files.read("notes/empty"), "");
assert.ok(large.equals(await files.read("/tmp/zipped", { format: "bytes" })));
assert.equal((await files.read("/tmp/zipped", { format: "blob" })).size, large.length);
const stream = await files.read("/tmp/streamed", { format: "stream" });
assert.ok(large.equals(Buffer.from(await new Response(stream).arrayBuffer())));

// Looking.
await output("chmod 640 notes/é*; touch -d @86400 notes/é*; ln -s deep notes/link");
const listed = async (depth = 1) =>
  (await files.list("notes", { depth })).map((entry) => `${entry.type} ${entry.name}`);
assert.deepEqual(await listed(), ["dir deep", "file empty", "dir link", "file é 1.txt"]);
assert.deepEqual((await listed(2)).slice(0, 3), ["dir deep", "file 文件", "file empty"]);
const info = await files.getInfo("notes/é 1.txt");
assert.deepEqual(
  [info.size, info.mode, info.permissions, info.owner, info.modifiedTime],
  [3, 0o640, "-rw-r-----", "sandbox", new Date(86_400_000)],
);
assert.equal((await files.getInfo("notes/link")).symlinkTarget, "deep");
assert.deepEqual([await files.exists("notes"), await files.exists("none")], [true, false]);

// Changing, under a watch.
/** @type {string[]} */
const heard = [];
const watch = await files.watchDir(
  "notes",
  (event) => void heard.push(`${event.type} ${event.name} ${event.entry?.path ?? ""}`.trim()),
  { recursive: true, includeEntry: isE2b },
);
assert.deepEqual([await files.makeDir("notes/deep/new"), await files.makeDir("notes/deep/new")], [true, false]);
await until("the new folder is heard of", () => heard.length);
assert.equal(heard[0], `create deep/new${isE2b ? " /home/user/notes/deep/new" : ""}`);
assert.equal((await files.rename("notes/empty", "/workspace/project/a/moved")).name, "moved");
await files.remove("notes/deep");
await files.remove("notes/deep");
await until("the removal is heard of", () => heard.includes("remove deep"));
assert.ok(heard.includes("remove empty") && heard.includes("remove deep/文件"), heard.join());
await watch.stop();
await until(
  "the watch's process has gone",
  async () => !(await cordon("GET", `/v1/runs/${sandbox.sandboxId}/processes`)).items.length,
);

// Refusals.
await refused(() => files.read("none"), /none/, sdk.FileNotFoundError);
await refused(() => files.list("none"), /none/, sdk.FileNotFoundError);
await refused(() => files.rename("none", "other"), /none/, sdk.FileNotFoundError);
await refused(() => files.watchDir("none", () => {}), /none/, sdk.FileNotFoundError);
await refused(() => files.read("notes"), /directory/, sdk.InvalidArgumentError);
await refused(() => files.list("/tmp/zipped"), /Not a folder/, sdk.InvalidArgumentError);
await refused(() => files.write("/usr/new", new Blob([large])), /Read-only/);
await refused(() => files.remove("~"), /Read-only/);
await refused(() => files.read("/tmp/zipped", { user: "root" }), /no root/);
if (isE2b) {
  await refused(() => files.write("tagged", "x", { metadata: { a: "b" } }), /metadata/);
}

/** @type {{type: string, body: {path: string}}[]} */
const events = await cordon("GET", `/v1/evidence/${sandbox.sandboxId}/events`);
assert.deepEqual(
  events.filter((event) => /^F(ile|older)/.test(event.type)).map((event) => event.type),
  [...Array(6).fill("FileWritten"), "FolderMade", "FileMoved", "FileRemoved"],
);

// A watch ends with its sandbox.
/** @type {unknown} */
let ending;
await files.watchDir("/tmp", () => {}, { onExit: (error) => void (ending = error) });
await sandbox.kill();
assert.match(String(await until("the watch ends", () => ending)), /watch has ended/);
console.log(JSON.stringify({ id: sandbox.sandboxId }));
process.exit(); // After a watch that is refused, the Novita SDK leaves a timer of a minute.
