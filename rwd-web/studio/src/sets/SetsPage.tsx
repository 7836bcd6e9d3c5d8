import { MapPin, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { useCommands } from "../app/commands";
import { addressOf, go, type PageProps } from "../app/route";
import { useShow } from "../state/show";
import { t } from "../text";
import { searchable } from "../text/format";
import { Prompt } from "../ui/Prompt";
import { Awaited, Empty } from "../ui/States";
import { NotThere } from "../world/Bench";
import { store } from "../world/documents";
import { Exhibit, PageHead, Shelf } from "../world/Gallery";
import { listing, useCatalogue } from "../world/listing";
import { Sketch } from "../world/Sketch";
import { nameOfKind } from "./names";
import { factsOf, handleOf, type Location, plainSet, SetBench } from "./SetBench";
import { words } from "./words";

const useLocations = listing(async (show) => (await show.connection.call("sets.list", {})).locations);

const isCalled = (name: string) => (location: Location) =>
  location.set.places.some((place) => searchable(place) === searchable(name));

export function SetsPage({ what, detail }: PageProps) {
  const remote = useLocations();
  const locations = remote.known.value;
  if (!locations) return <Awaited remote={remote} words={words} />;
  if (!what) return <Backlot locations={locations} refresh={remote.refresh} />;
  const location = locations.find(({ id }) => id === what) ?? locations.find(isCalled(what));
  if (!location) return <NotThere section="sets" />;
  return <SetBench location={location} handle={what} tab={detail} refresh={remote.refresh} />;
}

function Backlot({ locations, refresh }: { locations: Location[]; refresh: () => Promise<void> }) {
  const show = useShow();
  const kinds = useCatalogue().known.value?.sets;
  const [adding, setAdding] = useState<{ kind?: string }>();
  const mayEdit = show.may("documents.save");
  useCommands(() => [mayEdit && { label: words.add, icon: Plus, run: () => setAdding({}) }]);

  const add = async (name: string) => {
    // A place that has its set already is opened as it is.
    const id =
      locations.find(isCalled(name))?.id ??
      (await store(show, "set", { id: null, name }, { places: [name.toLocaleUpperCase()], kind: adding?.kind }));
    await refresh();
    go(addressOf(show, "sets", id));
  };

  const tile = (kind: string) => (
    <>
      <Sketch of={plainSet(kind)} width={190} />
      <span class="one-line">{nameOfKind(kind)}</span>
    </>
  );
  return (
    <div class="page">
      <PageHead title={t.sections.sets} advice={mayEdit ? words.advice : words.adviceToWatch}>
        {mayEdit && (
          <button type="button" class="button primary" onClick={() => setAdding({})}>
            <Plus />
            {words.add}
          </button>
        )}
      </PageHead>
      {locations.length === 0 ? (
        <Empty icon={MapPin} title={words.none} advice={words.noneAdvice} />
      ) : (
        <ul class="gallery large">
          {locations.map((location) => {
            const [{ name, heading, set }, handle] = [location, handleOf(location)];
            return (
              <Exhibit
                key={handle}
                href={addressOf(show, "sets", handle)}
                name={name}
                facts={factsOf(location)}
                draft={`set/${handle}`}
              >
                <Sketch of={{ of: "set", heading, set, time: location.time }} width={380} />
              </Exhibit>
            );
          })}
        </ul>
      )}
      {kinds && (
        <Shelf title={words.library} advice={mayEdit ? words.libraryAdvice : words.libraryToWatch}>
          <ul class="tiles medium">
            {kinds.map((kind) => (
              <li key={kind}>
                {mayEdit ? (
                  <button type="button" class="tile" onClick={() => setAdding({ kind })}>
                    {tile(kind)}
                  </button>
                ) : (
                  <div class="tile">{tile(kind)}</div>
                )}
              </li>
            ))}
          </ul>
        </Shelf>
      )}
      {adding && (
        <Prompt
          title={adding.kind ? `${words.add}: ${nameOfKind(adding.kind)}` : words.add}
          advice={words.addAdvice}
          label={words.place}
          maxLength={100}
          verb={words.create}
          submit={add}
          onClose={() => setAdding(undefined)}
        />
      )}
    </div>
  );
}
