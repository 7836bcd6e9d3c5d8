// The same server and the same tools give each person their own answers.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Client } from "@modelcontextprotocol/client";
import type { Desk } from "../../rwd-web/studio/src/api/messages";
import { answer, codeFor, newHome, overStdio, refusal, tokenOf } from "./agents";
import { addStudio, inDays, rwctl } from "./appliance";

const [ADA, SAM, GIL] = ["ada@example.test", "sam@example.test", "gil@example.test"];
for (const email of [ADA, SAM, GIL]) rwctl("users", "add", email);
const studioId = addStudio("Ocean Way", SAM);
const [HOME, date] = [newHome(), inDays(7)];

const ask = <T extends keyof Desk>(client: Client, tool: T, given: Parameters<Desk[T]>[0]) =>
  answer<ReturnType<Desk[T]>>(client, tool, given);
const as = async (email: string) => overStdio({ REELWRIGHT_TOKEN: await tokenOf(email) });

test("connect: the directory needs no sign-in, and the rest needs one code", async () => {
  const client = await overStdio({ HOME });
  assert((await client.listTools()).tools.some(({ name }) => name === "request_booking"));
  assert.equal((await ask(client, "find_studio", { name: "ocean" })).studios[0]?.id, studioId);
  assert.equal(await refusal(client, "check_availability", { studioId, date }), "signed_out");
  await answer(client, "auth_send_code", { email: ADA });
  const welcome = await answer<{ orgs: unknown[] }>(client, "auth_verify_code", {
    email: ADA,
    code: await codeFor(ADA),
  });
  assert.deepEqual(welcome.orgs, []);
  assert.deepEqual((await ask(client, "list_my_orgs", {})).orgs, []);
});

test("a customer asks for next week, and sees only bare slots", async () => {
  const ada = await overStdio({ HOME });
  const slot = (await ask(ada, "check_availability", { studioId, date })).slots[14] ?? assert.fail();
  assert.deepEqual(slot, { start: `${date}T14:00:00+00:00`, end: `${date}T15:00:00+00:00`, status: "available" });
  const { status, bookingId } = await ask(ada, "request_booking", {
    studioId,
    date,
    start: slot.start,
    name: "Ada",
    email: ADA,
  });
  assert.equal(status, "setup");
  assert.equal(await refusal(ada, "approve_booking", { bookingId }), "INSUFFICIENT_PERMISSIONS");
});

test("staff ask what needs approval, and approve it; a member with a share needs none", async () => {
  const [sam, gil] = [await as(SAM), await as(GIL)];
  assert.equal((await ask(sam, "get_summary_feed", { studioId })).requestsWaiting, 1);
  const [{ bookingId } = assert.fail()] = (await ask(sam, "list_studio_bookings", { studioId, status: "setup" }))
    .bookings;
  assert.equal((await ask(sam, "approve_booking", { bookingId })).status, "booked");

  const { artists } = await ask(sam, "save_artist", { studioId, name: "The Gulls", members: [GIL] });
  assert.equal((await ask(gil, "create_booking", { studioId, date, start: "09:00" })).status, "setup");
  await ask(sam, "grant_share", { studioId, artistId: artists[0]?.id });
  const { status, price, artist } = await ask(gil, "create_booking", {
    studioId,
    date,
    start: "16:00",
    end: "17:30",
    artistId: artists[0]?.id,
  });
  assert.deepEqual([status, price, artist], ["booked", { amount: 6000, currency: "USD" }, "The Gulls"]);
});

test("who played guitar on this track?", async () => {
  const [sam, gil, ada] = [await as(SAM), await as(GIL), await overStdio({ HOME })];
  const start = `${new Date().toISOString().slice(0, 16)}:00Z`;
  const { sessionId } = await ask(sam, "create_booking", { studioId, date: start.slice(0, 10), start });
  const { participantId } = await ask(sam, "invite_participant", { sessionId, name: "Gil Ortega", email: GIL });
  assert.equal((await ask(gil, "check_in", { sessionId })).checkedInBy, "self");
  for (const [role, work] of [
    ["Lead guitar", "Low Tide"],
    ["Vocals", "Low Tide"],
    ["Guitar", "High Water"],
  ] as const) {
    await ask(sam, "record_contribution", { sessionId, participantId, role, work });
  }
  await ask(sam, "complete_booking", { bookingId: sessionId });

  const players = async (client: Client) =>
    (await ask(client, "get_contributions", { role: "guitar", work: "low tide" })).contributions.map((it) => [
      it.performer,
      it.attended,
    ]);
  assert.deepEqual(await Promise.all([sam, gil, ada].map(players)), [
    [["Gil Ortega", true]],
    [["Gil Ortega", true]],
    [],
  ]);
  assert.deepEqual(
    (await ask(sam, "verify_attendance", { sessionId })).participants.map(({ attended }) => attended),
    [false, true],
  );
});
