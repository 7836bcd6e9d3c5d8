<set>
  <part name="spike" w="50" h="200" c="wall"><path d="M{-w} 0Q{-w*.4} {-h*.4} -7 {-h}Q0 {-h-10} 7 {-h}Q{w*.4} {-h*.4} {w} 0Z" cel="c" shift="-w*.34 0"/></part>
  <part name="crystals" c="main">
    <glow d="0 -70 220 200" fill="c/45"/>
    <crystal at="-26 0 .7 -32, 30 0 .8 26, 0 4 1.1 -3" c="c"/><rock at="0 12" w="50" c="wall-30"/>
  </part>

  <room c="wall-150"/>
  <far>
    <path d="M800 760L780 620L830 540L840 450L930 384L1030 396L1110 470L1124 580L1166 660L1140 760Z"><g light="outside"><sky-patch at="760 370" w="420" h="400"/><view-hills at="960 770 .8" haze="20"/></g></path><pane at="860 470" size="230 250"/>
    <path d="M-200 -100V830H700L660 660L710 520L730 400L860 300L1000 276L1150 330L1230 470L1226 600L1290 700L1240 830H2120V-100Z" fill="wall-60"/><rect d="690 750 560 80" fill="floor-60"/>
    <path d="M-200 -100V830H480L520 660L470 500L580 330L720 250L800 170L1040 150L1240 220L1380 340L1400 500L1480 640L1450 830H2120V-100Z" fill="wall+8">
      <path repeat="6 0 140" d="M-200 {60+r*40}l300 30l260 -50l340 40l420 -40l380 50l300 -40l320 30v44l-320 -20l-300 30l-380 -44l-420 40l-340 -36l-260 40l-300 -24Z" fill="wall-22"/>
      <g at="190 470, 1740 500 -1">
        <path d="M-50 30V0H24V30M-34 0V30M10 0V30M24 0L40 -24L58 -18M40 -24L30 -50M40 -24L48 -52M-50 0l-10 -10" stroke="sand/55 7"/><oval d="-60 -80 16" stroke="sand/55 6"/>
      </g>
      <twinkle repeat="26" at="r*2200-150 s*800 .4+t*.5" c="main?accent"/>
    </path>
    <thing name="door" at="970 600"/><vine at="860 430, 920 386 -1, 1040 400" n="5"/>
  </far>
  <floor-plain><oval repeat="30" d="r*2100-100 850+s*230 20+t*50 5+t*7" fill="floor+12?floor-26"/></floor-plain>
  <oval d="1480 890 230 30" fill="main-50" stroke="floor-60 8"><path d="M1360 886h90M1490 898h110" stroke="paper/55 4"/></oval><thing name="water" at="1480 890"/>
  <spike repeat="20 118 0" at="-160 -20 1 180" w="46+r*26" h="120+s*150" c="wall-70|wall+14"/><spike at="90 860 1.7, 220 850, 560 840 .7, 1650 846, 1840 866 1.9" c="wall+18"/>
  <crystals at="350 866 1.1, 1130 836 .5"/><crystals at="1730 880 1.2, 680 836 .45" c="accent"/><wall-torch at="290 290, 1640 290"/><toadstool at="200 886 .9, 236 892 .6" c="accent"/>
  <path when="sunny" d="M820 760H1130L1330 1060H600Z" fill="shine/30 shine/0" fade="0 760 0 1060" light="own"/>
  <g at="560 880"><rect d="-70 -70 140 70 6" cel="walnut+15"/><cloud d="0 -74 58 14 9" fill="gold"/><path d="M-46 0V-70M46 0V-70" stroke="gold-50 9"/><twinkle at="20 -100"/></g>
  <boulder-seat at="760 950, 1180 950 -1" c="wall+36"/>
  <front><spike at="20 1120 1.5, 140 1120 .8, 1900 1120 1.6, 1790 1120 .7" c="wall*42"/></front>
</set>
