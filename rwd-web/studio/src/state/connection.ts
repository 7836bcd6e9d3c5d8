import { batch, signal } from "@preact/signals";
import { api, goToSignIn, socketUrl } from "../api/http";
import type { Hello, Method, Notification, Params, Result, Session } from "../api/protocol";
import { Refusal } from "../api/refusal";
import { Socket } from "../api/socket";
import { learn, user } from "./account";

const SIGNED_OUT = 1008;
const REMOVED = 4403;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 10_000;

/** A line to one show. It mends itself while the show is in front; behind another, it stays open for as long as it lasts. */
export class Connection {
  /** Set from the first hello on. */
  readonly hello = signal<Hello>();
  readonly online = signal(false);
  /** Why the last attempt to connect failed. A drop that mends at once is never a failure. */
  readonly failure = signal<Refusal>();
  /** Set once the person is no longer in the show, or it has a new name. */
  readonly ending = signal<{ why?: string; movedTo?: string }>();
  readonly #listeners = new Set<(notification: Notification) => void>();
  readonly #userId = user.value?.id;
  #socket?: Socket;
  #isWanted = true;
  #stopWaiting = () => {};

  constructor(
    readonly showId: string,
    session: Session,
  ) {
    void this.#keepOpen(session);
  }

  call<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    return this.#socket?.call(method, params) ?? Promise.reject(Refusal.offline());
  }

  /** Returns a function that stops the listening. */
  listen(listener: (notification: Notification) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  readonly retryNow = () => this.#stopWaiting();

  setWanted(isWanted: boolean): void {
    this.#isWanted = isWanted;
    this.retryNow();
  }

  /** A daemon learns who someone is as they connect, so a new name needs a new socket. */
  rejoin(): void {
    this.#socket?.close();
  }

  async #keepOpen(first: Session): Promise<void> {
    addEventListener("online", this.retryNow);
    addEventListener("offline", () => this.rejoin());
    addEventListener("visibilitychange", this.retryNow);
    let wait = FIRST_WAIT_MS;
    for (let session: Session | undefined = first; ; session = undefined) {
      try {
        const began = Date.now();
        await this.#visit(session ?? (await api("POST /api/shows/{show}/open", { show: this.showId })));
        if (Date.now() - began > LONGEST_WAIT_MS) wait = FIRST_WAIT_MS;
      } catch (error) {
        this.#socket?.close();
        const failure = Refusal.from(error);
        if (failure.code === "not_found") this.ending.value = {};
        else this.failure.value = failure;
      }
      this.online.value = false;
      if (this.ending.value) return;
      await this.#pause(wait);
      wait = Math.min(wait * 2, LONGEST_WAIT_MS);
    }
  }

  /** A person has only so many shows running, so one that nobody is looking at does not start itself again. */
  async #pause(ms: number): Promise<void> {
    do {
      await new Promise<void>((resolve) => {
        this.#stopWaiting = resolve;
        // Scattered, so that a restarted service is not met by everyone at once.
        if (this.#isWanted && !document.hidden) setTimeout(resolve, ms * (0.5 + Math.random()));
      });
    } while (!this.#isWanted || document.hidden);
  }

  /** Lasts as long as one socket does. */
  async #visit(session: Session): Promise<void> {
    learn(session);
    if (session.user.id !== this.#userId) throw Refusal.offline();
    if (session.show?.id !== this.showId) {
      this.ending.value = { movedTo: session.show?.id };
      return;
    }
    const socket = await Socket.open(socketUrl(session.ws, this.showId), (notification) => this.#hear(notification));
    this.#socket = socket;
    const hello = await socket.call("session.hello", {});
    batch(() => {
      this.hello.value = hello;
      this.failure.value = undefined;
      this.online.value = true;
    });
    const { code, reason } = await socket.closed;
    if (code === SIGNED_OUT) goToSignIn();
    if (code === REMOVED) this.ending.value = { why: reason };
  }

  #hear(notification: Notification): void {
    const hello = this.hello.value;
    if (hello && notification.method === "show.changed") this.hello.value = { ...hello, show: notification.params };
    for (const listener of this.#listeners) listener(notification);
  }
}
