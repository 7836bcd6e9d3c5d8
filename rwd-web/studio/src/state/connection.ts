import { batch, signal } from "@preact/signals";
import { goToSignIn, openSession, socketUrl } from "../api/http";
import type { Hello, Method, Notification, Params, Result, User } from "../api/protocol";
import { Refusal } from "../api/refusal";
import { Socket } from "../api/socket";
import { t } from "../text";

const SIGNED_OUT = 1008;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 10_000;

/** A line to the person's show that mends itself. */
export class Connection {
  /** These three are set from the first hello on. */
  showId = "";
  readonly user = signal<User>();
  readonly hello = signal<Hello>();
  readonly online = signal(false);
  /** Why the last attempt to connect failed. A drop that mends at once is never a failure. */
  readonly failure = signal<Refusal>();
  readonly #listeners = new Set<(notification: Notification) => void>();
  #socket?: Socket;
  #stopWaiting = () => {};

  call<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    return this.#socket?.call(method, params) ?? Promise.reject(Refusal.offline());
  }

  /** Returns a function that stops the listening. */
  listen(listener: (notification: Notification) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  readonly retryNow = () => this.#stopWaiting();

  /** A daemon learns who someone is as they connect, so a new name needs a new socket. */
  rejoinAs(user: User): void {
    this.user.value = user;
    this.#socket?.close();
  }

  async keepOpen(): Promise<void> {
    addEventListener("online", this.retryNow);
    let wait = FIRST_WAIT_MS;
    for (;;) {
      try {
        const socket = await this.#open();
        wait = FIRST_WAIT_MS;
        if ((await socket.closed) === SIGNED_OUT) return goToSignIn();
      } catch (error) {
        this.#socket?.close();
        this.failure.value = Refusal.from(error);
      }
      this.online.value = false;
      await new Promise<void>((resolve) => {
        this.#stopWaiting = resolve;
        // Scattered, so that a restarted service is not met by everyone at once.
        setTimeout(resolve, wait * (0.5 + Math.random()));
      });
      wait = Math.min(wait * 2, LONGEST_WAIT_MS);
    }
  }

  async #open(): Promise<Socket> {
    const { user, show, ws } = await openSession();
    if (this.hello.value && (this.user.value?.id !== user.id || this.showId !== show?.id)) {
      // Another person or show was opened elsewhere. Nothing held here may be saved into it.
      location.reload();
      throw Refusal.offline();
    }
    if (!show) throw new Refusal("no_show", t.noShow.advice);
    const socket = await Socket.open(socketUrl(ws, show.id), (notification) => {
      for (const listener of this.#listeners) listener(notification);
    });
    this.#socket = socket;
    const hello = await socket.call("session.hello", {});
    batch(() => {
      this.showId = show.id;
      this.user.value = user;
      this.hello.value = hello;
      this.failure.value = undefined;
      this.online.value = true;
    });
    return socket;
  }
}
