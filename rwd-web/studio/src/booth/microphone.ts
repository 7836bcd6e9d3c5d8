import { signal } from "@preact/signals";
import { Refusal } from "../api/refusal";
import { words } from "./words";

const CHOICE_KEY = "reelwright/microphone";
const BITS_A_SECOND = 128_000;

const CAUSES: Record<string, keyof typeof words.microphone> = {
  NotAllowedError: "refused",
  SecurityError: "refused",
  NotFoundError: "missing",
  NotReadableError: "busy",
  AbortError: "busy",
};

function remembered(choice?: string): string | undefined {
  try {
    if (choice) localStorage.setItem(CHOICE_KEY, choice);
    return localStorage.getItem(CHOICE_KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

/** An open microphone. */
export class Microphone {
  /** False once it is closed or unplugged. */
  readonly isOpen = signal(true);
  readonly #sound = new AudioContext();
  readonly #ear = new AnalyserNode(this.#sound, { fftSize: 2048 });
  readonly #heard = new Float32Array(this.#ear.fftSize);

  private constructor(
    readonly stream: MediaStream,
    /** Each one's name, by its id. A browser names them only once it has been allowed one. */
    readonly others: Record<string, string>,
  ) {
    this.#sound.createMediaStreamSource(stream).connect(this.#ear);
    stream.getAudioTracks()[0]?.addEventListener("ended", () => this.close());
  }

  /** With no `id`, the one that was used last. */
  static async open(id?: string): Promise<Microphone> {
    const refuse = (cause: keyof typeof words.microphone) =>
      new Refusal(`microphone.${cause}`, words.microphone[cause]);
    if (!isSecureContext) throw refuse("insecure");
    if (!navigator.mediaDevices || !window.MediaRecorder) throw refuse("unsupported");
    // The service levels each take, and nothing is playing that could echo.
    const audio = {
      deviceId: id ? { exact: id } : remembered(),
      channelCount: 1,
      autoGainControl: false,
      echoCancellation: false,
    };
    const stream = await navigator.mediaDevices
      .getUserMedia({ audio })
      .catch((error: DOMException) => Promise.reject(refuse(CAUSES[error.name] ?? "missing")));
    remembered(id);
    const inputs = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "audioinput");
    return new Microphone(stream, Object.fromEntries(inputs.map(({ deviceId, label }) => [deviceId, label])));
  }

  get id(): string {
    return this.stream.getAudioTracks()[0]?.getSettings().deviceId ?? "";
  }

  /** The latest peak, in decibels below full scale. */
  peak(): number {
    this.#ear.getFloatTimeDomainData(this.#heard);
    return 20 * Math.log10(this.#heard.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 1e-6));
  }

  beep(): void {
    const [tone, volume] = [new OscillatorNode(this.#sound, { frequency: 880 }), new GainNode(this.#sound)];
    const now = this.#sound.currentTime;
    volume.gain.setValueAtTime(0.15, now).exponentialRampToValueAtTime(0.001, now + 0.12);
    tone.connect(volume).connect(this.#sound.destination);
    tone.start();
    tone.stop(now + 0.12);
  }

  /** `sound` comes when it is stopped, or when the microphone goes. */
  record(): { stop: () => void; sound: Promise<Blob> } {
    const recorder = new MediaRecorder(this.stream, { audioBitsPerSecond: BITS_A_SECOND });
    const parts: Blob[] = [];
    recorder.ondataavailable = ({ data }) => parts.push(data);
    const sound = new Promise<Blob>((resolve) => {
      recorder.onstop = () => resolve(new Blob(parts, { type: parts[0]?.type }));
    });
    recorder.start();
    return { stop: () => recorder.stop(), sound };
  }

  close(): void {
    if (!this.isOpen.peek()) return;
    this.isOpen.value = false;
    for (const track of this.stream.getTracks()) track.stop();
    void this.#sound.close();
  }
}
