// The numbers that blocks and sounds are made of. docs/playback.md describes them.

import { fromBase64 } from "../api/bytes";

export async function inflate(base64: string): Promise<Uint8Array> {
  const inflated = new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}

export class Reader {
  #at = 0;

  constructor(readonly source: Uint8Array) {}

  byte(): number {
    const byte = this.source[this.#at++];
    if (byte === undefined) throw new RangeError("The playback data ends too soon.");
    return byte;
  }

  bytes(length: number): Uint8Array {
    this.#at += length;
    return this.source.subarray(this.#at - length, this.#at);
  }

  count(): number {
    let count = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.byte();
      count |= (byte & 0x7f) << shift;
      if (byte < 0x80) return count >>> 0;
    }
  }

  signed(): number {
    const count = this.count();
    return (count >>> 1) ^ -(count & 1);
  }

  float(): number {
    const { buffer, byteOffset } = this.bytes(4);
    return new DataView(buffer, byteOffset, 4).getFloat32(0, true);
  }

  section(): Reader {
    return new Reader(this.bytes(this.count()));
  }
}
