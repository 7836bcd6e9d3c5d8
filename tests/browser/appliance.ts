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
