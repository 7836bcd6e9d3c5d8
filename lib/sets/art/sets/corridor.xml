<set>
  <part name="lockers" n="3">
    <g repeat="n 96 0">
      <rect d="0 -470 96 470" fill="main-80"/><rect d="4 -464 88 450 4" fill="main|accent+10|main"/><rect repeat="3 0 16" d="24 -430 48 6 3" fill="plum/25"/>
      <rect d="72 -270 9 44 4" fill="steel+30"/><rect d="32 -360 32 18 3" fill="paper"/>
    </g>
    <thing name="cupboard" at="n*48 -300"/>
  </part>
  <!-- One side of the passage that runs away from the middle of the wall. -->
  <part name="passage-side">
    <path d="M-250 130L-90 330V620L-250 820Z" fill="wall-38"/><path d="M-250 640L-90 545V620L-250 820Z" fill="main-45"/>
    <path d="M-226 790V300L-180 336V732ZM-146 690V366L-120 386V657Z" fill="wood-50" stroke="trim-40 6"/><oval d="-188 560 4, -125 534 3" fill="gold"/>
  </part>

  <room><stripes/></room><wainscot/><floor-checks/><ceiling/>
  <path d="M710 822V300C710 90 1210 90 1210 300V822Z" fill="wall+30">
    <g at="960 0">
      <rect d="-90 330 180 290" fill="wall-12"/><path d="M-250 822L-90 620H90L250 822Z" fill="floor-15"/><path d="M-130 822L-44 620H44L130 822Z" fill="accent-15"/>
      <passage-side at="0 0, 0 0 -1"/><window at="-50 370 .4" w="250" h="420" arch="120"><view-hills/></window>
      <halo at="0 250" size="90"/><oval d="0 246 34 14" fill="bulb" light="own"/><oval d="0 300 20 8" fill="bulb" light="own"/>
    </g>
  </path>
  <path d="M710 812V300C710 90 1210 90 1210 300V812" stroke="trim 30"/><path d="M936 120H984L976 172H944Z" fill="trim-40"/>
  <path d="M830 822H1090L1150 920H770Z" fill="accent"/><runner at="960 980" w="1000"/>
  <door at="180 820, 1760 820" c="wood"><oval d="0 -400 24 16" fill="gold"/></door>
  <g unless="school">
    <landscape at="490 270 1.2" c="gold-20"/><sconce at="640 330, 1280 330"/><mirror at="1450 330"/><print at="180 180 .9, 1760 180 .9"/>
    <sideboard at="1440 846" n="2"><vase at="-40 0 1.2"/><bowls at="56 0 .8"/></sideboard><coat-hooks at="490 470 .9"/>
  </g>
  <g when="school"><lockers at="350 824, 1280 824"/><noticeboard at="490 210" h="150"/><clock at="1420 220"/><trophy at="1540 354"/><bunting at="-20 50, 1240 50" w="700" n="12"/></g>
  <pendant at="360 -50, 1590 -50" drop="100" c="accent"/>
  <settle at="540 930" c="main+10"/>
  <leafy-corners/>
</set>
