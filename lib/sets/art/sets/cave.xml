<set>
  <part name="spike" w="50" h="200" c="wall"><path d="M{-w} 0Q{-w*.4} {-h*.4} -7 {-h}Q0 {-h-10} 7 {-h}Q{w*.4} {-h*.4} {w} 0Z" cel="c" shift="-w*.34 0"/></part>
  <part name="crystals" c="main">
    <glow d="0 -70 220 200" fill="c/45"/>
    <path at="-26 0 .7 -32, 30 0 .8 26, 0 4 1.1 -3" d="M-18 0L-24 -110L0 -146L24 -110L18 0Z" cel="c" shift="-20 0" light="own"/><rock at="0 12" w="50" c="wall-30"/>
  </part>

  <room c="wall-110"/>
  <far>
    <path d="M800 760C760 520 860 380 980 380S1180 540 1140 760Z"><g light="outside"><sky-patch at="760 370" w="420" h="400"/><view-hills at="960 770 .8"/></g></path><pane at="860 470" size="230 250"/>
    <path d="M-200 -100V830H700C620 520 760 280 970 280S1320 520 1240 830H2120V-100Z" fill="wall-50"/><rect d="690 750 560 80" fill="floor-60"/>
    <path d="M-200 -100V830H470C380 420 640 150 970 150S1560 420 1470 830H2120V-100Z" fill="wall">
      <oval repeat="46" at="r*2200-150 s*800" d="0 0 40+t*50 14+t*14" fill="wall+9?wall-20"/>
    </path>
    <thing name="door" at="970 600"/>
  </far>
  <floor-plain><oval repeat="30" d="r*2100-100 850+s*230 20+t*50 5+t*7" fill="floor+12?floor-26"/></floor-plain>
  <oval d="1380 872 230 30" fill="main-50" stroke="floor-60 8"><path d="M1260 868h90M1390 880h110" stroke="paper/55 4"/></oval><thing name="water" at="1380 870"/>
  <spike repeat="20 118 0" at="-160 -20 1 180" w="46+r*26" h="120+s*150" c="wall-70|wall+14"/><spike at="90 860 1.7, 220 850, 560 840 .7, 1650 846, 1840 866 1.9" c="wall+18"/>
  <crystals at="350 866 1.1, 1130 836 .5"/><crystals at="1730 880 1.2, 680 836 .45" c="accent"/><wall-torch at="330 380, 1600 380"/><toadstool at="470 880 .9, 506 886 .6" c="accent"/>
  <path when="sunny" d="M820 760H1130L1330 1060H600Z" fill="shine/30 shine/0" fade="0 760 0 1060" light="own"/>
  <boulder-seat at="640 950, 1260 950 -1" c="wall+24"/>
  <front><spike at="20 1120 1.5, 140 1120 .8, 1900 1120 1.6, 1790 1120 .7" c="wall*42"/></front>
</set>
