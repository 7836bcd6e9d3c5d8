<set>
  <room><boards at="-200 -100" gap="160" c="wall-24"/></room><far><rect d="-200 600 2320 221" fill="main+25"/><rect d="-200 572 2320 14" fill="accent"/></far><skirting c="main-40"/>
  <floor-checks other="floor+10"/><ceiling/>
  <plain-door at="130 820" c="wood"/><clock at="130 190 .95" c="slate"/>
  <window at="640 150" w="660" h="460" bars="2" c="paper"><view-city at="0 0 1.05"/></window><blind at="640 150" w="660" h="80" c="accent+30"/>
  <cactus at="880 600 .6" pot="accent"/><book-pile at="1170 600"/>
  <g at="430 330">
    <rect d="-124 -114 260 240 8" fill="plum/9"/><rect d="-130 -120 260 240 8" fill="paper" stroke="steel 9"/><bar-chart at="-40 20" w="130" h="130"/>
    <path d="M-104 -30L-60 -62L-30 -46L24 -92M4 -92H24V-72" stroke="red 5"/><note at="80 -60 .7, 82 0 .7"/><scribble at="44 56" w="64"/><rect d="-90 118 180 9 4" fill="slate"/><thing name="board"/>
  </g>
  <g at="330 836">
    <contact w="60"/><rect d="-44 -210 88 210 10" cel="steel+30"/><rect d="-28 -180 56 64 8" fill="steel-30"/><oval d="-12 -164 6" fill="red"/><oval d="12 -164 6" fill="navy"/>
    <path d="M-14 -210L-42 -232V-310Q-42 -326 -26 -326H26Q42 -326 42 -310V-232L14 -210Z" cel="aqua"><rect d="-44 -328 88 30" fill="aqua+55"/><oval d="-12 -250 5, 6 -272 4" fill="white/70"/></path>
    <thing name="machine" at="0 -220"/>
  </g>
  <wall-shelf at="1400 250" w="300"><binders at="10 0" n="5"/><trophy at="190 0"/><plant at="260 0 .5" pot="china"/></wall-shelf>
  <wall-shelf at="1400 390" w="300"><book-pile at="50 0"/><carton at="150 0" w="84" h="58" c="main+30"/><binders at="206 0" n="3"/></wall-shelf>
  <frame at="1830 250" w="130" h="104" c="walnut"><scribble at="-36 -20" w="72"/><oval d="28 22 9" fill="red"/></frame>
  <filing-cabinet at="1760 828, 1894 828"/><plant at="1770 528 .8" pot="accent"/><carton at="1890 528"/><big-plant at="1610 846 .8"/>
  <rug at="1000 975" w="520" c="main+10"/><sunbeam at="700 150" w="500" h="460" drop="210"/><strip-light at="430 0, 1550 0"/>
  <swivel-chair at="1330 952 -1"/><plain-chair at="680 952"/>
  <desk at="1010 962"><computer at="50 0"/><mug at="156 0" c="accent"/></desk><bin at="530 850"/>
  <leafy-corners/>
</set>
