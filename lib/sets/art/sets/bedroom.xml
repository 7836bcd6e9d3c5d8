<set>
  <part name="bed">
    <piece>
      <contact at="45 0" w="415"/><rect d="-340 -330 30 330 10" cel="wood"/><oval d="-325 -342 20" fill="wood+15"/><rect d="-320 -78 730 40" fill="wood-40"/>
      <rect d="-312 -132 714 62 20" cel="paper" shift="0 -10"/><rect at="-240 -160 1 14" d="-72 -32 144 62 28" cel="paper" shift="-6 -10"/>
      <path d="M-170 -128Q-170 -142 -150 -142H380Q404 -142 404 -120V-34H-170Z" fill="main">
        <g repeat="3 0 44"><rect repeat="7 88 0" d="-170+j%2*44 -150 44 44" fill="main+35|accent+20|china/80"/></g>
        <rect d="-170 -56 580 24" fill="plum/10"/><rect d="-172 -144 48 112" fill="china"/>
      </path>
      <rect d="398 -220 30 220 10" cel="wood"/><oval d="413 -232 20" fill="wood+15"/><seat name="bed" at="-110 6, 290 6 -1"/>
      <berth name="bed" at="56 6">
        <rect at="-56 -6" d="-240 -370 638 312" fill="main">
          <g repeat="7 0 44"><rect repeat="8 88 0" d="-258+j%2*44 -326 44 44" fill="main+35|accent+20|china/80"/></g>
        </rect>
      </berth>
    </piece>
  </part>
  <part name="teddy">
    <oval d="-20 -84 10, 20 -84 10, -26 -10 13 10, 26 -10 13 10, -28 -36 9 14, 28 -36 9 14" fill="wood-30"/><oval d="0 -26 25 26, 0 -66 24 22" fill="wood"/>
    <oval d="0 -59 10 8, 0 -24 14 15" fill="sand"/><oval d="-9 -70 2.5, 9 -70 2.5, 0 -62 3.5" fill="plum"/>
  </part>

  <room><stripes c="wall+22"/><dots c="paper/80"/></room><dado c="main+35" top="660"/><floor-planks/><ceiling/>
  <window at="870 170" w="340" h="420" arch="110"><view-any/></window><curtains at="870 170" w="340" h="420"/><radiator at="936 790"/><clock at="1790 180 .85" c="honey"/><cactus at="1130 580 .6" pot="china"/>
  <fairy-lights at="40 110" w="720" sag="56" n="15"/>
  <frame at="380 340" w="150" h="190" c="china">
    <rect d="-70 -90 140 180" fill="navy"/><stars at="-60 -80" w="120" h="160" n="14"/><oval d="6 -16 34" fill="honey"/><oval d="22 -26 30" fill="navy"/><puff at="-10 66 .7" c="blue"/>
  </frame>
  <wall-shelf at="510 380" w="220"><book-row at="6 0" w="100"/><teddy at="160 0 .8"/></wall-shelf><vine at="514 376 -1" n="4"/><print at="220 310" c="accent"/>
  <g at="1470 826">
    <rect d="-130 -560 276 560" fill="plum/9"/><cupboards at="-136 -110" n="2" w="136" h="460" c="main+18" knobs=".55"/><drawers at="0 -10" w="272" h="102" n="1" c="main+18"/>
    <path d="M-150 -566V-586Q0 -650 150 -586V-566Z" fill="main-20"/><rect d="-128 -12 24 14, 104 -12 24 14" fill="main-100"/>
    <rect d="26 -520 84 300 40" fill="aqua+65"><path d="M36 -400L92 -470M46 -360L100 -428" stroke="white/55 9"/></rect>
    <thing name="cupboard" at="-60 -380"/><thing name="mirror" at="66 -400"/>
  </g>
  <door at="1790 820" c="wood+30"><coat-hooks at="0 -440 .8"/></door>
  <g when="child">
    <bunting at="1320 60" w="640" n="12"/><rect at="1300 880, 1346 880, 1322 838 1 -6" d="-20 -42 42 42 5" cel="coral|teal|honey"/><teddy at="1620 890 1.2"/>
  </g>
  <rug at="980 985" w="520"/><sunbeam at="870 170" w="340" h="420" drop="230"/><pendant at="1330 -50" drop="100" c="accent"/>
  <bed at="560 946"/>
  <piece at="120 940"><contact w="86"/><drawers w="150" h="170" n="2"/><rect d="-84 -182 168 15 5" fill="wood+22"/><table-lamp at="-20 -182 1.1" c="accent"/><surface name="table" at="48 -182" size="60"/></piece>
  <stool at="1400 958 -1" c="honey"/>
  <leafy-corners/>
</set>
