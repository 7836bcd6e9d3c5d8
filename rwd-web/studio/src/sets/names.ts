import { namer } from "../world/names";

export const nameOfKind = namer(
  `bathroom: Baño, beach: Playa, bedroom: Dormitorio, cafe: Cafetería, car: Coche, castle: Castillo, cave: Cueva, cell: Celda,
  church: Iglesia, classroom: Aula, clinic: Consulta, corridor: Pasillo, desert: Desierto, dining_room: Comedor, farm: Granja,
  forest: Bosque, garden: Jardín, generic: Cualquier sitio, kitchen: Cocina, laboratory: Laboratorio, library: Biblioteca,
  living_room: Salón, office: Oficina, park: Parque, restaurant: Restaurante, rooftop: Azotea, ship: Barco, shop: Tienda,
  spaceship: Nave espacial, station: Estación, street: Calle, theatre: Teatro, workshop: Taller`,
  "cafe: Café, generic: Anywhere",
);

export const nameOfPaint = namer(
  `wall: Paredes, lower: Zócalo, floor: Suelo, main: Color principal, accent: Detalles, grass: Hierba, foliage: Hojas,
  water: Agua, earth: Tierra, brew: Pócimas, beam: Luces, tile: Azulejos`,
  "wall: Walls, lower: Lower walls, main: Main colour, accent: Details, foliage: Leaves, brew: Potions, beam: Lights, tile: Tiles",
);
