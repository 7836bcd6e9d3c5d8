import type { Desk, Routes } from "./messages";
import type { Answer, Route } from "./protocol";
import { Refusal } from "./refusal";

const PATIENCE_MS = 120_000;

/** An address of the service. Studio itself is served at `<base>/studio/`. */
export const at = (path: string) => new URL(`..${path}`, location.href);

type Blanks<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | Blanks<Rest> : never;
type Sent<R extends Route> = Parameters<Routes[R]> extends [infer Fields] ? Fields : unknown;

/** What is `given` fills the blanks in the route's path. The rest of it is the body, or the query of a GET. */
export async function api<R extends Route>(route: R, given: Record<Blanks<R>, string> & Sent<R>): Promise<Answer<R>> {
  const [method = "", path = ""] = route.split(" ");
  const fields = new Map(Object.entries<string>(given));
  const url = at(
    path.replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = encodeURIComponent(fields.get(name) ?? "");
      fields.delete(name);
      return value;
    }),
  );
  if (method === "GET") url.search = String(new URLSearchParams([...fields]));
  return request(method, url, method === "GET" ? undefined : Object.fromEntries(fields));
}

/** One of the booking desk's tools. */
export function desk<T extends keyof Desk>(tool: T, given: Parameters<Desk[T]>[0]): Promise<ReturnType<Desk[T]>> {
  return request("POST", at(`/api/booking/${tool}`), given);
}

async function request<Wanted>(method: string, url: URL, body?: object): Promise<Wanted> {
  const offline = () => Promise.reject(Refusal.offline());
  const response = await fetch(url, {
    method,
    headers: { "Content-Type": "application/json", "X-Reelwright-Studio": "1" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(offline);
  // What is not JSON comes from a proxy that could not reach the service.
  const answer: unknown = await response.json().catch(offline);
  if (response.ok) return answer as Wanted;
  const { error, message } = answer as { error: string; message: string };
  if (response.status === 401) goToSignIn();
  // This address is now the service's own page, which says for how long.
  if (error === "maintenance") location.reload();
  throw Refusal.told(error, message);
}

export async function signOut(): Promise<void> {
  await request("POST", at("/api/logout"), {});
  goToSignIn();
}

/** The socket of one show, whichever the person opens next elsewhere. */
export function socketUrl(ws: string, show: string): URL {
  const url = new URL(ws, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  url.searchParams.set("show", show);
  return url;
}

/** The sign-in page brings the person back to the place in the fragment. */
export function goToSignIn(): void {
  location.replace(at(`/login${location.hash}`));
}

/** Where to fetch one of the show's files. With `download`, the browser saves it under that name. */
export function fileUrl(path: string, download?: string): string {
  return at(`/api/file?${new URLSearchParams(download ? { path, download } : { path })}`).href;
}
