import { useRef } from "preact/hooks";
import logo from "../../../pages/logo.svg";
import type { User } from "../api/protocol";
import { useShow } from "../state/show";
import { t } from "../text";
import { AccountMenu } from "./AccountMenu";
import { PAGES } from "./pages";
import { addressOf, route } from "./route";

export function TopBar({ user }: { user: User }) {
  const show = useShow();
  const { section: current, what } = route.value;
  // The Script tab leads back to the script that was open last.
  const lastScript = useRef<string | undefined>(undefined);
  if (current === "script") lastScript.current = what;
  return (
    <header class="top-bar">
      <a class="brand" href={addressOf(show, "show")} aria-label={show.hello.show.title}>
        <img src={logo} alt="" width={26} height={26} />
        <span class="one-line">{show.hello.show.title}</span>
      </a>
      <nav aria-label={t.sections.label}>
        {PAGES.map(
          ({ section, icon: Icon }) =>
            Icon && (
              <a
                key={section}
                href={addressOf(show, section, section === "script" ? lastScript.current : undefined)}
                aria-current={section === current ? "page" : undefined}
              >
                <Icon />
                {t.sections[section]}
              </a>
            ),
        )}
      </nav>
      <AccountMenu user={user} />
    </header>
  );
}
