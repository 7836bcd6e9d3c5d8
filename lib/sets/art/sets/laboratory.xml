<set>
  <part name="brew-glow" c="brew"><glow when="dark" d="0 -26 80 80" fill="c/45"/></part>
  <part name="conical" c="brew?#ff9ab0?#ffd060?#80d0f8">
    <brew-glow c="c"/>
    <path d="M-9 -84H9V-54L32 -10Q36 0 26 0H-26Q-36 0 -32 -10L-9 -54Z" fill="white/60"><rect d="-36 -36 72 36" fill="c" light="own"/><oval d="-8 -16 4, 8 -26 3" fill="white/70"/></path>
    <rect d="-13 -88 26 7 3" fill="paper"/>
  </part>
  <part name="round-flask" c="brew?#ff9ab0?#c8a0ff">
    <brew-glow c="c"/><path d="M-8 -92H8V-60A31 31 0 1 1 -8 -60Z" fill="white/60"><rect d="-36 -36 72 40" fill="c" light="own"/></path><rect d="-9 -102 18 14 3" fill="wood"/>
  </part>
  <part name="test-tubes">
    <rect repeat="4 22 0" d="-40 -70 14 66 7" fill="white/60"><rect d="-40 -34-r*20 14 60" fill="brew|#ff9ab0|#ffd060|#80d0f8" light="own"/></rect>
    <path d="M-50 -2H50M-50 -46H50M-48 -2V-46M48 -2V-46" stroke="wood 6"/>
  </part>
  <part name="microscope">
    <path d="M-34 -5H36" stroke="iron 11"/><path d="M18 -8C54 -30 46 -80 6 -88" stroke="china 14"/><path d="M-30 -34H20" stroke="iron 7"/>
    <path d="M-14 -56L10 -112" stroke="accent 19"/><path d="M12 -116L17 -128" stroke="iron 12"/>
  </part>
  <part name="pipe" c="steel-15"><path d="M0 0H2320" stroke="c 26"/><path d="M0 -6H2320" stroke="c+35 5"/><rect repeat="9 270 0" d="90 -19 20 38 4" fill="c-70"/></part>

  <room><tiling at="-200 440" h="380" size="76" c="wall+45" grout="wall-20"/></room><skirting c="main-40"/><floor-checks other="floor+18"/><ceiling c="main-40"/>
  <pipe at="-200 86"/><pipe at="-120 124" c="copper"/>
  <plain-door at="130 820" c="accent" frame="steel"><path d="M0 -226L38 -160H-38Z" fill="gold" stroke="iron 5"/><path d="M0 -204v20M0 -172v1" stroke="iron 6"/></plain-door>
  <wall-shelf at="320 290" w="380" c="china"><conical at="44 0"/><jar at="112 0" c="brew"/><round-flask at="184 0"/><book-row at="240 0" w="130"/></wall-shelf>
  <wall-shelf at="320 430" w="380" c="china"><test-tubes at="64 0"/><lotion at="150 0, 190 0 .8"/><conical at="256 0 .9"/><jar at="330 0"/></wall-shelf>
  <window at="790 200" w="240" h="300" arch="120" c="paper"><view-city at="0 20 .7"/></window>
  <g at="1230 300">
    <rect d="-136 -84 284 186 6" fill="plum/9"/><rect d="-142 -90 284 186 6" fill="paper"/>
    <g repeat="11 23 0" at="-126 78"><rect repeat="3+(i-5)*(i-5)/7 0 -23" d="0 -20 20 20 3" fill="coral?honey?aqua?sage?lilac"/></g><thing name="board"/>
  </g>
  <cupboards at="300 810" n="8" w="130" h="186"/><rect d="306 808 1028 14" fill="main-150"/><rect d="288 608 1064 22 6" fill="iron+15"/><thing name="counter" at="800 610"/>
  <computer at="420 608"/><microscope at="790 608"/><round-flask at="1130 608 1.2"/><conical at="1290 608 1.2"/>
  <path d="M1130 488V464H1170c20 0 20 36 0 36s0 -36 30 -36s20 36 0 36s0 -36 30 -36H1290V504" stroke="white/75 6"/>
  <g at="1530 850">
    <contact w="150"/><path d="M-40 -620V-726M40 -620V-764" stroke="steel-30 22"/><glow d="0 -340 260 340" fill="brew/36"/>
    <rect d="-100 -560 200 420" fill="brew+45 brew" fade="0 -560 0 -140" light="own">
      <oval repeat="14" d="r*170-85 -160-s*380 4+t*9" fill="white/50"/><rect d="-80 -540 14 380 7" fill="white/45"/>
      <g at="8 -350"><path d="M-30 0q-12 40 4 76M-8 0q12 50 -4 100M14 0q-10 40 8 84M32 0q14 30 2 60" stroke="violet+35 7"/><path d="M-50 4C-56 -76 56 -76 50 4Z" cel="lilac"/><oval d="-14 -20 5, 16 -20 5" fill="plum"/></g>
    </rect>
    <path d="M-116 -556V-590Q0 -680 116 -590V-556Z" cel="steel" shift="-18 0"/><rect d="-124 -150 248 150 14" cel="steel" shift="-18 0"/><dial at="-60 -84"/><buttons at="0 -100" n="4"/>
    <rect d="-8 -70 96 12 6, -8 -48 96 12 6" fill="slate"/><thing name="machine" at="0 -340"/>
  </g>
  <g at="1830 830">
    <rect d="-130 -560 280 560 14" cel="main" shift="-14 0"/><screen at="0 -460" w="180" h="100" c="#24405c"><pulse c="brew"/></screen><dial repeat="3 72 0" at="-72 -344"/>
    <buttons repeat="2 0 32" at="-80 -276" n="7"/><rect repeat="5 0 26" d="-90 -180 180 10 5" fill="main-110"/>
  </g>
  <sunbeam at="790 200" w="240" h="300" drop="320"/><strip-light at="520 50, 1230 50" w="130"/>
  <stool at="640 954, 1240 954 -1" legs="slate"/><table at="940 962" w="180" c="china-15"><test-tubes at="20 0"/><conical at="120 0"/><steam at="116 -92"/></table>
  <front>
    <g at="0 0, 1920 0 -1" haze="62 #242c58"><path d="M-200 960H40Q130 960 130 1050V1180" stroke="slate 64"/><rect d="10 916 26 88 6, 86 1060 88 26 6" fill="steel"/><dial at="-20 900 1.5"/></g>
  </front>
</set>
