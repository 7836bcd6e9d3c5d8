// A stand-in for Claude Code, strict about how it is started. The first word that the person says chooses what it does.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

const flags = process.argv.slice(2);
if (flags[0] === "--version") {
  console.log("0.0.1 (Stand-in)");
  process.exit();
}

const flag = (name) => (flags.includes(name) ? flags[flags.indexOf(name) + 1] : undefined);
const write = (line) => console.log(JSON.stringify(line));
const say = (text) =>
  write({
    type: "stream_event",
    event: { type: "content_block_delta", index: 0, delta: { type: "text_delta", text } },
  });

const wanted = {
  "--tools": "",
  "--setting-sources": "",
  "--allowedTools": "mcp__reelwright",
  "--permission-mode": "dontAsk",
  "--input-format": "stream-json",
  "--output-format": "stream-json",
  "--resume": undefined,
};
assert.deepEqual(Object.fromEntries(Object.keys(wanted).map((name) => [name, flag(name)])), wanted);
assert(["-p", "--verbose", "--strict-mcp-config", "--include-partial-messages"].every((name) => flags.includes(name)));
assert(!Object.keys(process.env).some((name) => /TOKEN|KEY/.test(name)));

const [line] = await once(createInterface(process.stdin), "line");
const { message, client_composed } = JSON.parse(line);
assert.equal(client_composed, true);
const [word] = message.content.split("\n").at(-1).split(" ");

const client = new Client({ name: "stand-in", version: "0.0.1" });
const { reelwright } = JSON.parse(readFileSync(flag("--mcp-config"), "utf8")).mcpServers;
await client.connect(new StreamableHTTPClientTransport(new URL(reelwright.url)));
const { tools } = await client.listTools();
assert(tools.every(({ name, inputSchema }) => name !== "list_shows" && !inputSchema.properties.show));
const names = tools.map(({ name }) => `mcp__reelwright__${name}`);
write({ type: "system", subtype: "init", session_id: "one", tools: word === "shell" ? [...names, "Bash"] : names });
write({ type: "a_kind_from_the_future" });

if (word === "crash") process.exit(3);
if (word === "echo") say(message.content);
if (word === "edit") {
  const edit = { episode: "tea", old: "The green one.", new: "The blue one." };
  const [edited, seen] = await Promise.all([
    client.callTool({ name: "edit_script", arguments: edit }),
    client.callTool({ name: "look", arguments: { heading: "EXT. PARK - DAY" } }),
  ]);
  assert.equal(seen.content[1].type, "image");
  say(edited.content[0].text);
}
if (word === "stall") {
  say(String(process.pid));
  setInterval(() => {}, 1000);
} else {
  write({ type: "result", subtype: "success", is_error: word === "limit", result: "Usage limit reached" });
}
