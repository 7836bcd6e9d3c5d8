<set>
  <part name="school-desk">
    <piece>
      <contact w="90"/><path d="M-58 0L-48 -170M58 0L48 -170M-54 -60H54" stroke="slate 8"/><rect d="-66 -176 132 36 4" fill="wood-40"/><table-top w="82" c="pine"/>
      <g at="0 -196"><slot/></g><surface name="desk" at="-34 -195" size="70"/>
    </piece>
  </part>

  <room/><dado/><floor-planks/><ceiling/>
  <window at="70 170" w="340" h="420" bars="2"><view-town/></window><blind at="70 170" w="340" h="60"/><plant at="130 580 .5"/>
  <radiator at="130 790"/>
  <g at="940 400">
    <rect d="-392 -182 800 380 8" fill="plum/10"/><rect d="-400 -190 800 380 6" fill="#4f8478" stroke="wood 18"><oval d="160 40 170 60, -220 -60 120 40" fill="white/4"/></rect>
    <path at="-340 -140" stroke="paper/90 5"
          d="M0 10C4 -8 30 -4 24 14L0 44H28M48 22h28M62 8v28M96 2C126 -8 126 20 106 20C132 22 124 52 96 42M146 15h28M146 29h28M220 0H198L195 20C228 10 228 52 194 43"/>
    <g at="290 -104"><oval d="0 0 26" stroke="honey 5"/><path repeat="8" at="0 0 1 i*45" d="M0 -38v-14" stroke="honey 5"/></g>
    <path d="M40 -84L90 -156L140 -84ZM160 -84v-50h50v50Z" stroke="pink/85 4.5"/><scribble at="-340 -50" w="170" n="3" gap="26" c="paper/30"/>
    <rect d="-410 190 820 16 5" fill="wood+20"/><rect d="220 172 60 18 4" fill="coral"/><rect d="-300 183 30 7 3, -254 183 22 7 3" fill="paper"/><thing name="board"/>
  </g>
  <g repeat="11 72 0" at="580 140 1 r*8-4">
    <rect d="-28 -32 56 64 5" fill="paper"/>
    <cycle><oval d="0 0 17" fill="coral"/><path d="M-18 16L0 -18L18 16Z" fill="teal"/><twinkle at="0 0 1.8" c="gold"/><rect d="-15 -15 30 30 4" fill="blue"/><bloom size="15" c="pink"/></cycle>
  </g>
  <frame at="1500 300" w="220" h="160" c="accent"><rect d="-100 -70 200 140" fill="aqua"/><cloud d="-52 -24 24 16 6, -38 26 12 22 5, 36 -26 38 18 7, 14 14 15 20 5, 62 34 13 9 5" fill="sage-15"/></frame>
  <clock at="1790 180"/><plain-door at="1790 820" c="accent"/><note at="470 260, 480 350, 468 440"/>
  <bookcase at="1510 826" w="250" n="2" c="pine"><globe at="-60 0 1.2"/><book-pile at="60 0"/></bookcase>
  <sunbeam at="70 170" w="340" h="420" drop="230"/><pendant at="480 -50, 1400 -50" drop="100" c="main"/>
  <plain-chair at="260 956"/><school-desk at="440 964"><book-pile at="36 0 .8" n="2"/></school-desk>
  <plain-chair at="680 956" c="teal"/><school-desk at="860 964"><utensils at="46 0 .5" c="blue"/></school-desk>
  <desk at="1400 960 -1" w="160"><book-pile at="90 0"/><oval d="10 -16 17" cel="red" shift="-4 -3"/><leaf at="10 -32 .18 -50"/></desk><chair at="1680 952 -1"/>
  <leafy-corners/>
</set>
