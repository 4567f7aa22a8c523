// @ts-check
// Lends the official client to a test. Its arguments are `http URL` or `stdio PROGRAM...`. Each
// line of input is a list of calls to make side by side, and gets one line with their results.
import { createInterface } from "node:readline";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [kind, target, ...args] = process.argv.slice(2);
const env = /** @type {Record<string, string>} */ (process.env);
const client = new Client({ name: "cordon-test", version: "1" });
await client.connect(
  kind === "http"
    ? new StreamableHTTPClientTransport(new URL(target), {
        requestInit: { headers: { Authorization: `Bearer ${env.CORDON_TOKEN}` } },
      })
    : new StdioClientTransport({ command: target, args, env }),
);
console.log(JSON.stringify(await client.listTools()));

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {{name: string, arguments: Record<string, unknown>}[]} */
  const calls = JSON.parse(line);
  const results = calls.map((call) =>
    client.callTool(call).catch((/** @type {Error} */ error) => ({ thrown: error.message })),
  );
  console.log(JSON.stringify(await Promise.all(results)));
}
await client.close();
