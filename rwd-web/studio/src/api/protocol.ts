// What the service and a show's daemon say. The types in rwd-web/src/api and rwd-show/src are the source.

export interface User {
  id: string;
  email: string;
  name: string;
}

export interface Session {
  user: User;
  /** Its `id` tells a shared show from one's own of the same name, as the id in a hello does not. */
  show: { id: string } | null;
  ws: string;
  token: string;
}

export interface Hello {
  show: { title: string; logline: string };
  /** The methods that this person may call. */
  capabilities: string[];
}

export interface Episode {
  id: string;
  title: string;
  seconds: number;
  problems: number;
}

export interface StoredScript {
  text: string;
  revision: string;
}

export interface Problem {
  line: number;
  message: string;
}

export interface Check {
  title: string | null;
  scenes: string[];
  problems: Problem[];
  seconds: number;
}

export interface EncodedFile {
  name: string;
  /** Base64. */
  bytes: string;
}

export type Subject = { kind: "lineup" } | { kind: "still"; target: string };

export type ExportFormat = "fountain";

export type Quality = "preview" | "full";

export type Render = { render: string; episode: string; quality: Quality; createdAt: string } & (
  | { state: "queued"; place: number }
  | { state: "voicing"; lines: number; total: number }
  | { state: "drawing"; frames: number; total: number }
  | { state: "done"; frames: number; path?: string; captions?: string; message?: string }
  | { state: "failed"; message: string }
  | { state: "cancelled" }
);

type Nothing = Record<string, never>;

export interface Methods {
  "session.hello": (params: { token: string }) => Hello;
  "episodes.status": (params: Nothing) => { episodes: Episode[] };
  "screenplays.read": (params: { episode: string }) => StoredScript;
  "screenplays.save": (params: { episode: string } & StoredScript) => StoredScript;
  "screenplays.check": (params: { episode: string; text: string }) => Check;
  "screenplays.import": (params: EncodedFile) => { episode: string };
  "screenplays.export": (params: { episode: string; format: ExportFormat }) => EncodedFile;
  "previews.get": (params: Subject) => { path: string };
  "renders.start": (params: { episode: string; quality: Quality }) => { render: string };
  "renders.list": (params: Nothing) => { renders: Render[] };
  "renders.cancel": (params: { render: string }) => Nothing;
}

export type Method = keyof Methods;
export type Params<M extends Method> = Parameters<Methods[M]>[0];
export type Result<M extends Method> = ReturnType<Methods[M]>;

export type Notification =
  { method: "render.event"; params: Render } | { method: "episodes.changed"; params: { episode: string } };

export const MAX_SCRIPT_BYTES = 2 * 1024 * 1024;
export const MAX_NAME_CHARS = 80;
export const FRAMES_PER_SECOND = 24;
