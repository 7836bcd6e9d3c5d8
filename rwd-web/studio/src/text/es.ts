import { counted } from "./counted";
import type { Catalogue } from "./en";

export const es: Catalogue = {
  common: {
    backToShow: "Volver a la serie",
    cancel: "Cancelar",
    close: "Cerrar",
    delete: "Eliminar",
    done: "Listo",
    dismiss: "Cerrar",
    fault: "Algo ha fallado en Studio. Vuelve a cargar la página.",
    loading: "Cargando…",
    notLoaded: "No se pudo cargar esta página",
    retry: "Reintentar",
    save: "Guardar",
  },
  connection: {
    opening: "Abriendo tu serie…",
    notOpened: "No se pudo abrir tu serie",
    unreachable: "No hay conexión con Reelwright. Revisa tu red y vuelve a intentarlo.",
    offline: "Sin conexión; reconectando. Puedes seguir escribiendo.",
    retryNow: "Probar ahora",
  },
  noShow: {
    title: "Aún no tienes ninguna serie",
    advice: "Una serie nueva empieza con el reparto y el episodio de muestra, para que los cambies.",
    make: "Crear una serie",
  },
  sections: {
    label: "Secciones",
    show: "Serie",
    script: "Guion",
    cast: "Reparto",
    sets: "Decorados",
    world: "Mundo",
    booth: "Cabina",
    watch: "Ver",
  },
  palette: {
    label: "Comandos",
    placeholder: "Busca un comando, un episodio o una serie",
    nothing: "No hay coincidencias. Prueba con otra palabra.",
  },
  nowhere: {
    title: "No hay nada en esta dirección",
    advice: "Puede que el enlace esté mal escrito o sea de la serie de otra persona.",
  },
  account: {
    label: "Cuenta",
    name: "Nombre",
    nameAdvice: "Los cambios que hagas en una serie se registran con este nombre.",
    rename: "Cambiar tu nombre",
    signOut: "Cerrar sesión",
  },
  picture: {
    blank: "Escribe una escena para verla aquí.",
    lineup: (show) => `El reparto de ${show}`,
    still: "Un fotograma de este episodio",
  },
  episodes: {
    heading: "Episodios",
    count: (count) => counted(count, "episodio", "episodios"),
    loading: "Leyendo los episodios…",
    notLoaded: "No se pudieron cargar los episodios",
    none: "Aún no hay episodios",
    noneAdvice: "Empieza un episodio nuevo o suelta un guion en esta página.",
    draft: "Borrador sin guardar",
    add: "Nuevo episodio",
    addAdvice: "Empieza con una escena corta que puedes reescribir.",
    titleField: "Título",
    create: "Empezar a escribir",
    starter: `INT. COCINA - DÍA

ANA está junto a la mesa. LUIS entra.

ANA
(feliz)
Un nombre en mayúsculas y, debajo, lo que dice. No hace falta más.

LUIS
¿Y si quiero moverme?

Luis salta.

ANA
Escríbelo en una línea aparte.
`,
  },
  importing: {
    pick: "Importar",
    hint: "Suelta aquí un guion",
    drop: "Suéltalo para añadirlo como episodio",
    formats: "Fountain, texto sin formato o Final Draft, hasta 2 MB.",
    done: (count) => `${counted(count, "episodio importado", "episodios importados")}.`,
    tooLarge: (file) => `${file} supera los 2 MB, el máximo para un guion. Divídelo en episodios.`,
    unreadable: (file) => `No se pudo leer ${file}. Si es una carpeta, elige los archivos que contiene.`,
  },
  script: {
    label: "Guion",
    loading: "Abriendo el guion…",
    notOpened: "No se pudo abrir este guion",
    placeholder: "Empieza con un encabezado, como INT. COCINA - DÍA",
    scenes: (count) => counted(count, "escena", "escenas"),
    length: (time) => `${time} aprox.`,
    export: "Exportar",
    formats: {
      pdf: "Guion (PDF)",
      storyboard: "Guion gráfico (PDF)",
      fdx: "Final Draft (.fdx)",
      fountain: "Fountain (.fountain)",
    },
    view: "Vista",
    views: { script: "Guion", cartoon: "Animación" },
    tooLarge: "El guion supera los 2 MB, el máximo que se puede guardar. Pasa una parte a otro episodio.",
    notSaved: "Los últimos cambios aún no están guardados. Cuando lo estén, vuelve a intentarlo.",
    saving: {
      saved: "Guardado",
      saving: "Guardando…",
      kept: "Solo en este dispositivo",
      unsaved: "Sin guardar",
    },
  },
  conflict: {
    title: "Estas líneas también se cambiaron en otro lugar",
    advice: "Aún no se ha perdido nada. Edita tu versión o copia pasajes con las flechas y elige cuál conservar.",
    theirs: "Versión guardada",
    mine: "Tu versión",
    takeTheirs: "Usar la versión guardada",
    keepMine: "Conservar mi versión",
    copy: "Copiar este pasaje a tu versión",
    unchanged: "$ líneas iguales",
  },
  problems: {
    heading: "Problemas",
    count: (count) => counted(count, "problema", "problemas"),
    loading: "Leyendo el guion…",
    notLoaded: "No se pudo revisar el guion",
    none: "Ninguno. El director puede poner en escena cada línea.",
    line: (line) => `Línea ${line}`,
    more: (count) => `Hay ${count} más marcados en el guion.`,
  },
  renders: {
    heading: "Vídeos",
    loading: "Buscando los vídeos…",
    notLoaded: "No se pudieron cargar los vídeos",
    none: "Aún no hay vídeos",
    noneAdvice: "Abre un episodio y pulsa Renderizar para crear su vídeo.",
    start: "Renderizar",
    quality: "Calidad",
    qualities: { preview: "Vista previa", full: "Full HD" },
    qualityAdvice: { preview: "960 × 540: la forma rápida de ver un cambio.", full: "1920 × 1080: para compartir." },
    progress: "Progreso del vídeo",
    queued: (place) => (place === 1 ? "Siguiente en la cola" : `Número ${place} en la cola`),
    voicing: (lines, total) => `Poniendo voces: ${lines} de ${total}`,
    drawing: (frames, total) => `Dibujando: ${frames} de ${total}`,
    ready: (title) => `«${title}» está listo.`,
    failed: (why) => `No se pudo crear el vídeo. ${why}`,
    cancelled: "Cancelado",
    expired: "Este vídeo dejó sitio a otros más nuevos. Vuelve a renderizar el episodio.",
    watch: "Ver",
    openScript: "Abrir guion",
  },
  player: {
    captions: "Subtítulos",
    download: "Descargar",
    enlarge: "Ver en grande",
    broken: "No se pudo reproducir el vídeo",
    brokenAdvice: "Revisa tu conexión, o descárgalo y reprodúcelo en tu dispositivo.",
    chooseEpisode: "Elegir un episodio",
    nothing: {
      title: "Aún no hay nada que ver",
      advice: "Abre un episodio y pulsa Renderizar. Su vídeo se verá aquí.",
    },
    coming: { title: "Tu animación está en marcha", advice: "Se reproducirá aquí en cuanto esté lista." },
    gone: {
      title: "Este vídeo no está aquí",
      advice: "Puede que haya dejado sitio a otros más nuevos. Vuelve a renderizar el episodio.",
    },
  },
};
