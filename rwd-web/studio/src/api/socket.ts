import type { Method, Notification, Params, Result } from "./protocol";
import { Refusal } from "./refusal";

type Answer = { id: number } & (
  | { result: unknown }
  | { error: { message: string; data: { code: string; field?: string } } }
);

/** Half a surrogate pair, which a paste can leave behind, is not JSON to the daemon. */
const wellFormed = (_: string, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value);

/** JSON-RPC over one WebSocket, for as long as it lasts. */
export class Socket {
  readonly #ending = Promise.withResolvers<{ code?: number; reason?: string }>();
  readonly closed = this.#ending.promise;
  readonly #socket: WebSocket;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  #lastId = 0;

  static open(url: URL, onNotification: (notification: Notification) => void): Promise<Socket> {
    const socket = new WebSocket(url);
    return new Promise((resolve, reject) => {
      socket.onopen = () => resolve(new Socket(socket, onNotification));
      socket.onclose = () => reject(Refusal.offline());
    });
  }

  private constructor(socket: WebSocket, onNotification: (notification: Notification) => void) {
    this.#socket = socket;
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const message: Answer | Notification = JSON.parse(data);
      if ("method" in message) onNotification(message);
      else this.#settle(message);
    };
    socket.onclose = (event) => this.#end(event);
  }

  async call<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    if (this.#socket.readyState !== WebSocket.OPEN) throw Refusal.offline();
    const id = ++this.#lastId;
    const call = Promise.withResolvers<unknown>();
    this.#waiting.set(id, call);
    this.#socket.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }, wellFormed));
    return (await call.promise) as Result<M>;
  }

  /** At once: on a line that has gone dead, the other end would never agree to it. */
  close(): void {
    this.#socket.close();
    this.#end({});
  }

  #end(how: { code?: number; reason?: string }): void {
    for (const call of this.#waiting.values()) call.reject(Refusal.offline());
    this.#ending.resolve(how);
  }

  #settle(answer: Answer): void {
    const call = this.#waiting.get(answer.id);
    this.#waiting.delete(answer.id);
    if ("result" in answer) call?.resolve(answer.result);
    else call?.reject(Refusal.told(answer.error.data.code, answer.error.message, answer.error.data.field));
  }
}
