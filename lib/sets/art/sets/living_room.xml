<set>
  <room><sprigs c="wall-40"/></room><wainscot c="main+42"/><floor-planks/><ceiling c="wood-40"/>
  <door at="120 820" c="wood"/>
  <window at="370 170" w="320" h="400"><view-any/></window><curtains at="370 170" w="320" h="400"/>
  <landscape at="960 240 1.35"/><print at="1120 210" c="accent"/><frame at="1120 326" w="84" h="84" c="gold"><rect d="-40 -40 80 80" fill="rose"/><bloom size="17" c="paper"/></frame>
  <rect d="1300 46 360 470" fill="accent+50"/><rect d="1660 46 12 774" fill="plum/7"/>
  <fireplace at="1480 826"><candle at="-160 0" h="70"/><candle at="-134 0"/><vase at="150 0"/><clock at="-10 -32 .6" c="walnut"/></fireplace><mirror at="1480 290" w="86" h="104"/>
  <bookcase at="1830 824" w="260"><vine at="-100 -10 -1" n="8"/><plant at="-70 0 .7"/></bookcase>
  <g at="480 850">
    <sideboard at="0 0 .8" n="3"/>
    <g at="0 -150">
      <path d="M-50 0l10 -16M50 0l-10 -16" stroke="slate 4"/><rect d="-92 -134 184 122 20" cel="walnut+15"/>
      <rect d="-78 -121 126 96 22" fill="slate-40"><path d="M-62 -70L-30 -108" stroke="white/25 10"/></rect><oval d="68 -104 8, 68 -78 8" fill="china"/><thing name="television" at="0 -70"/>
    </g>
  </g>
  <rug at="1000 985" w="620"/><sunbeam at="370 170" w="320" h="400" drop="250"/><middle><floor-lamp at="1235 850"/></middle>
  <hanging-plant at="815 46 .9" drop="150"/><clock at="120 180 .9" c="main"/><cat at="1480 880 1.1" c="slate"/>
  <sofa at="920 946"/><armchair at="1740 956 -1"/><side-table at="1300 962"><book-pile at="28 0 .8" n="2"/></side-table>
  <leafy-corners/>
</set>
