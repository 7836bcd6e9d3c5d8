<set>
  <part name="paint-tin" c="any"><rect d="-28 -56 56 56 4" cel="steel"><path d="M-28 -56H28V-30q-8 14 -14 -4q-8 26 -18 0q-12 12 -24 -4Z" fill="c"/></rect></part>

  <room c="wall-50"><rect repeat="12 0 78" d="-200 -100 2320 74" fill="wall+8?wall+16?wall-10"/></room><floor-plain><flagstones/></floor-plain><skirting c="walnut"/><ceiling c="walnut"/>
  <path at="300 0, 1400 0" d="M0 46V820M0 190L-130 46M0 190L130 46" stroke="walnut+10 34"/>
  <door at="130 820" c="main" frame="walnut+10"/><window at="1000 200" w="280" h="280" bars="2" c="walnut+25"><view-hills at="0 20 .8"/></window>
  <g at="640 370">
    <rect d="-250 -150 500 300 8" fill="main+25"><g repeat="8 0 36"><oval repeat="13 38 0" d="-228 -126 3" fill="main-60"/></g></rect>
    <path d="M-190 -90V40" stroke="wood 13"/><rect d="-224 -110 68 28 5" fill="slate"/>
    <path d="M-120 -60H-64L-84 110H-110Z" cel="steel+20"/><rect d="-118 -112 52 54 14" stroke="accent 12"/>
    <g repeat="3 46 0" at="-10 -100 1-i*.15"><path d="M0 14V130" stroke="steel 13"/><path d="M-11 -14A16 16 0 1 0 11 -14" stroke="steel 10"/></g>
    <g repeat="3 36 0" at="140 -110"><path d="M0 40V100" stroke="steel 5"/><path d="M0 0V40" stroke="accent|honey|navy 16"/></g><oval d="150 76 44, 154 80 36" stroke="sand 7"/>
  </g>
  <g at="640 830">
    <rect d="-280 -200 22 200, 258 -200 22 200, -280 -70 560 14" fill="walnut-30"/><rect d="-300 -220 600 28 5" fill="walnut+10"/><paint-tin at="-200 -70, -136 -70, 220 -220"/><crate at="130 -70"/>
    <path d="M-190 -280v-16h60v16" stroke="iron 6"/><rect d="-240 -282 160 62 8" cel="accent"><rect d="-240 -260 160 4" fill="plum/30"/></rect><thing name="counter" at="0 -220"/>
  </g>
  <path d="M1480 824V170M1900 824V170" stroke="slate 14"/>
  <shelf at="1480 300" w="420"><carton at="80 0"/><carton at="200 0" w="100" h="104"/><lantern at="320 0"/></shelf>
  <shelf at="1480 460" w="420"><paint-tin repeat="3 66 0" at="50 0"/><jar at="270 0, 324 0" c="slate"/></shelf><shelf at="1480 620" w="420"><crate at="90 0"/><globe at="230 0"/><book-pile at="340 0"/></shelf>
  <barrel at="1600 850"/><carton at="1790 850" w="170" h="130"/><bicycle at="1170 840" c="accent"/><clock at="130 190 .85"/>
  <sunbeam at="1000 200" w="280" h="280" drop="340"/><pendant at="640 -60, 1560 -70" drop="110" c="main"/>
  <stool at="620 954"/><table at="900 962" w="150" c="main"><paint-tin at="80 0"/></table>
  <piece at="1200 952 -1"><contact w="100"/><crate w="170" h="122"/><seat name="stool" at="0 6"/></piece>
  <front><crate at="30 1130 2 6, 1900 1140 2 -5" haze="64 #3a2440"/></front>
</set>
