<set>
  <part name="packet" c="any"><rect d="-24 -84 48 84 3" cel="c" shift="-7 0"/><oval d="-2 -38 14" fill="china"/><rect d="-17 -72 30 8 3" fill="china"/></part>
  <part name="goods" c="any">
    <cycle>
      <packet repeat="3 52 0" at="32 0" c="c"/><jar repeat="3 50 0" at="34 0" c="c"/><bottle repeat="4 38 0" at="26 0 .9" c="c-30" h="50"/>
      <g at="34 0, 84 0, 134 0, 59 -44, 109 -44"><rect d="-21 -43 42 43 4" fill="steel+20"/><rect d="-21 -35 42 27" cel="c"/><oval d="0 -22 7" fill="china"/></g>
      <tin repeat="3 52 0" at="32 0" c="c"/>
    </cycle>
    <rect d="66 2 36 16 2" fill="paper"/>
  </part>
  <part name="produce" c="red">
    <oval at="-48 -62, -16 -62, 16 -62, 48 -62, -32 -84, 0 -86, 32 -84" d="0 0 18" cel="c" shift="-4 -4"/><crate w="144" h="60" c="pine"/><rect d="-22 -44 44 28 4" fill="iron"/>
    <path d="M-11 -30h22" stroke="paper 4"/>
  </part>

  <room><boards at="-200 -100" gap="64" c="wall-22"/></room><dado/><floor-checks other="floor+40"/><ceiling c="main-20"/>
  <door at="130 820" c="accent"><door-glass/><rect d="-44 -380 88 40 6" fill="paper"/><scribble at="-28 -366" n="2" c="accent"/></door><clock at="130 180 .9" c="main"/>
  <window at="340 250" w="440" h="330" bars="2"><view-town at="0 20"/></window><awning at="304 150" n="8" c="accent"/>
  <g at="560 880">
    <contact w="260"/><rect d="-226 -190 14 190, 212 -190 14 190" fill="wood-70"/><rect d="-236 -170 472 14, -236 -50 472 14" fill="wood"/>
    <produce repeat="3 150 0" at="-150 -170" c="red|amber|grass"/><produce repeat="3 150 0" at="-150 -50" c="violet|gold|coral"/>
  </g>
  <frame at="950 280" w="150" h="200" c="wood"><rect d="-70 -90 140 180" fill="iron+8"/><oval d="0 -44 20" fill="red"/><leaf at="0 -62 .24 -40"/><scribble at="-40 0" w="80" n="4" gap="18" c="paper/80"/></frame>
  <rect d="1112 170 900 650" fill="plum/8"/><rect d="1100 160 900 660" fill="china"/><rect d="1118 196 864 600" fill="main-45"/><rect d="1084 140 932 40 8" fill="main"/>
  <shelf repeat="5 0 122" at="1118 306" w="864" c="china"><goods repeat="5 170 0"/></shelf>
  <bunting at="820 50" w="1160" n="20" sag="24"/><carton at="950 846" w="140" h="100"/><carton at="940 746 1 -3"/>
  <sunbeam at="340 250" w="440" h="330" drop="240"/><pendant at="860 -60, 1540 -50" drop="100" c="accent"/>
  <counter at="1640 912" c="wood" top="main+30">
    <g at="60 0">
      <rect d="-36 -140 72 40 6" fill="iron"/><path d="M-20 -120h10m8 0h22" stroke="#8ff0b0 9" light="own"/><path d="M-76 -30L-54 -104H54L76 -30Z" cel="accent"/>
      <oval repeat="5 22 0" d="-44 -82 6, -44 -58 6" fill="china"/><rect d="-84 -32 168 32 5" cel="accent-50"/>
    </g>
    <jar at="210 0 1.3" c="pink"/><g at="-110 0"><path d="M-30 0L-18 -56H18L30 0Z" fill="steel"/><dial at="0 -30 .7"/><path d="M-46 -76H46Q36 -56 0 -56T-46 -76Z" fill="gold"/></g>
  </counter>
  <stool at="1220 954 -1, 830 954" c="accent"/>
  <leafy-corners/>
</set>
