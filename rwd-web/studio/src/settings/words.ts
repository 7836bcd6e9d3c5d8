import { translated } from "../text";

export const words = translated(
  {
    tabs: { general: "General", people: "People", memory: "Memory", budget: "Budget", history: "History" },
    title: "Title",
    logline: "Logline",
    loglineHint: "The show in a sentence. It stands on the poster.",
    setting: "Setting",
    settingHint: "Where and when it all happens.",
    saved: "Saved",
    download: {
      name: "Download a Show Pack",
      advice: "The show’s files in a zip, to keep or to render on your own computer.",
      verb: "Download",
    },
    duplicate: {
      name: "Duplicate the show",
      advice: "The copy is yours, without the renders or the people.",
      verb: "Duplicate",
    },
    copyOf: (title: string) => `${title} (copy)`,
    archive: {
      name: "Archive the show",
      advice: "It moves to the end of your list. Nothing changes for anyone else.",
      verb: "Archive",
    },
    unarchive: { name: "This show is archived", advice: "It is at the end of your list of shows.", verb: "Unarchive" },
    leave: { name: "Leave the show", advice: "To come back you will need a new invitation.", verb: "Leave" },
    delete: {
      name: "Delete the show",
      advice: "Its episodes, renders and history go for everyone, for good.",
      verb: "Delete",
    },
    confirm: (title: string) => `Type “${title}” to confirm`,
  },
  {
    tabs: { general: "General", people: "Personas", memory: "Memoria", budget: "Presupuesto", history: "Historial" },
    title: "Título",
    logline: "Premisa",
    loglineHint: "La serie en una frase. Aparece en el cartel.",
    setting: "Ambientación",
    settingHint: "Dónde y cuándo ocurre todo.",
    saved: "Guardado",
    download: {
      name: "Descargar un Show Pack",
      advice: "Los archivos de la serie en un zip, para guardarlos o renderizar en tu equipo.",
      verb: "Descargar",
    },
    duplicate: {
      name: "Duplicar la serie",
      advice: "La copia es tuya, sin los vídeos ni las personas.",
      verb: "Duplicar",
    },
    copyOf: (title) => `${title} (copia)`,
    archive: {
      name: "Archivar la serie",
      advice: "Pasa al final de tu lista. Para los demás no cambia nada.",
      verb: "Archivar",
    },
    unarchive: {
      name: "Esta serie está archivada",
      advice: "Está al final de tu lista de series.",
      verb: "Desarchivar",
    },
    leave: { name: "Salir de la serie", advice: "Para volver necesitarás otra invitación.", verb: "Salir" },
    delete: {
      name: "Eliminar la serie",
      advice: "Sus episodios, vídeos e historial se pierden para todos y para siempre.",
      verb: "Eliminar",
    },
    confirm: (title) => `Escribe «${title}» para confirmar`,
  },
);
