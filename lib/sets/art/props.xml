<!-- Hand props in character units, resting on the origin. The hand comes from the left, and closes on the grip. -->
<props>
  <prop name="cup" en="cup, teacup, tea" es="taza, tacita">
    <oval d="-37 -27 13" cel="china 6"/><path d="M-34 -44H34C34 -12 22 0 0 0S-34 -12 -34 -44Z" cel="china" shift="-7 -2"><rect d="-40 -30 80 8" fill="#e8604c"/></path>
    <oval d="0 -44 34 6" cel="china" shift="0 0"><oval d="0 -41 29 5" fill="#b5673a"/></oval><steam at="-4 -56"/><grip at="-44 -24"/>
  </prop>
  <prop name="mug" en="mug, coffee, cocoa, hot chocolate" es="tazón, café">
    <rect d="-50 -54 30 38 14" cel="#3f9c9c 8"/><rect d="-28 -68 58 68 10" cel="#3f9c9c"><bloom at="0 -32" c="china"/></rect>
    <oval d="1 -67 28 5" cel="walnut" shift="0 0"/><steam at="-4 -78"/><grip at="-46 -34"/>
  </prop>
  <prop name="teapot" en="teapot, kettle, pot" es="tetera, cafetera"><teapot at="0 0 -1.5" c="#3f9c9c"/><grip at="-76 -52"/></prop>
  <prop name="glass" en="glass, drink, water, juice, lemonade, milk, beer, pint" es="vaso, bebida, agua, zumo, jugo, leche, cerveza, refresco">
    <path d="M8 -60L18 -106L36 -112" cel="red 5"/>
    <path d="M-28 -84H28L22 0H-22Z" cel="#e4f4f4" shift="0 0"><path d="M-30 -64H30V-7H-30Z" fill="amber"/><path d="M-16 -72L-13 -16" stroke="white/70 5"/></path>
    <grip at="-20 -36"/>
  </prop>
  <prop name="wineglass" en="wineglass, wine glass, glass of wine, wine, champagne, goblet, cocktail" es="copa, vino, champán, cóctel">
    <path d="M0 -48V-4M-19 -3H19" cel="#e4f4f4 6"/>
    <path d="M-23 -108H23C36 -26 -36 -26 -23 -108Z" cel="#e4f4f4" shift="0 0"><rect d="-30 -84 60 50" fill="#b83a5a"/><path d="M-15 -96V-72" stroke="white/70 4"/></path>
    <grip at="-4 -30"/>
  </prop>
  <prop name="bottle" en="bottle, wine bottle, water bottle" es="botella">
    <rect d="-9 -164 18 22 3" cel="pine" shift="0 0"/>
    <path d="M-26 -6V-84Q-26 -104 -10 -112V-148H10V-112Q26 -104 26 -84V-6Q26 0 20 0H-20Q-26 0 -26 -6Z" cel="#3f9468">
      <rect d="-30 -68 60 42" fill="china"/><oval d="0 -47 10" fill="red"/><path d="M-15 -80Q-14 -94 -6 -100" stroke="white/55 5"/>
    </path>
    <grip at="-18 -56"/>
  </prop>
  <prop name="book" en="book, cookbook, notebook, diary, journal, novel, manual, dictionary, textbook, album" es="libro, cuaderno, diario, novela, libreta">
    <rect d="-40 -116 90 112 5" cel="paper" shift="0 0"/>
    <rect d="-48 -122 90 122 6" cel="#c8485a" shift="0 -6"><rect d="-48 -122 15 122" fill="#c8485a-100"/><rect d="-20 -98 48 30 4" fill="gold"/></rect>
    <path d="M-14 -50H22M-6 -38H14" stroke="gold 4"/><grip at="-38 -34"/>
  </prop>
  <prop name="paper" en="paper, page, sheet, note, recipe, list, document, contract, report, form, script, bill, receipt, menu, homework, certificate"
        es="papel, página, hoja, nota, receta, lista, documento, contrato, informe, factura">
    <path d="M-44 -118H24L44 -98V0H-44Z" cel="paper" shift="-4 -3"/><path d="M24 -118V-98H44Z" cel="sand" shift="0 0"/>
    <path d="M-30 -96H4" stroke="coral 6"/><scribble at="-30 -76" w="60" n="5"/><grip at="-36 -26"/>
  </prop>
  <prop name="letter" en="letter, envelope, card, postcard, invitation, mail" es="carta, sobre, tarjeta, postal, invitación">
    <rect d="-56 -74 112 74 5" cel="china" shift="-4 -4"/><path d="M-52 -70L0 -30L52 -70" stroke="china-170 3"/><oval d="0 -32 10" cel="red" shift="0 0"/><grip at="-48 -22"/>
  </prop>
  <prop name="newspaper" en="newspaper, magazine, comic" es="periódico, revista">
    <rect d="-60 -124 120 124 4" cel="#eee8e0" shift="-5 -4"/><rect d="-46 -110 92 15 2" fill="slate"/><rect d="-46 -84 42 40 2" fill="blue"/>
    <scribble at="6 -81" w="40" n="4" gap="11"/><scribble at="-46 -31" w="92" n="2"/><grip at="-52 -32"/>
  </prop>
  <prop name="map" en="map, chart, blueprint" es="mapa, plano">
    <path d="M-72 -96L-24 -106L24 -96L72 -106V-10L24 0L-24 -10L-72 0Z" cel="sand" shift="0 0">
      <cloud d="-4 -54 52 28 8" fill="sage"/><rect d="-24 -110 48 110" fill="walnut/14"/><path d="M-44 -40Q-10 -80 20 -54" stroke="walnut 3"/>
      <path d="M26 -62l16 16m0 -16l-16 16" stroke="red 5"/>
    </path>
    <grip at="-64 -30"/>
  </prop>
  <prop name="photo" en="photo, photograph, snapshot, polaroid" es="foto, fotografía">
    <rect d="-38 -90 76 90 3" cel="paper" shift="0 0"/>
    <rect d="-30 -82 60 58" fill="aqua"><oval d="12 -66 8" fill="honey"/><oval d="-14 -18 40 26" fill="leaf"/></rect><grip at="-30 -14"/>
  </prop>
  <prop name="phone" en="phone, telephone, mobile, cellphone, smartphone, cell, remote" es="teléfono, móvil, celular">
    <rect d="-24 -88 48 88 9" cel="navy" shift="0 0"/><rect d="-18 -80 36 68 4" fill="aqua+30"/>
    <rect d="-14 -72 22 11 4, -14 -42 18 11 4" fill="paper"/><rect d="-6 -57 20 11 4" fill="coral"/><grip at="-16 -26"/>
  </prop>
  <prop name="laptop" en="laptop, tablet" es="portátil, tableta">
    <rect d="-70 -108 140 100 8" cel="slate" shift="0 0"/><rect d="-61 -99 122 80 3" fill="aqua+50"/><bar-chart at="4 -56" h="54"/>
    <path d="M-86 -12H86Q86 0 74 0H-74Q-86 0 -86 -12Z" cel="steel" shift="0 -4"/><grip at="-74 -8"/>
  </prop>
  <prop name="key" en="key, keyring" es="llave, llavero">
    <path d="M-28 -20A16 16 0 1 0 -28 -19.9M-26 -20H44M26 -20V-5M42 -20V-5" cel="gold 9"/><grip at="-50 -20"/>
  </prop>
  <prop name="pen" en="pen, pencil, crayon, marker, chalk" es="bolígrafo, boli, lápiz, pluma, tiza">
    <path d="M-52 -15H34L56 -7.5L34 0H-52Z" cel="gold" shift="0 -5"><rect d="-54 -16 16 18" fill="pink"/><rect d="34 -16 24 18" fill="sand"/><rect d="48 -16 10 18" fill="iron"/></path>
    <grip at="-16 -8"/>
  </prop>
  <prop name="glasses" en="glasses, spectacles, sunglasses" es="gafas, lentes, anteojos">
    <oval d="-28 -24 21, 28 -24 21" fill="aqua/55"/><oval d="-28 -24 21, 28 -24 21" cel="berry 5"/><path d="M-7 -28Q0 -34 7 -28M-49 -28L-62 -34M49 -28L62 -34" cel="berry 5"/>
    <grip at="-56 -28"/>
  </prop>
  <prop name="money" en="money, cash, banknote, dollar, coin, wallet, ticket" es="dinero, billete, moneda, cartera">
    <g at="0 -8 1 -12, 0 0"><rect d="-48 -48 96 48 4" cel="#8fc890" shift="0 0"/><rect d="-40 -41 80 34 4" stroke="leaf 2.5"/><oval d="0 -24 11" fill="leaf"/></g><grip at="-42 -20"/>
  </prop>
  <prop name="bag" en="bag, handbag, purse, satchel, backpack, rucksack, basket" es="bolso, bolsa, mochila, cesta">
    <path d="M-32 -86C-32 -150 32 -150 32 -86" cel="walnut 7"/>
    <path d="M-52 -92H52L62 -12Q62 0 50 0H-50Q-62 0 -62 -12Z" cel="#e07048"><path d="M-60 -92H60V-62Q0 -36 -60 -62Z" fill="#e07048-70"/></path>
    <oval d="0 -50 8" cel="gold" shift="0 0"/><grip at="0 -134"/>
  </prop>
  <prop name="suitcase" en="suitcase, briefcase, case, luggage, toolbox" es="maleta, maletín, equipaje">
    <path d="M-24 -116V-140H24V-116" cel="walnut-60 9"/>
    <rect d="-88 -118 176 118 14" cel="#b8703f"><rect d="-60 -120 14 120, 46 -120 14 120" fill="walnut-60"/><oval d="-10 -44 18" fill="aqua"/><rect d="4 -92 30 22 3" fill="china"/></rect>
    <grip at="0 -140"/>
  </prop>
  <prop name="box" en="box, parcel, package, crate, carton" es="caja, paquete"><carton w="130" h="100"/><grip at="-58 -26"/></prop>
  <prop name="gift" en="gift, present" es="regalo, obsequio">
    <path at="0 -90, 0 -90 -1" d="M0 0C10 -44 56 -20 0 0Z" cel="gold 7"/><rect d="-46 -74 92 74 4" cel="#d9506a"/><rect d="-52 -92 104 24 4" cel="#e8687c" shift="0 -5"/>
    <rect d="-9 -92 18 92" fill="gold"/><grip at="-42 -22"/>
  </prop>
  <prop name="flowers" en="flower, bouquet, rose, daisy, daisies, tulip" es="flor, ramo, rosa">
    <leaf at="-8 -80 .6 -140, 8 -80 .6 -40"/>
    <g at="-28 -120, 28 -122, 0 -146, 0 -108"><cloud d="0 0 18 18 6" cel="#f08a9c|gold|paper|red" shift="0 0"/><oval d="0 0 7" fill="amber-40"/></g>
    <path d="M-38 -98L0 -84L38 -98L9 0H-9Z" cel="lilac+30"/><path d="M-16 -38H16" cel="red 7"/><grip at="-4 -26"/>
  </prop>
  <prop name="umbrella" en="umbrella, parasol, brolly" es="paraguas, sombrilla">
    <path d="M0 0V-276C0 -308 -38 -308 -38 -280" cel="walnut 8"/>
    <path d="M0 -20L-26 -220L-10 -210L0 -228L10 -210L26 -220Z" cel="#e05a50" shift="-8 0"/><path d="M-15 -140L15 -148" stroke="gold 7"/><grip at="-16 -298"/>
  </prop>
  <prop name="apple" en="apple, fruit, tomato, peach" es="manzana, fruta, tomate">
    <path d="M0 -52L4 -72" cel="walnut 4"/><path d="M4 -64Q16 -82 32 -72Q22 -56 4 -64Z" cel="leaf" shift="0 0"/>
    <path d="M0 -54C40 -74 44 4 8 0H-8C-44 4 -40 -74 0 -54Z" cel="#e0484c"/><brush d="5 -20 -30 -19 -41 -11 -47" fill="white/70"/><grip at="-22 -20"/>
  </prop>
  <prop name="cake" en="cake, cupcake, pie, birthday cake, dessert" es="tarta, pastel, torta, bizcocho">
    <cake at="0 -8"/><rect d="-74 -9 148 9 4" cel="china" shift="0 0"/><grip at="-66 -5"/>
  </prop>
  <prop name="bread" en="bread, loaf, loaves, bun, roll, baguette, croissant" es="pan, barra de pan, bollo"><loaf at="0 0 1.4"/><grip at="-50 -18"/></prop>
  <prop name="sandwich" en="sandwich, burger, hamburger, toast, snack" es="bocadillo, sándwich, hamburguesa, tostada">
    <rect d="-46 -16 92 16 8" cel="crust" shift="0 -4"/><rect d="-48 -27 96 11 5" cel="red" shift="0 0"/><cloud d="0 -31 48 4 12" cel="grass" shift="0 0"/>
    <path d="M-47 -35C-44 -76 44 -76 47 -35Z" cel="crust"><oval d="-18 -52 3 2, 2 -57 3 2, 18 -49 3 2" fill="china"/></path><grip at="-40 -24"/>
  </prop>
  <prop name="plate" en="plate, dish, tray, biscuit, cookie" es="plato, bandeja, galleta">
    <g at="-26 -26, 24 -26, 0 -34"><oval d="0 0 22 16" cel="crust" shift="-3 -3"/><oval d="-8 -4 3, 7 -6 3, 2 4 3" fill="walnut"/></g>
    <path d="M-72 -18H72Q56 0 36 0H-36Q-56 0 -72 -18Z" cel="china" shift="0 -5"/><grip at="-62 -12"/>
  </prop>
  <prop name="bowl" en="bowl, soup, cereal" es="cuenco, bol, sopa">
    <path d="M-54 -48H54Q52 -10 22 0H-22Q-52 -10 -54 -48Z" cel="#5f86c0"><path d="M-56 -32H56" stroke="china 6"/></path>
    <oval d="0 -48 54 8" cel="china" shift="0 0"><oval d="0 -45 47 7" fill="amber"/></oval><steam at="-6 -60"/><grip at="-44 -22"/>
  </prop>
  <prop name="spoon" en="spoon, ladle, whisk, spatula" es="cuchara, cucharón, cucharilla">
    <path d="M0 -5V-96" cel="pine 10"/><oval d="0 -114 18 26" cel="pine" shift="0 0"/><oval d="1 -115 10 17" fill="pine-60"/><grip at="0 -30"/>
  </prop>
  <prop name="torch" en="torch, flashlight" es="linterna">
    <rect d="-56 -38 84 28 7" cel="red" shift="0 -7"/><path d="M22 -38L50 -48V0L22 -10Z" cel="steel" shift="0 -7"/><oval d="52 -24 7 23" cel="bulb" shift="0 0"/>
    <rect d="-6 -44 18 7 3" cel="iron" shift="0 0"/><grip at="-30 -24"/>
  </prop>
  <prop name="candle" en="candle, candlestick" es="vela, candelabro">
    <oval d="-40 -18 11" cel="gold 5"/><rect d="-11 -88 22 80 4" cel="china" shift="-6 0"/><path d="M-36 -14H36Q30 0 16 0H-16Q-30 0 -36 -14Z" cel="gold" shift="0 -4"/>
    <glow d="0 -108 60 60" fill="lamp/55"/><flame at="0 -92" size=".8"/><grip at="-46 -18"/>
  </prop>
  <prop name="sword" en="sword, blade, sabre, saber, cutlass" es="espada, sable">
    <path d="M-13 -66V-270L0 -298L13 -270V-66Z" cel="#dfe8f0" shift="-12 0"/><path d="M0 -16V-60" cel="walnut 14"/><path d="M-36 -64H36" cel="gold 12"/>
    <oval d="0 -11 11" cel="gold" shift="-3 -3"/><grip at="0 -38"/>
  </prop>
  <prop name="knife" en="knife, dagger" es="cuchillo, daga, puñal">
    <path d="M-9 -58V-158Q20 -128 18 -58Z" cel="#dfe8f0" shift="-7 0"/><path d="M0 -8V-56" cel="walnut 15"/><grip at="0 -30"/>
  </prop>
  <prop name="pistol" en="pistol, gun, revolver, handgun, blaster" es="pistola, revólver">
    <path d="M-46 0L-34 -56H-8L-18 0Z" cel="walnut" shift="-5 0"/><path d="M-10 -34Q16 -30 14 -56" cel="slate 5"/>
    <path d="M-42 -76H58V-84H68V-76H72V-54H-38Z" cel="slate+15" shift="0 -6"/><grip at="-30 -24"/>
  </prop>
  <prop name="folder" en="folder, file, dossier, binder, clipboard" es="carpeta, expediente">
    <rect at="0 -62 1 4" d="-38 -58 80 100 3" cel="paper" shift="0 0"/><path d="M-46 0V-108H-6L2 -98H46V0Z" cel="honey"/>
    <rect d="-26 -72 52 22 3" fill="paper"/><path d="M-18 -61H18" stroke="slate 3"/><grip at="-40 -30"/>
  </prop>
  <prop name="ring" en="ring, ring box, jewel, gem, diamond" es="anillo, joya, diamante">
    <rect d="-28 -72 56 44 9" cel="berry"/><rect d="-21 -65 42 36 5" fill="china"/><oval d="0 -36 11" cel="gold 5"/>
    <path d="M0 -46L-9 -55L-5 -61H5L9 -55Z" cel="aqua+50" shift="0 0"/><rect d="-30 -30 60 30 7" cel="berry"/><grip at="-26 -10"/>
  </prop>
  <prop name="teddy" en="teddy, teddy bear, doll, toy" es="osito, peluche, muñeca, juguete">
    <oval d="-25 -112 12, 25 -112 12, -30 -12 16 12, 30 -12 16 12, -35 -48 11 17, 35 -48 11 17" cel="wood-30" shift="0 0"/>
    <oval d="0 -36 31 34" cel="wood"/><oval d="0 -88 30 27" cel="wood"/><oval d="0 -79 13 10, 0 -32 17 19" fill="sand"/>
    <oval d="-11 -93 3, 11 -93 3, 0 -83 4" fill="plum"/><grip at="-34 -46"/>
  </prop>
  <prop name="wand" en="wand, stick, baton" es="varita, palo, batuta">
    <path d="M0 -4V-130" cel="violet 8"/><path d="M0 -180L9 -158L32 -156L14 -141L20 -118L0 -131L-20 -118L-14 -141L-32 -156L-9 -158Z" cel="gold" shift="-4 -3"/><grip at="0 -28"/>
  </prop>
  <prop name="hammer" en="hammer, mallet, tool, spanner, wrench" es="martillo, mazo, herramienta">
    <path d="M0 -7V-120" cel="wood 14"/><path d="M-44 -112Q-36 -144 0 -144H40V-112H8Q-20 -126 -44 -112Z" cel="steel-30" shift="0 -7"/><grip at="0 -34"/>
  </prop>
  <prop name="ball" en="ball, football, basketball" es="pelota, balón">
    <oval d="0 -48 48" cel="china"><path d="M0 -98Q-50 -48 0 2H-60V-98Z" fill="red"/><path d="M0 -98Q50 -48 0 2H60V-98Z" fill="#4f86c8"/></oval><grip at="-40 -30"/>
  </prop>
  <prop name="camera" en="camera" es="cámara">
    <rect d="-18 -80 40 20 5" cel="steel" shift="0 0"/><rect d="-52 -68 104 68 10" cel="steel"><rect d="-52 -50 104 38" fill="walnut"/></rect>
    <oval d="4 -32 24" cel="steel+40" shift="0 0"/><oval d="4 -32 16" fill="navy"/><oval d="-1 -38 5" fill="white/80"/><grip at="-46 -28"/>
  </prop>
  <prop name="microphone" en="microphone, mic" es="micrófono, micro">
    <path d="M-12 -76H12L8 0H-8Z" cel="navy" shift="-5 0"/>
    <oval d="0 -92 22" cel="steel"><path d="M-22 -100H22M-22 -88H22M-7 -114V-70M7 -114V-70" stroke="slate/60 2"/></oval><grip at="0 -34"/>
  </prop>
  <prop name="flask" en="flask, potion, beaker, test tube, vial, medicine" es="matraz, poción, frasco, probeta, medicina">
    <path d="M-12 -104H12V-66L40 -12Q44 0 32 0H-32Q-44 0 -40 -12L-12 -66Z" cel="#e4f4f4" shift="0 0">
      <rect d="-44 -44 88 44" fill="#6fd08a"/><oval d="-10 -20 5, 10 -30 4, 2 -56 3" fill="white/70"/>
    </path>
    <rect d="-17 -110 34 9 4" cel="#e4f4f4" shift="0 0"/><grip at="-8 -78"/>
  </prop>
</props>
