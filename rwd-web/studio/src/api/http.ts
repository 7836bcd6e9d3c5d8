import type { Session, User } from "./protocol";
import { Refusal } from "./refusal";

const PATIENCE_MS = 60_000;

/** Studio is served at `<base>/studio/`. */
const at = (path: string) => new URL(`../${path}`, location.href);

async function request<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const offline = () => Promise.reject(Refusal.offline());
  const response = await fetch(at(path), {
    method,
    headers: { "Content-Type": "application/json", "X-Reelwright-Studio": "1" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(offline);
  // What is not JSON comes from a proxy that could not reach the service.
  const answer: unknown = await response.json().catch(offline);
  if (response.ok) return answer as Answer;
  if (response.status === 401) goToSignIn();
  const { error, message } = answer as { error: string; message: string };
  throw new Refusal(error, message);
}

export const openSession = () => request<Session>("GET", "api/session");

export const copyDemo = (title: string) => request<unknown>("POST", "api/shows", { title, demo: true });

export const rename = (name: string) => request<{ user: User }>("PATCH", "api/me", { name });

export async function signOut(): Promise<void> {
  await request("POST", "api/logout", {});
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
  location.replace(at(`login${location.hash}`));
}

/** Where to fetch one of the show's files. With `download`, the browser saves it under that name. */
export function fileUrl(path: string, download?: string): string {
  return at(`api/file?${new URLSearchParams(download ? { path, download } : { path })}`).href;
}
