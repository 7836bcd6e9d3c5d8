<set>
  <part name="shrouds"><path d="M0 0L-300 700M0 0L-210 700M0 0L-120 700" stroke="walnut 5"/><path repeat="9" d="M{-(i+1.6)*27.9} {(i+1.6)*65}h{(i+1.6)*16.7}" stroke="walnut 4"/></part>

  <open-sky x="700" low="560"/>
  <far>
    <g haze="40"><path d="M420 564Q500 490 600 510Q680 480 780 564Z" fill="foliage"/><rect d="400 556 400 10 5" fill="sand"/></g>
    <rect d="-200 560 2320 280" fill="water-30 water water+20" fade="0 560 0 820"/><rect d="-200 560 2320 110" fill="horizon/45 horizon/0" fade="0 560 0 670" light="own"/>
    <path repeat="26" moves="bob" at="r*2100-100 584+s*110 .5+s" d="M0 0q14 -10 28 0q14 -10 28 0" stroke="white/55 3"/><thing name="water" at="960 620"/>
  </far>
  <g light="lamp">
    <path repeat="39 60 0" d="M-190 690v14q-12 20 0 36v14h16v-14q12 -16 0 -36v-14Z" fill="china-20"/><rect d="-200 672 2320 24 8" fill="wood"/><rect d="-200 750 2320 72" fill="main"/>
    <rect d="-200 750 2320 9" fill="gold"/><thing name="fence" at="700 690"/>
    <oval d="860 740 44" stroke="paper 22"/><path d="M860 696v0M904 740v0M860 784v0M816 740v0" stroke="red 22"/>
    <floor-planks/>
    <rect d="-200 250 600 574" fill="main"><rect repeat="10 0 60" d="-200 290 600 3" fill="main-60"/></rect><rect d="-200 226 630 30 8" fill="wood+15"/><railing at="-200 236" w="600" c="wood-30"/>
    <door at="190 822" c="wood" frame="gold-30"><oval d="0 -390 42" fill="aqua" stroke="gold 11"/></door><lantern at="366 440"/>
    <shrouds at="1500 -28, 1500 -28 -1"/><contact at="1500 866" w="70"/><rect d="1472 -100 56 966" cel="wood" shift="-14 0"/><rect d="1466 560 68 34 8, 1466 800 68 30 6" fill="sand"/>
    <path d="M1120 40H1880Q1940 190 1860 320Q1500 250 1140 320Q1190 190 1120 40Z" cel="china" shift="-20 -8">
      <rect unless="pirate" repeat="4 190 0" d="1170 40 90 300" fill="accent"/>
      <g when="pirate" at="1510 150"><rect d="-400 -120 840 320" fill="iron"/><path d="M-70 40L70 96M-70 96L70 40" stroke="china 14"/><oval d="0 0 46 42" fill="china"/><rect d="-24 26 48 30 8" fill="china"/><oval d="-17 0 11, 17 0 11" fill="iron"/></g>
    </path>
    <path d="M1090 40H1910" stroke="wood-30 20"/><lantern at="1550 480"/>
    <g at="560 860">
      <contact w="60"/><path d="M-30 0L-14 -200H14L30 0Z" cel="walnut"/><path repeat="4" at="0 -210 1 i*45" d="M-104 0H104" stroke="wood-20 11"/><oval d="0 -210 74" stroke="wood 16"/><oval d="0 -210 18" fill="gold"/>
      <thing name="wheel" at="0 -210"/>
    </g>
    <barrel at="1760 880, 1880 870 .9"/><oval repeat="3 0 -11" d="1630 884 56 14" fill="sand-40" stroke="sand-110 4"/>
  </g>
  <glow when="dark" d="960 960 640 84" fill="amber/36"/>
  <piece at="800 952, 1290 952 -1"><contact w="100"/><crate w="170" h="122"/><seat name="stool" at="0 6"/></piece>
  <piece at="1045 964"><barrel at="0 0 1.1"/><surface name="table" at="0 -176" size="90"/></piece>
  <front><barrel at="10 1190 1.5, 1910 1200 1.5" haze="64 #34244c"/></front>
</set>
