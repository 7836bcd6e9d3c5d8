import {
  closeSearchPanel,
  findNext,
  findPrevious,
  getSearchQuery,
  replaceAll,
  replaceNext,
  SearchQuery,
  search,
  searchKeymap,
  setSearchQuery,
} from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, type Panel, runScopeHandlers } from "@codemirror/view";
import { CaseSensitive, ChevronDown, ChevronUp, X } from "lucide-preact";
import { render } from "preact";
import { t } from "../../text";
import { IconButton } from "../../ui/IconButton";
import { words } from "../words";

/** Every match is counted at each key, so the count stops somewhere. */
const MOST_COUNTED = 9999;
const KEYS = ["Mod-f", "Mod-g", "F3", "Escape"];

export const searching: Extension = [
  search({
    top: true,
    literal: true,
    createPanel,
    scrollToMatch: (range) => EditorView.scrollIntoView(range, { y: "center" }),
  }),
  EditorState.phrases.of(words.search.phrases),
  keymap.of(searchKeymap.filter(({ key = "" }) => KEYS.includes(key))),
];

function createPanel(view: EditorView): Panel {
  const dom = document.createElement("div");
  const draw = () => render(<SearchBar view={view} />, dom);
  draw();
  return {
    dom,
    top: true,
    mount() {
      dom.querySelector("input")?.focus();
      dom.querySelector("input")?.select();
    },
    update: draw,
    destroy: () => render(null, dom),
  };
}

function tally(state: EditorState): string {
  const query = getSearchQuery(state);
  if (!query.valid) return "";
  const [{ from, to }, matches] = [state.selection.main, query.getCursor(state)];
  let [at, all] = [0, 0];
  for (let match = matches.next(); !match.done && all < MOST_COUNTED; match = matches.next()) {
    all++;
    if (match.value.from === from && match.value.to === to) at = all;
  }
  return words.search.count(at, all);
}

function SearchBar({ view }: { view: EditorView }) {
  const { search, replace, caseSensitive } = getSearchQuery(view.state);
  const change = (part: { search?: string; replace?: string; caseSensitive?: boolean }) =>
    view.dispatch({
      effects: setSearchQuery.of(new SearchQuery({ search, replace, caseSensitive, literal: true, ...part })),
    });
  const onEnter = (forwards: typeof findNext) => (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    (event.shiftKey ? findPrevious : forwards)(view);
  };
  return (
    <search
      class="search-bar"
      onKeyDown={(event) => runScopeHandlers(view, event, "search-panel") && event.preventDefault()}
    >
      <div>
        <input
          class="input"
          main-field="true"
          aria-label={words.search.find}
          placeholder={words.search.find}
          value={search}
          onInput={({ currentTarget }) => change({ search: currentTarget.value })}
          onKeyDown={onEnter(findNext)}
        />
        <span class="soft" role="status">
          {tally(view.state)}
        </span>
        <IconButton
          icon={CaseSensitive}
          label={words.search.matchCase}
          pressed={caseSensitive}
          onClick={() => change({ caseSensitive: !caseSensitive })}
        />
        <IconButton icon={ChevronUp} label={words.search.previous} onClick={() => findPrevious(view)} />
        <IconButton icon={ChevronDown} label={words.search.next} onClick={() => findNext(view)} />
        <IconButton icon={X} label={t.common.close} onClick={() => closeSearchPanel(view)} />
      </div>
      {!view.state.readOnly && (
        <div>
          <input
            class="input"
            aria-label={words.search.replaceWith}
            placeholder={words.search.replaceWith}
            value={replace}
            onInput={({ currentTarget }) => change({ replace: currentTarget.value })}
            onKeyDown={onEnter(replaceNext)}
          />
          <button type="button" class="button" onClick={() => replaceNext(view)}>
            {words.search.replace}
          </button>
          <button type="button" class="button" onClick={() => replaceAll(view)}>
            {words.search.replaceAll}
          </button>
        </div>
      )}
    </search>
  );
}
