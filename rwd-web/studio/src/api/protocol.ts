// Short names for the messages, which are generated from the Rust types.

import type { Methods, Routes } from "./messages";

export type { Documents, Notification } from "./messages";
export { FRAMES_PER_SECOND, MAX_COMMENT_CHARS, MAX_LOGLINE_CHARS, MAX_SCRIPT_BYTES, MAX_TITLE_CHARS } from "./messages";

export type Method = keyof Methods;
export type Params<M extends Method> = Parameters<Methods[M]>[0];
export type Result<M extends Method> = ReturnType<Methods[M]>;

export type Route = keyof Routes;
export type Answer<R extends Route> = ReturnType<Routes[R]>;

export type Session = Answer<"GET /api/session">;
export type User = Session["user"];
export type ListedShow = NonNullable<Session["show"]>;
export type Role = ListedShow["role"];

export type Hello = Result<"session.hello">;
export type Present = Result<"presence.list">["people"][number];
export type Episode = Result<"episodes.status">["episodes"][number];
export type StoredScript = Omit<Params<"screenplays.save">, "episode">;
export type Check = Result<"screenplays.check">;
export type Problem = Check["problems"][number];
export type ExportFormat = Params<"screenplays.export">["format"];
export type Subject = Params<"previews.get">;
export type Thread = Result<"comments.list">["threads"][number];
export type Commit = Result<"history.list">["commits"][number];
export type Render = Result<"renders.list">["renders"][number];
export type Quality = Render["quality"];

export const MAX_NAME_CHARS = 80;
