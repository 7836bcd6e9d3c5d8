// The protocol's own conformance suite. It can send no token, so a proxy adds one and passes Host and Origin on.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { after, test } from "node:test";
import { tokenOf } from "./agents";
import { rwctl, site } from "./appliance";

const SCENARIOS = {
  "2025-11-25": ["server-initialize", "ping", "tools-list", "dns-rebinding-protection"],
  "2026-07-28": [
    "tools-list",
    "caching",
    "http-header-validation",
    "server-sse-multiple-streams",
    "dns-rebinding-protection",
    "server-stateless",
  ],
};
/** These call tools that only the suite's own example server has. */
const NEED_FIXTURES = [
  "sep-2575-server-rejects-undeclared-capability",
  "sep-2575-missing-capability-http-400",
  "sep-2575-http-server-no-independent-requests-on-stream",
  "sep-2575-server-no-log-without-loglevel",
];

rwctl("users", "add", "ada@example.test");
const authorization = `Bearer ${await tokenOf("ada@example.test")}`;
const proxy = createServer((asked, answered) => {
  const passed = request(`${site}${asked.url}`, { method: asked.method, headers: { ...asked.headers, authorization } });
  asked
    .pipe(passed)
    .on("response", (answer) => answer.pipe(answered.writeHead(answer.statusCode ?? 502, answer.headers)));
}).listen(0, "127.0.0.1");
await once(proxy, "listening");
after(() => proxy.close().closeAllConnections());

function run(...words: string[]): Promise<string> {
  const program = [
    "--import",
    "./tests/browser/glob-sync.mjs",
    "node_modules/@modelcontextprotocol/conformance/dist/index.js",
  ];
  return new Promise((resolve) =>
    execFile(process.execPath, [...program, ...words], (_, out, errors) => resolve(out + errors)),
  );
}

for (const [version, scenarios] of Object.entries(SCENARIOS)) {
  for (const scenario of scenarios) {
    test(`${scenario}, ${version}`, async () => {
      const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/mcp`;
      const printed = await run("server", "--url", url, "--scenario", scenario, "--spec-version", version);
      const failed = [...printed.matchAll(/\[([\w-]+) *\].{0,12}FAILURE/g)].map(([, check]) => check);
      assert.match(printed, /Passed: [1-9]/);
      assert.deepEqual(failed, scenario === "server-stateless" ? NEED_FIXTURES : [], printed);
      assert.match(printed, new RegExp(`, ${failed.length} failed`));
    });
  }
}
