import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../text";
import { Failed, Loading } from "./States";

/** A component whose code is fetched when it is first shown. */
export function onDemand<Props extends object>(load: () => Promise<FunctionComponent<Props>>) {
  const fetched = signal<FunctionComponent<Props> | "failed">();
  const fetchCode = async () => {
    fetched.value = await load().catch(() => "failed" as const);
  };
  return function OnDemand(props: Props) {
    useEffect(() => void fetchCode(), []);
    const Fetched = fetched.value;
    if (!Fetched) return <Loading what={t.common.loading} />;
    if (Fetched !== "failed") return <Fetched {...props} />;
    // Browsers remember a failed import, and after an upgrade the old file is gone: only a reload helps.
    return <Failed title={t.common.notLoaded} why={t.connection.unreachable} retry={() => location.reload()} />;
  };
}
