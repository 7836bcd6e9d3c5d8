<set>
  <part name="display">
    <rect d="0 0 440 270 6" fill="#ffb862 #ffe6a3" fade="0 0 0 270" light="own">
      <rect unless="dark" d="0 0 440 270" fill="china/55"/>
      <g haze="22 #ffc878">
        <shelf at="4 140 .78" w="560">
          <tea-things when="tea" n="5"/><g unless="tea" repeat="5 110 0" at="60 0"><cycle><loaf/><g><cupcake at="-22 0, 24 0"/></g><jar/></cycle></g>
        </shelf>
        <cake-stand at="80 270 .7"/><teapot at="222 270 .9" c="coral"/><cups at="340 270" c="rose"/><cup at="400 270" c="china"/>
      </g>
      <path unless="dark" d="M30 110L110 20M60 130L120 62M320 110L390 30" stroke="white/30 14"/>
    </rect>
  </part>

  <open-sky x="1430"/>
  <far>
    <skyline at="1000 780" n="9" haze="55"/>
    <g haze="42"><house at="1060 790 .56" w="330" h="360" c="blue"/><gabled-house at="1244 790 .56" w="270" h="350"/><house at="1394 790 .56" w="450" h="370"/></g>
  </far>
  <gabled-house at="-300 850" w="420" h="700" c="blue"/><house at="1640 850" w="520" h="660" c="rose~45honey"/><house at="70 850 1.36" w="760" h="680" c="wall"/>
  <g unless="homes" at="-229 -306 1.36">
    <g light="lamp"><rect d="236 340 728 510" fill="main-50"/><rect d="222 326 756 20 5" fill="main+14"/><rect d="400 356 400 66 33" fill="main-170"/></g>
    <g light="own">
      <g when="tea"><teapot at="600 416 -.74" c="honey"/><cup at="500 410 1.2, 700 410 -1.2" c="honey"/></g>
      <g unless="tea">
        <loaf when="bread" at="600 410 1.05" c="honey"/><bloom unless="bread" at="600 389" size="21" c="amber"/>
        <leaf at="536 396 .5 -170, 520 384 .36 -140, 664 396 .5 -10, 680 384 .36 -40" c="honey"/>
      </g>
    </g>
    <display at="272 480"/><thing name="window" at="490 610"/>
    <g light="lamp">
      <path d="M418 480V750M566 480V750" stroke="main-50 7"/><panelling at="262 756" n="3" w="154" h="96" c="main-50"/><rect d="258 748 468 13 4" fill="main+30"/>
      <rect d="762 486 166 364 6" fill="main-150"/><rect d="774 498 142 352 4" fill="accent"/><rect d="794 520 102 170 8" fill="#ffd284" light="own"/>
      <path d="M845 520V690M794 606H896" stroke="accent 6"/><rect d="794 738 102 84 5" fill="accent-60"/><oval d="790 714 7" fill="gold"/>
    </g>
    <awning at="216 432" c="accent" light="lamp"/><doorway at="774 498" size="142 352" fill="accent"/><thing name="door" at="845 660"/>
  </g>
  <g when="homes" at="-229 -306 1.36">
    <rect d="220 330 760 520" fill="wall"/><rect d="220 326 760 14" fill="wall+40"/><bricks at="230 350" w="740" h="490" c="wall-32"/>
    <g at="350 440 2, 560 440 2"><house-window c="wall"/><flowering-bush at="0 104" w="40"/><rect d="-40 98 80 20 3" fill="main"/></g>
    <door at="830 850 .72" c="accent" light="lamp"/><path d="M716 452L830 390L944 452Z" fill="china" stroke="roof 14"/><lantern at="700 580 .8"/><thing name="window" at="450 530"/>
  </g>
  <flowering-bush at="1200 740, 1370 750 .9, 1540 744"/>
  <rect d="1102 716 540 136" fill="stone-20"><bricks at="1090 724" w="580" h="130" n="12" c="stone+16"/></rect><rect d="1102 704 540 18" fill="stone+35"/><thing name="fence" at="1370 720"/>
  <rect d="-200 850 2320 330" fill="floor"><flagstones top="856" c="floor-110"/><rect when="snow" d="-200 850 2320 190" fill="snow/85"/></rect>
  <rect d="-200 850 2320 12" fill="plum/20"/><rect d="-200 1030 2320 12" fill="floor+40"/><rect d="-200 1042 2320 20" fill="floor-130"/>
  <rect d="-200 1062 2320 120" fill="slate"/><puddles/>
  <middle>
    <g when="dark" unless="homes" light="own">
      <path d="M140 856H1000L1170 1030H0Z" fill="#ffc878/50 #ffc878/4" fade="0 856 0 1030"/><glow d="500 660 420 260" fill="amber/16"/>
    </g>
    <g when="rain"><g when="dark" light="own">
      <rect repeat="7 0 15" d="1640-r*40-i*3 930 50+s*50+i*8 5 2.5" fill="lamp/34"/>
      <g unless="homes" repeat="4 220 0"><rect repeat="5 0 20" d="170-r*50-i*6 880 90+s*80 5 2.5" fill="lamp/20"/></g>
    </g></g>
    <fairy-lights at="1100 240" w="545"/><tree at="1950 900 1.1"/><thing name="tree" at="1880 480"/><street-lamp at="1660 915"/><bicycle at="220 900 1.1" light="lamp"/>
  </middle>
  <bench at="1345 930"/>
  <leafy-corners/>
</set>
