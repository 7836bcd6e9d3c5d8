// The artwork's parts are named in English by their ids. One that is added before it is translated still has a name.

import { language } from "../text";

/** `spanish` is a list such as `top-hat: Chistera, cap: Gorra`. */
export function namer(spanish: string, english = ""): (id: string) => string {
  const pairs = (language === "es" ? spanish : english).split(",").map((pair) => pair.trim().split(": "));
  const names = new Map(pairs.map(([id, name]) => [id, name]));
  return (id) => names.get(id) ?? id.charAt(0).toUpperCase() + id.slice(1).replace(/[-_]/g, " ");
}

export const nameOfProp = namer(`
  apple: Manzana, bag: Bolso, ball: Pelota, book: Libro, bottle: Botella, bowl: Cuenco, box: Caja, bread: Pan, cake: Tarta,
  camera: Cámara, candle: Vela, cup: Taza, flask: Matraz, flowers: Flores, gift: Regalo, glass: Vaso, glasses: Gafas,
  hammer: Martillo, key: Llave, laptop: Portátil, letter: Carta, map: Mapa, microphone: Micrófono, money: Dinero,
  mug: Tazón, newspaper: Periódico, pen: Bolígrafo, phone: Teléfono, photo: Foto, plate: Plato, sandwich: Bocadillo,
  spoon: Cuchara, suitcase: Maleta, sword: Espada, teapot: Tetera, torch: Linterna, umbrella: Paraguas, wand: Varita,
  wineglass: Copa, paper: Papel, knife: Cuchillo, pistol: Pistola, folder: Carpeta, ring: Anillo, teddy: Osito`);
