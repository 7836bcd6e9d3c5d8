import { Clapperboard } from "lucide-preact";
import { useState } from "preact/hooks";
import { copyDemo } from "../api/http";
import { t } from "../text";
import { Prompt } from "../ui/Prompt";
import { Empty } from "../ui/States";

const MAX_TITLE_CHARS = 80;

/** For someone who was given no demo show, or has deleted their last. */
export function NoShow({ onMade }: { onMade: () => void }) {
  const [naming, setNaming] = useState(false);
  return (
    <Empty icon={Clapperboard} title={t.noShow.title} advice={t.noShow.advice}>
      <button type="button" class="button primary" onClick={() => setNaming(true)}>
        {t.noShow.make}
      </button>
      {naming && (
        <Prompt
          title={t.noShow.make}
          advice={t.noShow.advice}
          label={t.episodes.titleField}
          maxLength={MAX_TITLE_CHARS}
          verb={t.episodes.create}
          submit={(title) => copyDemo(title).then(onMade)}
          onClose={() => setNaming(false)}
        />
      )}
    </Empty>
  );
}
