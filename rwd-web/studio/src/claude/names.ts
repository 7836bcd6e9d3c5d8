import { translated } from "../text";

/** The few words that are needed before any of this folder's code has been fetched. */
export const names = translated(
  {
    showrunner: "Showrunner",
    showrunnerHint: "Chat with Claude",
    write: "Write with Claude",
    connect: { claude: "Connect Claude", voices: "Connect ElevenLabs" },
  },
  {
    showrunner: "Showrunner",
    showrunnerHint: "Habla con Claude",
    write: "Escribir con Claude",
    connect: { claude: "Conectar Claude", voices: "Conectar ElevenLabs" },
  },
);
