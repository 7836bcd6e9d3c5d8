// Thumbnails and waveforms, fetched for what is in view.

import { signal } from "@preact/signals";
import { fromBase64 } from "../api/bytes";
import { Refusal } from "../api/refusal";
import { Recent } from "../player/recent";
import type { Connection } from "../state/connection";
import { oneAtATime } from "../state/remote";

const THUMBNAILS_KEPT = 400;
const WAVES_KEPT = 1000;
const WAVES_AT_ONCE = 32;
export const PEAKS_A_SECOND = 40;

export class Glimpses {
  /** An empty string stands for one that could not be had. */
  readonly #thumbnails = new Recent<string>(THUMBNAILS_KEPT, (url) => URL.revokeObjectURL(url));
  readonly #waves = new Recent<string>(WAVES_KEPT);
  readonly #arrivals = signal(0);
  #wanted = { shots: [] as string[], sounds: [] as string[] };

  constructor(readonly connection: Connection) {}

  /** The address of a picture. */
  thumbnail(shot: string): string | undefined {
    return this.#arrivals.value > 0 ? this.#thumbnails.get(shot) : undefined;
  }

  /** An SVG path, one unit to a peak across and from -1 to 1 down. */
  wave(sound: string): string | undefined {
    return this.#arrivals.value > 0 ? this.#waves.get(sound) : undefined;
  }

  want(shots: string[], sounds: string[]): void {
    this.#wanted = { shots: shots.slice(0, THUMBNAILS_KEPT / 2), sounds: sounds.slice(0, WAVES_KEPT / 2) };
    void this.#fetchAll();
  }

  close(): void {
    this.want([], []);
    for (const url of this.#thumbnails.snapshot().values()) URL.revokeObjectURL(url);
  }

  readonly #fetchAll = oneAtATime(async () => {
    for (; ; this.#arrivals.value++) {
      const sounds = this.#wanted.sounds.filter((sound) => this.#waves.get(sound) === undefined);
      const shot = this.#wanted.shots.find((shot) => this.#thumbnails.get(shot) === undefined);
      try {
        if (sounds.length > 0) await this.#fetchWaves(sounds.slice(0, WAVES_AT_ONCE));
        else if (shot) await this.#fetchThumbnail(shot);
        else return;
      } catch (error) {
        // A new plan is on its way, and what it has in view will be asked for.
        if (sounds.length > 0 || !shot || ["stale", "offline"].includes(Refusal.from(error).code)) return;
        this.#thumbnails.set(shot, "");
      }
    }
  });

  async #fetchThumbnail(shot: string): Promise<void> {
    const { bytes } = await this.connection.call("playback.thumbnail", { shot });
    this.#thumbnails.set(shot, URL.createObjectURL(new Blob([fromBase64(bytes)], { type: "image/jpeg" })));
  }

  async #fetchWaves(sounds: string[]): Promise<void> {
    const { waves } = await this.connection.call("playback.waves", { sounds });
    for (const [index, sound] of sounds.entries()) {
      const peaks = waves[index];
      if (peaks) this.#waves.set(sound, outline(fromBase64(peaks)));
      else this.#wanted.sounds = this.#wanted.sounds.filter((other) => other !== sound);
    }
  }
}

function outline(peaks: Uint8Array): string {
  const heights = Array.from(peaks, (peak) => Math.max((peak / 200) ** 0.7, 0.03).toFixed(2));
  const upper = heights.map((height, at) => `${at},-${height}`);
  const lower = heights.map((height, at) => `${at},${height}`).reverse();
  return `M${[...upper, ...lower].join(" ")}Z`;
}
