<set>
  <part name="neon" c="#ff8fb8">
    <glow d="0 0 170 160" fill="c/42"/>
    <g light="own">
      <path d="M-56 -56H56L0 10ZM0 10V62M-30 62H30" stroke="c 11"/><path d="M-56 -56H56L0 10ZM0 10V62M-30 62H30" stroke="paper 4"/>
      <path d="M4 -26L40 -84" stroke="#a8f8d0 5"/><oval d="6 -30 9" stroke="#a8f8d0 5"/>
    </g>
  </part>

  <room><bricks at="-200 40" w="2320" h="600" n="90" size="1.3" c="wall+13|wall-32"/></room><wainscot c="main-20"/><floor-planks/><ceiling c="walnut-90"/>
  <door at="130 820" c="main" frame="walnut-40"><door-glass c="gold"/></door>
  <window at="350 220" w="280" h="360" arch="110" bars="2" c="walnut-40"><view-town/></window><neon at="800 200 .85"/>
  <g at="130 170">
    <oval d="0 0 66" fill="iron"/><path repeat="10" at="0 0 1 i*36" d="M0 0L-8 -52H8Z" fill="china"/><oval d="0 0 52, 0 0 30" stroke="red 5"/><oval d="0 0 7" fill="red"/>
  </g>
  <rect d="990 150 1000 670" fill="walnut-40"/><rect d="970 128 1040 30 8" fill="walnut+10"/>
  <g repeat="3 320 0" at="1016 180">
    <path d="M0 440V70Q0 0 70 0H230Q300 0 300 70V440Z" fill="main-60"><glow d="150 200 220 260" fill="amber/50"/></path>
    <shelf repeat="3 0 140" at="0 146" w="300" c="wood">
      <cycle><bottle repeat="6 46 0" at="36 0" h="44+r*26"/><bottle repeat="5 56 0" at="38 0 1.05" h="40+r*26"/><goblet repeat="6 46 0" at="36 0" c="paper/30"/></cycle>
    </shelf>
  </g>
  <fairy-lights at="280 60" w="680" sag="44" n="14"/><barrel at="915 840 .9"/><cat at="920 696 .85" c="china-30"/>
  <sunbeam at="350 220" w="280" h="360" drop="240"/><pendant at="1166 -30, 1486 -30, 1806 -30" drop="100" c="copper"/>
  <counter at="1560 906" n="6" c="wood-25" top="sand">
    <thing name="bar"/><path d="M-490 206H490" stroke="gold 9"/>
    <g repeat="3 46 0" at="110 0"><path d="M0 0V-66H-18V-54" stroke="gold 10"/><rect d="-7 -116 14 46 6" fill="red|china|navy"/></g>
    <g at="-250 0, 20 0"><oval d="20 -28 11" stroke="paper/80 5"/><rect d="-18 -52 36 52 5" cel="amber"/><cloud d="0 -54 17 6 6" fill="paper"/></g>
  </counter>
  <stool at="1130 958, 1510 958 -1" legs="iron"/>
  <chair at="290 954, 770 954 -1" c="pine-20"/><piece at="530 966"><barrel at="0 0 1.1"/><rect d="-116 -194 232 20 9" fill="wood+18"/><lantern at="50 -194"/><surface name="table" at="-50 -194" size="90"/></piece>
  <leafy-corners c="#284c50"/>
</set>
