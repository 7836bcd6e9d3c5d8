import { counted, translated } from "../../text";

export const words = translated(
  {
    loading: "Reading the show…",
    notLoaded: "This did not load",
    saved: "Saved",
    budgetAdvice:
      "What Claude may cost in this show, in US dollars, whoever’s key pays. A request is refused if at its longest it would go over, so a limit bites a little early.",
    limits: {
      maxUsdPerRequest: "For one request",
      maxUsdPerEpisode: "For one episode",
      maxUsdPerMonth: "For one month",
    },
    noLimit: "No limit",
    notAnAmount: "Write an amount, such as 2.50.",
    memoryAdvice: "What Claude keeps in mind when it writes for this show. Everyone in the show shares it.",
    empty: "Nothing is remembered yet",
    emptyAdvice: "Add a fact yourself, or have Claude learn from an episode.",
    about: "About",
    aboutExample: "Who or what",
    fact: "Fact",
    factExample: "What is true of them",
    numbered: (label: string, number: number) => `${label} ${number}`,
    forget: "Forget fact",
    add: "Add a fact",
    learn: "Learn from an episode",
    learning: "Learning…",
    learnt: (count: number) =>
      count === 0 ? "Claude found nothing new." : `${counted(count, "fact", "facts")} added.`,
  },
  {
    loading: "Leyendo la serie…",
    notLoaded: "No se pudo cargar",
    saved: "Guardado",
    budgetAdvice:
      "Lo que puede costar Claude en esta serie, en dólares, pague la clave que pague. Se rechaza una petición si en el peor caso se pasaría.",
    limits: { maxUsdPerRequest: "Por petición", maxUsdPerEpisode: "Por episodio", maxUsdPerMonth: "Por mes" },
    noLimit: "Sin límite",
    notAnAmount: "Escribe una cantidad, como 2,50.",
    memoryAdvice: "Lo que Claude tiene presente al escribir para esta serie. Es común a todos los que están en ella.",
    empty: "Aún no se recuerda nada",
    emptyAdvice: "Añade un dato, o haz que Claude aprenda de un episodio.",
    about: "Sobre",
    aboutExample: "Quién o qué",
    fact: "Dato",
    factExample: "Lo que hay que saber",
    numbered: (label, number) => `${label} ${number}`,
    forget: "Olvidar el dato",
    add: "Añadir un dato",
    learn: "Aprender de un episodio",
    learning: "Aprendiendo…",
    learnt: (count) =>
      count === 0 ? "Claude no encontró nada nuevo." : `${counted(count, "dato añadido", "datos añadidos")}.`,
  },
);
