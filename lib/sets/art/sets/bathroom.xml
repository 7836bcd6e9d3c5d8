<set>
  <part name="bubble"><oval d="0 0 14" fill="white/30" stroke="white/75 2"/><oval d="-5 -5 3" fill="white"/></part>
  <part name="towel" c="accent" h="150"><rect d="-40 -8 80 h 9" cel="c"><rect d="-40 h-44 80 9, -40 h-28 80 4" fill="paper"/></rect></part>

  <room><stripes c="wall-14"/><tiling at="-200 440" h="380" size="64" c="main+35" grout="paper/70"/></room>
  <far><rect d="-200 416 2320 30" fill="main"/><path repeat="58 40 0" d="M-200 431l10 -10l10 10l-10 10Z" fill="paper"/></far>
  <skirting c="main-30"/><floor-checks other="paper~50floor"/><ceiling/>
  <window at="810 130" w="220" h="240" arch="110"><view-hills at="0 40 .7"/></window><plant at="980 362 .46" pot="accent"/>
  <path d="M150 820V230Q150 170 210 170T270 214" stroke="gold 11"/><path d="M234 240Q270 190 306 240Z" cel="gold" shift="-8 0"/>
  <path d="M-200 120H700V46" stroke="steel-30 9"/>
  <path d="M470 132H680C670 360 690 560 700 720Q660 740 630 720Q590 740 560 720C570 520 480 360 470 132Z" cel="paper" shift="-14 0">
    <g repeat="9 0 70"><oval repeat="4 62 0" d="480+j%2*31 160 12" fill="accent+20|honey|main"/></g><path d="M540 132C550 360 600 520 600 730M610 132C614 360 650 520 654 730" stroke="plum/8 9"/>
  </path>
  <oval repeat="6 38 0" d="480 124 9" stroke="gold 3"/>
  <mirror at="1250 320" w="92" h="124"/><sconce at="1104 270, 1396 270"/>
  <g at="1250 826">
    <cupboards at="-130 -14" n="2" w="130" h="196" c="wood"/><rect d="-120 -16 20 16, 100 -16 20 16" fill="walnut"/>
    <path d="M0 -240V-290Q0 -306 18 -304T34 -284" stroke="gold 8"/><rect d="-146 -222 292 20 7" fill="paper"/><path d="M-84 -262H84Q76 -220 46 -220H-46Q-76 -220 -84 -262Z" cel="paper"/>
    <path d="M112 -250l-6 -40M120 -250l8 -36" stroke="coral 5"/><rect d="102 -258 28 36 4" fill="main"/><lotion at="-116 -222" c="accent"/><thing name="sink" at="0 -250"/>
  </g>
  <wall-shelf at="1450 300" w="170" c="paper"><rect repeat="3 0 -20" d="10 -20 80 20 10" cel="accent|china|main" shift="0 -5"/><lotion at="116 0, 150 0 .8"/></wall-shelf>
  <path d="M830 540H1040" stroke="gold 8"/><towel at="884 540"/><towel at="984 540" c="honey" h="126"/>
  <door at="1800 820" c="main+10"/><hanging-plant at="60 110 .85" drop="150"/>
  <rug at="940 975" w="240"/><sunbeam at="810 130" w="220" h="240" drop="450"/><pendant at="400 -70" drop="100" c="main"/>
  <piece at="430 944">
    <contact w="310"/><cloud d="-130 -214 110 30 9, 40 -208 110 22 10" fill="white"/><bubble moves="bob" at="-150 -290, -100 -330 .7, -30 -276 .8, -190 -350 .5"/>
    <g at="190 -204"><oval d="0 -14 28 17, 16 -40 14" fill="gold"/><path d="M28 -44l14 5l-14 5ZM-22 -20l-14 -14l2 22Z" fill="coral"/><oval d="20 -43 2.5" fill="plum"/></g>
    <path at="-190 0, 190 0 -1" d="M-6 -60Q4 -24 -22 -6Q-20 2 0 0Q30 -20 34 -50Z" fill="gold-20"/>
    <path d="M-286 -196H286C280 -70 230 -36 150 -36H-150C-230 -36 -280 -70 -286 -196Z" cel="accent" shift="-22 -16"><brush d="12 -246 -160 -228 -106 -186 -72" fill="paper/55"/></path>
    <rect d="-304 -210 608 28 14" cel="paper" shift="0 -7"/><thing name="bath" at="0 -200"/><surface name="bath" at="260 -210" size="60"/>
  </piece>
  <stool at="900 950" c="pine" legs="wood"/>
  <piece at="1530 930 -1">
    <contact w="100"/><rect d="-104 -290 76 170 16" cel="paper"/><rect d="-112 -302 92 20 8" fill="china-25"/><path d="M-50 -262h26" stroke="gold 7"/>
    <path d="M-90 -110H84C84 -60 50 -50 30 -40L42 0H-70Z" cel="paper" shift="-10 -6"/><rect d="-60 -126 152 18 9" fill="wood+10"/><seat name="toilet" at="6 4"/>
  </piece>
  <leafy-corners/>
</set>
