// @ts-check
// Gets a browser as Novita's users do, and prints where its DevTools is.
import { Sandbox } from "./harness.mjs";

const sandbox = await Sandbox.create("browser-chromium");
console.log(JSON.stringify({ run: sandbox.sandboxId, host: sandbox.getHost(9223) }));
