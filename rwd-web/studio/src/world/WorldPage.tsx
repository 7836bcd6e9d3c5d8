import { useEffect, useState } from "preact/hooks";
import type { PageProps } from "../app/route";
import { useShow } from "../state/show";
import { t } from "../text";
import { Awaited } from "../ui/States";
import { toastFailure } from "../ui/Toasts";
import { Tiles } from "./choosers";
import { PageHead, Shelf } from "./Gallery";
import { type Catalogue, listing, useCatalogue } from "./listing";
import { PropPage, Props } from "./Props";
import { Sketch } from "./Sketch";
import { Sounds } from "./Sounds";
import { words } from "./words";

type Style = Catalogue["styles"][number];

const useStyle = listing(async (show) => (await show.connection.call("show.read", {})).show.style as Style);

export function WorldPage({ what }: PageProps) {
  const remote = useCatalogue();
  const catalogue = remote.known.value;
  if (what) return <PropPage id={what} />;
  return (
    <div class="page">
      <PageHead title={t.sections.world} advice={words.advice} />
      {catalogue ? (
        <>
          <Styles styles={catalogue.styles} />
          <Props builtIn={catalogue.props} />
          <Sounds catalogue={catalogue} />
        </>
      ) : (
        <Awaited remote={remote} words={words} />
      )}
    </div>
  );
}

function Styles({ styles }: { styles: Style[] }) {
  const show = useShow();
  const saved = useStyle().known.value;
  const [chosen, setChosen] = useState(saved);
  useEffect(() => setChosen(saved), [saved]);
  const mayChoose = show.may("show.update");

  const choose = (style: Style) => {
    setChosen(style);
    show.connection.call("show.update", { style }).catch((error) => {
      setChosen(saved);
      toastFailure(error);
    });
  };

  const picture = (style: Style) => <Sketch of={{ of: "style", style }} width={300} />;
  return (
    <Shelf title={words.style.title} advice={mayChoose ? words.style.advice : words.style.fixed}>
      {mayChoose ? (
        <div class="unlabelled">
          <Tiles
            label={words.style.title}
            size="large"
            options={styles}
            value={chosen}
            nameOf={(style) => words.styles[style]}
            picture={picture}
            onChange={choose}
          />
        </div>
      ) : (
        <div class="tiles large">
          {saved && (
            <div class="tile">
              {picture(saved)}
              <span>{words.styles[saved]}</span>
            </div>
          )}
        </div>
      )}
    </Shelf>
  );
}
