import "./settings.css";
import { Brain, Check, FileText, Plus, Sparkles, Trash2 } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { MAX_FACT_CHARS } from "../../api/messages";
import type { Documents } from "../../api/protocol";
import { useRemote } from "../../state/remote";
import { type Show, useShow } from "../../state/show";
import { t } from "../../text";
import { useAction } from "../../ui/action";
import { TextField } from "../../ui/fields";
import { IconButton } from "../../ui/IconButton";
import { Menu } from "../../ui/Menu";
import { Awaited, Empty, Spinner } from "../../ui/States";
import { toast } from "../../ui/Toasts";
import { useDraft } from "../../world/draft";
import { connect } from "../doors";
import { Failure } from "../Failure";
import { dollars } from "../money";
import { words as shared } from "../words";
import { type Fact, merged } from "./facts";
import { words } from "./words";

const NAME = { kind: "memory", id: "memory" } as const;
const MOST_FACTS = 500;
const MAX_ABOUT_CHARS = 80;

async function read(show: Show) {
  const { document, revision } = await show.connection.call("documents.read", NAME);
  const facts = (document as Documents["memory"] | null)?.facts ?? [];
  return { facts: facts.map(({ about = "", fact }) => ({ about, fact })), revision };
}

export function Memory() {
  const show = useShow();
  const remote = useRemote(() => read(show), show.edition.value);
  const stored = remote.known.value;
  return stored ? <Facts stored={stored.facts} refresh={remote.refresh} /> : <Awaited remote={remote} words={words} />;
}

function Facts({ stored, refresh }: { stored: Fact[]; refresh: () => Promise<void> }) {
  const show = useShow();
  // `base` is what the edits started from, so that saving keeps what was learnt meanwhile.
  const draft = useDraft("memory", { base: stored, facts: stored });
  const { base, facts } = draft.value;
  const [saving, learning] = [useAction(), useAction()];
  const [isSaved, setSaved] = useState(false);
  const list = useRef<HTMLUListElement>(null);
  const [added, setAdded] = useState(0);
  useEffect(() => {
    if (added > 0) list.current?.lastElementChild?.querySelector("input")?.focus();
  }, [added]);

  const change = (facts: Fact[]) => draft.change({ base, facts });
  const add = () => {
    change([...facts, { about: "", fact: "" }]);
    setAdded(added + 1);
  };
  const save = async () => {
    if (draft.isChanged) {
      const { facts: theirs, revision } = await read(show);
      const document = { facts: merged(base, facts, theirs).filter(({ fact }) => fact.trim()) };
      await show.connection.call("documents.save", { ...NAME, document, revision });
      await refresh();
      setSaved(true);
    }
    draft.clear();
  };
  const learn = async (episode: string) => {
    await save();
    const { facts, usd } = await show.connection.call("memory.learn", { episode });
    await refresh();
    toast({ text: `${words.learnt(facts.length)} ${shared.cost(dollars(usd))}` });
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    void saving.run(save);
  };

  return (
    <form class="card panel stack" onSubmit={submit}>
      <p class="soft">{words.memoryAdvice}</p>
      {facts.length === 0 && <Empty icon={Brain} title={words.empty} advice={words.emptyAdvice} />}
      <ul ref={list} class="memory-facts">
        {facts.map((fact, at) => (
          <Row key={at} number={at + 1} fact={fact} onChange={(...now) => change(facts.toSpliced(at, 1, ...now))} />
        ))}
      </ul>
      <Failure failure={saving.failure ?? learning.failure} />
      <div class="actions memory-foot">
        <button type="button" class="button" disabled={facts.length >= MOST_FACTS} onClick={add}>
          <Plus />
          {words.add}
        </button>
        <Learn busy={learning.busy} learn={(episode) => learning.run(() => learn(episode))} />
        <p class="with-icon soft" role="status">
          {isSaved && !draft.isChanged && [<Check key="icon" />, words.saved]}
        </p>
        <button type="submit" class="button primary" disabled={!draft.isChanged || saving.busy}>
          {t.common.save}
        </button>
      </div>
    </form>
  );
}

/** `onChange` is given what takes the fact's place, which may be nothing. */
function Row({ number, fact, onChange }: { number: number; fact: Fact; onChange: (...now: Fact[]) => void }) {
  const field = (name: keyof Fact) => ({
    label: words.numbered(words[name], number),
    bare: true,
    value: fact[name],
    onChange: (value: string) => onChange({ ...fact, [name]: value }),
  });
  return (
    <li>
      <TextField {...field("about")} placeholder={words.aboutExample} maxLength={MAX_ABOUT_CHARS} />
      <TextField {...field("fact")} placeholder={words.factExample} maxLength={MAX_FACT_CHARS} rows={1} />
      <IconButton icon={Trash2} label={words.numbered(words.forget, number)} onClick={() => onChange()} />
    </li>
  );
}

function Learn({ busy, learn }: { busy: boolean; learn: (episode: string) => unknown }) {
  const show = useShow();
  const face = (
    <>
      {busy ? <Spinner /> : <Sparkles />}
      {busy ? words.learning : words.learn}
    </>
  );
  if (busy || !show.may("memory.learn")) {
    return (
      <button type="button" class="button" disabled={busy} onClick={() => connect("claude")}>
        {face}
      </button>
    );
  }
  const episodes = show.episodes.known.value ?? [];
  const items = episodes.map(({ id, title }) => ({ icon: FileText, label: title, choose: () => learn(id) }));
  return <Menu label={words.learn} class="button" face={face} items={items} />;
}
