import { translated } from "../text";

/** Each is a title, some advice and an example. */
type Topic = [string, string, string];

const { topics } = translated<{ topics: Topic[] }>(
  {
    topics: [
      ["A scene", "Its heading chooses the set, the time of day and the weather.", "EXT. PARK - DUSK - RAIN"],
      [
        "Someone new",
        "Name them in capitals, and say how they look. You can change it all under Cast.",
        "IVY (30s, tall, yellow raincoat) runs in.",
      ],
      [
        "A line",
        "A name in capitals, then the words. Brackets give a mood, a pace or a pause, and stars stress a word.",
        "IVY\n(worried)\nNot *that* bench!",
      ],
      [
        "Action",
        "People enter, leave, walk, run, sit, stand, look, point, wave, nod, shrug, laugh, cry, jump, fall, dance, hug, " +
          "sleep, and take, give, drink, eat and read things. What cannot be acted becomes a caption.",
        "Ivy sighs and sits on the bench. She picks up a book.",
      ],
      ["Out of sight", "O.S. is a voice from nearby, and V.O. one over the picture.", "OTTO (O.S.)\nIs it wet?"],
      ["Sounds and pauses", "Knocks, doors, phones, bells and thunder are heard.", "A phone rings. A long silence."],
      ["The camera", "It cuts by itself. Ask for a shot here, or change one on the timeline.", "[[close on Ivy]]"],
      [
        "Words on the screen",
        "A fade or a dissolve has a line of its own, too.",
        "SUPER: Ten years later\n\nFADE OUT.",
      ],
      ["A note to yourself", "It is never shown or spoken.", "[[Make this funnier.]]"],
    ],
  },
  {
    topics: [
      ["Una escena", "Su encabezado elige el decorado, la hora y el tiempo.", "EXT. PARQUE - ATARDECER - LLUVIA"],
      [
        "Alguien nuevo",
        "Escribe su nombre en mayúsculas y di cómo es. Todo se puede cambiar en Reparto.",
        "ANA (30 años, alta, impermeable amarillo) entra corriendo.",
      ],
      [
        "Una frase",
        "Un nombre en mayúsculas y, debajo, lo que dice. Los paréntesis dan un ánimo, un ritmo o una pausa, y los asteriscos recalcan una palabra.",
        "ANA\n(preocupada)\n¡En *ese* banco no!",
      ],
      [
        "La acción",
        "Los personajes entran, salen, andan, corren, se sientan, miran, señalan, saludan, ríen, lloran, saltan, caen, bailan, " +
          "se abrazan, duermen, y cogen, dan, beben, comen y leen cosas. Lo demás se muestra como rótulo.",
        "Ana suspira y se sienta en el banco. Coge un libro.",
      ],
      ["Sin que se le vea", "O.S. es una voz cercana, y V.O. una voz sobre la imagen.", "NICO (O.S.)\n¿Está mojado?"],
      ["Sonidos y pausas", "Se oyen puertas, teléfonos, timbres y truenos.", "Suena un teléfono. Un largo silencio."],
      [
        "La cámara",
        "Corta por sí sola. Pide un plano aquí, o cámbialo en la línea de tiempo.",
        "[[primer plano de Ana]]",
      ],
      [
        "Texto en pantalla",
        "Un fundido también va en su propia línea.",
        "SUPER: Diez años después\n\n> FUNDIDO A NEGRO.",
      ],
      ["Una nota para ti", "Nunca se ve ni se oye.", "[[Buscar un chiste mejor.]]"],
    ],
  },
);

/** What the director understands, for a writer who has no manual to hand. */
export function Guide() {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it has no control, and the keyboard must be able to scroll it.
    <div class="guide" tabIndex={0}>
      {topics.map(([title, advice, example]) => (
        <section key={title}>
          <h3>{title}</h3>
          <p class="soft">{advice}</p>
          <pre>{example}</pre>
        </section>
      ))}
    </div>
  );
}
