// The official MCP client, connected as people connect it.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { given, inbox, rwctl, site } from "./appliance";

type Content = { type: string; text?: string; data?: string };
export type Arguments = Record<string, unknown>;
export interface Result {
  content: Content[];
  isError?: boolean;
  structuredContent?: unknown;
}

export const IDENTITY = { name: "Scribe", version: "1.0.0" };

const homes = mkdtempSync(join(tmpdir(), "reelwright-homes-"));
const clients: Client[] = [];
after(async () => {
  await Promise.all(clients.map((client) => client.close()));
  rmSync(homes, { recursive: true });
});

export const newHome = () => mkdtempSync(join(homes, "home-"));

export function newClient(protocol: "2025-11-25" | "2026-07-28"): Client {
  const client = new Client(IDENTITY, protocol === "2026-07-28" ? { versionNegotiation: { mode: "auto" } } : {});
  clients.push(client);
  return client;
}

export async function overStdio(variables: Record<string, string>, client = newClient("2025-11-25")): Promise<Client> {
  const env = { HOME: newHome(), REELWRIGHT_URL: site, ...variables };
  await client.connect(new StdioClientTransport({ command: given("STORY_COMMAND"), args: ["mcp"], env }));
  return client;
}

export async function call(client: Client, name: string, given: Arguments = {}): Promise<Result> {
  return (await client.callTool({ name, arguments: given })) as Result;
}

/** What a tool answers in JSON, which must not be a refusal. */
export async function answer<T>(client: Client, name: string, given: Arguments = {}): Promise<T> {
  const result = await call(client, name, given);
  assert(!result.isError, `${name}: ${result.content[0]?.text}`);
  return result.structuredContent as T;
}

export async function refusal(client: Client, name: string, given: Arguments = {}): Promise<string> {
  const { isError, content } = await call(client, name, given);
  assert(isError, `${name} was not refused`);
  return JSON.parse(content[0]?.text ?? "").error;
}

export async function codeFor(email: string): Promise<string> {
  const mail = (await inbox()).findLast(({ to, subject }) => to[0] === email && subject.includes("code"));
  return mail?.text.match(/\b\d{6}\b/)?.[0] ?? assert.fail(`${email} has no code`);
}

export async function tokenOf(email: string): Promise<string> {
  const headers = { cookie: rwctl("session", email), "content-type": "application/json", "x-reelwright-studio": "1" };
  const made = await fetch(`${site}/api/mcp/tokens`, { method: "POST", headers, body: '{"name":"Story"}' });
  return (await made.json()).token;
}
