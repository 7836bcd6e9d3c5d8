<set>
  <part name="high-chair">
    <piece>
      <contact w="88"/><path d="M-26 -110L-30 -10M32 -110L36 -10" stroke="walnut-80 10"/><path d="M-64 0L-54 -116L-72 -330M52 -116L62 0" stroke="walnut 13"/>
      <rect at="-58 -250 1 -5" d="-20 -90 70 170 30" cel="accent" stroke="walnut 8"/><rect d="-66 -130 136 28 12" cel="accent" shift="0 -8"/><seat name="chair" at="0 4"/>
    </piece>
  </part>

  <room><stripes/></room><wainscot/><floor-planks/><ceiling/>
  <door at="130 820" c="walnut+25"/><plate at="60 230, 130 200, 200 230"/>
  <window at="390 160, 1270 160" w="260" h="440" arch="110"><view-hills at="80-i*200 0"/></window><curtains at="390 160, 1270 160" w="260" h="440"/>
  <frame at="960 400" w="250" h="170" c="gold-20"><rect d="-120 -80 240 160" fill="navy+15"/><rect d="-120 44 240 40" fill="wood"/><fruit-bowl at="-30 50 1.1" c="china"/><bottle at="62 50 .95" c="leaf"/></frame>
  <g at="1810 826">
    <rect d="-160 -610 330 420" fill="walnut+12"/><rect d="-144 -594 298 400" fill="main-70"/><path d="M-176 -606V-626Q0 -690 186 -626V-606Z" fill="walnut+25"/>
    <shelf at="-144 -480" w="298"><plate at="46 0, 126 0, 206 0"/></shelf><shelf at="-144 -360" w="298"><cups at="40 0"/><teapot at="146 0 .9" c="china"/><goblet at="236 0"/></shelf>
    <sideboard c="walnut+12"><bowls at="-90 0"/><vase at="20 0"/></sideboard>
  </g>
  <runner at="960 975" w="560" c="main-20"/><sunbeam at="390 160" w="260" h="440" drop="220"/><chandelier at="960 0" drop="170"/>
  <high-chair at="490 956, 1430 956 -1, 775 924, 1145 924 -1"/>
  <piece at="960 966">
    <contact w="370"/><path at="-290 0, 290 0" d="M-16 -120H16C28 -70 6 -60 9 0H-9C-6 -60 -28 -70 -16 -120Z" cel="walnut"/>
    <path d="M-344 -190H344L356 -84Q320 -72 296 -86H-296Q-320 -72 -356 -84Z" cel="china" shift="0 -8">
      <rect d="-360 -112 720 8" fill="accent/60"/><path d="M-300 -180L-306 -88M300 -180L306 -88" stroke="china-50 4"/>
    </path>
    <path d="M-320 -212H320L346 -188H-346Z" fill="paper"/><path d="M-60 -212H60L68 -188V-120L0 -92L-68 -120V-188Z" fill="accent"/>
    <oval d="-260 -199 46 7, 260 -199 46 7" fill="blue+40" stroke="blue 2"/><fruit-bowl at="0 -198" c="gold"/><candle at="-66 -200, 66 -200" h="60"/>
    <surface name="table" at="-260 -198, 260 -198" size="90"/>
  </piece>
  <leafy-corners/>
</set>
