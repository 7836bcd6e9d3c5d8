// People connect their own MCP clients, and make episodes with them.

import assert from "node:assert/strict";
import { once } from "node:events";
import { statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import {
  type Client,
  type OAuthClientProvider,
  StreamableHTTPClientTransport,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import type { Page } from "playwright-core";
import { answer, call, codeFor, newClient, newHome, overStdio, type Result, refusal, tokenOf } from "./agents";
import { assertAccessible, becomes, button, given, heading, newWindow, rwctl, site, windowOf } from "./stage";

const OWNER = given("STORY_OWNER");
const ENDPOINT = new URL(`${site}/mcp`);

async function makeEpisode(client: Client, title: string): Promise<void> {
  const show = (await answer<{ show: { id: string } }>(client, "create_show", { title })).show.id;
  await call(client, "write_script", { show, episode: "one", text: "EXT. PARK - DAY\n\nIVY\nMind the bench.\n" });
  const still = (await call(client, "look", { show, episode: "one" })).content.find(({ type }) => type === "image");
  assert.equal(Buffer.from(still?.data ?? "", "base64").toString("latin1", 1, 4), "PNG");

  const progress: number[] = [];
  const order = { name: "start_render", arguments: { show, episode: "one", quality: "preview" } };
  const started = await client.callTool(order, {
    onprogress: (step) => progress.push(step.progress),
    timeout: 120_000,
  });
  let words = (started as Result).content[0]?.text ?? "";
  while (words.includes("still under way")) {
    words = (await call(client, "get_render", { show, render: words.split(" ")[2] })).content[0]?.text ?? "";
  }
  assert(progress.length > 0 && progress.every((step, at) => step > (progress[at - 1] ?? -1)), String(progress));
  const video = await fetch(words.match(/http\S+/)?.[0] ?? assert.fail(words));
  assert.equal(video.headers.get("content-type"), "video/mp4");
  assert.equal(Buffer.from(await video.arrayBuffer()).toString("latin1", 4, 8), "ftyp");
}

/** The whole flow, with `consent` as what the person does in their browser. */
async function connect(client: Client, page: Page, consent: () => Promise<void>, fetcher = fetch): Promise<void> {
  const callback = createServer((_, response) => response.end("You can close this window.")).listen(0, "127.0.0.1");
  await once(callback, "listening");
  const redirectUrl = `http://127.0.0.1:${(callback.address() as AddressInfo).port}/callback`;
  type Kept<Name extends "clientInformation" | "tokens"> = Awaited<ReturnType<OAuthClientProvider[Name]>>;
  const kept: { client?: Kept<"clientInformation">; tokens?: Kept<"tokens">; verifier?: string } = {};
  const authProvider: OAuthClientProvider = {
    redirectUrl,
    clientMetadata: { client_name: "Scribe", redirect_uris: [redirectUrl] },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void Object.assign(kept, { client }),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void Object.assign(kept, { tokens }),
    codeVerifier: () => kept.verifier ?? "",
    saveCodeVerifier: (verifier) => void Object.assign(kept, { verifier }),
    redirectToAuthorization: async (url) => void (await page.goto(url.href)),
  };
  const transport = () => new StreamableHTTPClientTransport(ENDPOINT, { authProvider, fetch: fetcher });
  const first = transport();
  await assert.rejects(newClient("2025-11-25").connect(first), UnauthorizedError);
  await consent();
  await page.waitForURL(`${redirectUrl}?*`);
  callback.close();
  await first.finishAuth(new URL(page.url()).searchParams);
  // As an hour later: the client must renew it.
  Object.assign(kept.tokens ?? {}, { access_token: "expired" });
  await client.connect(transport());
}

test("a person adds the address, signs in, consents, and gets a video", async () => {
  const [client, page] = [newClient("2026-07-28"), await newWindow()];
  await connect(client, page, async () => {
    await page.locator("#ask input[name=email]").fill(OWNER);
    await page.keyboard.press("Enter");
    await page.locator("#verify input[name=code]").waitFor();
    await page.locator("#verify input[name=code]").fill(await codeFor(OWNER));
    await page.keyboard.press("Enter");
    await heading(page, "Connect Scribe?").waitFor();
    await assertAccessible(page);
    await button(page, "Allow").click();
  });
  assert.equal(client.getNegotiatedProtocolVersion(), "2026-07-28");
  await makeEpisode(client, "Over HTTP");
});

test("an older client gets in to read, behind a proxy that passes on only the base path", async () => {
  const [client, page] = [newClient("2025-11-25"), await windowOf(OWNER)];
  const proxied: typeof fetch = async (url, request) =>
    String(url).startsWith(site) ? fetch(url, request) : new Response("", { status: 404 });
  const consent = async () => {
    await page.getByRole("radio", { name: "Only read" }).check();
    await button(page, "Allow").click();
  };
  await connect(client, page, consent, proxied);
  assert.equal(client.getNegotiatedProtocolVersion(), "2025-11-25");
  assert((await client.listTools()).tools.every(({ annotations }) => annotations?.readOnlyHint));
  assert.match((await call(client, "read_show", { show: "over-http" })).content[0]?.text ?? "", /Over HTTP/);
});

test("over stdio, a newcomer makes an account by code and stays signed in", async () => {
  const [HOME, email] = [newHome(), "ada@example.test"];
  const client = await overStdio({ HOME });
  assert((await client.listTools()).tools.some(({ name }) => name === "write_script"));
  assert.equal(await refusal(client, "list_shows"), "signed_out");
  assert.equal(await refusal(client, "create_account", { email }), "no_account");
  rwctl("settings", "set", "access.signups", "waitlist");
  assert.equal((await answer<{ state: string }>(client, "create_account", { email })).state, "waiting");
  rwctl("settings", "set", "access.minFreeGb", "0");
  rwctl("settings", "set", "access.signups", "open");
  await answer(client, "create_account", { email });
  assert.equal(await refusal(client, "auth_verify_code", { email, code: "12345" }), "wrong_code");
  const welcome = await call(client, "auth_verify_code", { email, code: await codeFor(email) });
  assert(!welcome.isError && !JSON.stringify(welcome).includes("rwp_"));
  await makeEpisode(client, "Over stdio");

  assert.equal(statSync(join(HOME, ".config/reelwright/mcp-tokens.json")).mode & 0o777, 0o600);
  const titles = async (client: Client) =>
    (await answer<{ shows: { title: string }[] }>(client, "list_shows")).shows.map(({ title }) => title);
  assert.deepEqual(await titles(await overStdio({ HOME }, newClient("2026-07-28"))), ["Over stdio"]);
  assert.deepEqual(await titles(await overStdio({ HOME, SA_MCP_TOKEN: await tokenOf(OWNER) })), ["Over HTTP"]);
  assert.equal(await refusal(await overStdio({ HOME, REELWRIGHT_TOKEN: "rwp_wrong" }), "list_shows"), "signed_out");

  for (let asked = 2; asked < 5; asked++) await call(client, "auth_send_code", { email });
  assert.equal(await refusal(client, "auth_send_code", { email }), "rate_limited");
});

test("connections are listed, made and ended in Studio", async () => {
  const page = await windowOf(OWNER);
  await page.goto(`${site}/studio/#/over-http/account/connections`);
  assert.equal(
    await page.getByLabel("For Claude Code").inputValue(),
    `claude mcp add --transport http reelwright ${ENDPOINT}`,
  );
  await button(page, "New token").click();
  await page.getByLabel("Name").fill("Laptop");
  await assertAccessible(page);
  await button(page, "Make token").click();
  const client = await overStdio({ REELWRIGHT_TOKEN: await page.getByLabel("Token", { exact: true }).inputValue() });
  await assertAccessible(page);
  await button(page, "Done").click();
  await answer(client, "list_shows");
  await becomes(() => page.locator("main li strong").allTextContents(), ["Laptop", "Story", "Scribe", "Scribe"]);
  await assertAccessible(page);

  await button(page, "Disconnect Laptop").click();
  await button(page, "Disconnect").click();
  await button(page, "Disconnect Laptop").waitFor({ state: "detached" });
  assert.equal(await refusal(client, "list_shows"), "signed_out");

  await page.getByLabel("Chat on my plan").check();
  await button(page, "Showrunner").click();
  await page.getByRole("link", { name: "Set up the bridge" }).waitFor();
  await assertAccessible(page);
});
