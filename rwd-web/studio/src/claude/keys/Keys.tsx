// The account page's part of this folder.

import { connect, type Vendor } from "../doors";
import { dollars } from "../money";
import { names } from "../names";
import { spendingOf } from "./Connect";
import { type KeyState, useKey } from "./keys";
import { words } from "./words";

export function Keys() {
  return (
    <>
      <ul class="card panel ruled">
        <KeyRow vendor="claude" />
        <KeyRow vendor="voices" />
      </ul>
      <p class="soft">{words.optional}</p>
    </>
  );
}

function summaryOf(vendor: Vendor, state: KeyState): string {
  if (!state.available) return words.unavailable(words[vendor].name);
  if (!state.connected) return words.notConnected;
  return [words.connected(state.key ?? ""), spendingOf(state)].filter(Boolean).join(" · ");
}

function KeyRow({ vendor }: { vendor: Vendor }) {
  const { known, failure } = useKey(vendor);
  const [state, { name, gives }] = [known.value, words[vendor]];
  const label = state?.key ? `${words.manage} ${name}` : names.connect[vendor];
  return (
    <li>
      <div class="words">
        <strong>{name}</strong>
        <p class="soft">{gives}</p>
        <p class={state?.connected ? "claude-small success" : "claude-small"}>
          {state ? summaryOf(vendor, state) : (failure.value?.message ?? words.loading)}
        </p>
      </div>
      <button type="button" class="button" aria-label={label} onClick={() => connect(vendor)}>
        {state?.key ? words.manage : words.connect}
      </button>
    </li>
  );
}

/** A row for Your use, for anyone who has a key or a cap, or has spent something. */
export function ClaudeUse() {
  const { connected, spentThisMonth: spent = 0, monthlyCap: cap } = useKey("claude").known.value ?? {};
  const isCapped = typeof cap === "number";
  if (!connected && !isCapped && spent === 0) return null;
  return (
    <ul class="card panel account-use">
      <li>
        <strong>{words.use}</strong>
        <span class={isCapped && spent >= cap ? "danger" : "soft"}>
          {isCapped ? words.of(dollars(spent), dollars(cap)) : words.noCap(dollars(spent))}
        </span>
        {isCapped && <progress value={spent} max={cap || 1} aria-label={words.use} />}
      </li>
    </ul>
  );
}
