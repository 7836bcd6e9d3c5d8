// The appliance that a scenario in tests/scenarios has booted for a story.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

export function given(name: string): string {
  return (
    process.env[name] ?? assert.fail(`${name} is not set. Run the stories with: cargo test --test scenarios browser`)
  );
}

export const site = given("STORY_SITE");

export function rwctl(...words: string[]): string {
  return execFileSync(given("STORY_RWCTL"), words, { encoding: "utf8" }).trim();
}

export async function inbox(): Promise<{ to: string[]; subject: string; text: string }[]> {
  return (await fetch(given("STORY_INBOX"))).json();
}

/** A studio that never shuts, with one room. Returns its id. */
export function addStudio(name: string, owner: string): string {
  const rest = ["--timezone", "UTC", "--room", "Live room", "--hours", "00:00-24:00", "--rate", "40", "--json"];
  return JSON.parse(rwctl("studios", "add", name, "--owner", owner, ...rest)).id;
}

export const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
