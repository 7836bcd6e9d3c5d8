<!-- Everything that grows. Each stands on its origin. -->
<parts>
  <!-- 100 long, pointing right. -->
  <part name="leaf" c="leaf"><path d="M0 0C18 -30 66 -32 100 0C66 32 18 30 0 0Z" fill="c"/><path d="M0 0H100C66 32 18 30 0 0Z" fill="c-80"/></part>
  <part name="pot" c="coral"><path d="M-28 -44H28L21 0H-21Z" cel="c"/><rect d="-32 -50 64 13 4" fill="c+22"/></part>
  <part name="plant" c="leaf" pot="coral">
    <path d="M0 -40Q-4 -96 -19 -126M0 -40Q4 -88 20 -113M0 -40Q-6 -72 -30 -88M0 -40Q6 -68 26 -81M0 -40V-84M0 -40Q-4 -54 -18 -59M0 -40Q4 -54 16 -58"
          stroke="c-100 3"/>
    <leaf at="-19 -126 .58 -104, 20 -113 .58 -72, -30 -88 .58 -128, 26 -81 .58 -50, 1 -84 .58 -88, -18 -59 .58 -152, 16 -58 .58 -26" c="c|c*110|c*121"/>
    <pot c="pot"/>
  </part>
  <part name="big-plant" c="leaf" pot="china">
    <contact w="62"/>
    <g at="0 -80 1 -34, 0 -80 1.05 30, 0 -80 1.3 -14, 0 -80 1.36 9, 0 -80 .8 -56, 0 -80 .76 54, 0 -80 .86 -2">
      <path d="M0 0V-120" stroke="c-100 4"/><leaf at="0 -104 1.15 -90" c="c-30|c|c*112"/>
    </g>
    <path d="M-52 -96H52C56 -40 46 0 30 0H-30C-46 0 -56 -40 -52 -96Z" cel="pot" shift="-16 0"><path d="M-56 -62l14 12l14 -12l14 12l14 -12l14 12l14 -12l14 12l14 -12" stroke="accent 5"/></path>
    <thing name="plant" at="0 -220"/>
  </part>
  <part name="cactus" pot="coral">
    <path d="M0 -44V-104M0 -66Q-24 -62 -24 -88M0 -76Q22 -74 22 -96" stroke="leaf 17"/><path d="M3 -50V-102" stroke="leaf+25 3"/>
    <cloud d="2 -115 6 5 5" fill="pink"/><pot c="pot"/>
  </part>
  <part name="vine" n="6"><leaf repeat="n 1.5 20" at="0 0 .32 48+i%2*84" c="leaf|leaf+16"/></part>
  <part name="hanging-plant" drop="130" pot="china">
    <path d="M0 -160V{drop-90}L-36 {drop}M0 {drop-90}L36 {drop}" stroke="wood-100 3"/><cloud d="0 drop-6 42 16 9" fill="leaf"/>
    <path d="M-42 {drop}a42 44 0 0 0 84 0Z" cel="pot"/><vine at="-36 drop-6 -1" n="7"/><vine at="-4 drop-6" n="3"/><vine at="32 drop-6"/>
  </part>
  <part name="bloom" c="petals" size="12"><cloud d="0 0 size size 6" fill="c"/><oval d="0 0 size*.42" fill="gold-25"/></part>
  <part name="flower" h="60" c="petals" size="12">
    <path d="M0 0Q5 {-h/2} 0 {-h}" stroke="leaf 3.5"/><leaf at="2 -h*.25 size/46 -36, 2 -h*.4 size/52 -146"/><bloom at="0 -h" c="c" size="size"/>
  </part>
  <part name="tulip" h="60" c="red?honey?pink">
    <path d="M0 0V{-h}" stroke="leaf 3.5"/><leaf at="0 0 .4 -66, 0 0 .34 -116"/>
    <path at="0 -h" d="M-11 -22L-5 -15L0 -24L5 -15L11 -22C15 6 -15 6 -11 -22Z" cel="c" shift="-4 0"/>
  </part>
  <part name="vase" c="blue">
    <flower at="-3 -40 1 -22, 3 -40 1 20, 0 -44 1.1 -2" h="52" size="11"/>
    <path d="M-12 -54H12C6 -40 28 -30 16 0H-16C-28 -30 -6 -40 -12 -54Z" cel="c" shift="-6 0"/>
  </part>
  <part name="tuft" c="grass-60"><path d="M-14 0Q-16 -14 -24 -22Q-10 -18 -5 -6Q-6 -22 0 -34Q6 -20 5 -6Q12 -18 24 -22Q16 -12 14 0Z" fill="c"/></part>
  <!-- Tufts and daisies scattered over a `w` by `h` patch. -->
  <part name="meadow" w="2320" h="200" n="30">
    <tuft repeat="n" at="r*w s*h .5+s*.5"/><bloom unless="snow" repeat="n*.7" at="r*w s*h" size="4+s*3" c="paper?paper?honey?pink"/>
  </part>
  <part name="bush" w="110" c="foliage">
    <cloud d="0 -w*.36 w w*.42 11" fill="c-80"/><cloud d="w*.1 -w*.46 w*.76 w*.32 9" fill="c-20"/><cloud d="w*.26 -w*.58 w*.36 w*.16 7" fill="c+12"/>
    <cloud when="snow" d="0 -w*.7 w*.66 w*.14 9" fill="snow"/>
  </part>
  <part name="flowering-bush" w="110" c="foliage" petal="petals">
    <bush w="w" c="c"/><bloom unless="snow" repeat="7 w*.24 0" at="-w*.72 -w*.2-i%2*w*.26-r*w*.14" size="7+s*3" c="petal"/>
  </part>
  <part name="tree" c="foliage" trunk="bark">
    <path d="M-26 0C-10 -60 -12 -200 -56 -290L-40 -296L0 -226L36 -310L52 -300C14 -200 12 -60 28 0Z" cel="trunk"/>
    <cloud d="0 -390 170 130 12" fill="c-100"/><cloud d="26 -420 130 98 10" fill="c"/><cloud d="60 -450 66 46 7" fill="c+14"/>
    <path at="-90 -350, -30 -310, 10 -400, 96 -380, -60 -440" d="M-12 0q6 10 12 0q6 10 12 0" stroke="c-150/45 3"/>
    <cloud when="snow" d="10 -490 110 30 10" fill="snow"/>
  </part>
  <!-- Near and tall: its crown hangs into the top of the frame, above every head. -->
  <part name="great-tree" c="foliage" trunk="bark">
    <contact w="150"/><cloud d="0 -790 370 170 17" fill="c-140"/>
    <path d="M-100 4C-40 -20 -44 -200 -46 -420C-50 -540 -120 -620 -190 -690L-160 -716L-24 -590L-14 -760H30L34 -560L170 -700L196 -672C110 -590 52 -520 50 -400
             C48 -200 44 -20 104 4Q40 -4 10 10Q-30 -4 -100 4Z" cel="trunk" shift="-26 0">
      <path d="M-16 -60V-170M14 -210V-300M-20 -330V-420M6 -110v-30" stroke="trunk-90 5"/><oval d="6 -470 13 22" fill="trunk-170"/>
    </path>
    <cloud d="-220 -770 170 90 11, 230 -760 170 86 11" fill="c-70"/><cloud d="0 -850 290 120 15, 250 -800 110 56 9, -250 -810 100 50 8" fill="c"/>
    <cloud d="90 -880 130 56 9, -130 -850 70 34 7" fill="c+16"/>
    <path repeat="9 74 0" at="-300 -740-r*110" d="M-14 0q7 12 14 0q7 12 14 0" stroke="c-160/45 3.5"/>
    <thing name="tree" at="0 -420"/>
  </part>
  <part name="pine-tree" c="fir">
    <rect d="-16 -90 32 90" fill="bark-50"/>
    <g at="0 -70 1.15, 0 -200 .9, 0 -320 .64">
      <path d="M0 -260Q-50 -110 -150 -14Q-110 10 -76 -10Q-38 18 0 -6Q38 18 76 -10Q110 10 150 -14Q50 -110 0 -260Z" cel="c-24|c-8|c+6" shift="-34 -4"/>
      <path when="snow" d="M0 -260Q-26 -180 -66 -118Q-30 -100 0 -124Q30 -100 66 -118Q26 -180 0 -260Z" fill="snow"/>
    </g>
  </part>
  <part name="fern" c="leaf">
    <g at="0 0 .8 -58, 0 0 .8 56, 0 0 1 -28, 0 0 1 27, 0 0 1.1 0">
      <path d="M0 0V-130" stroke="c-80 3"/><g repeat="6 0 -19"><leaf at="0 -34 .36-j*.04 -34, 0 -34 .36-j*.04 -146" c="c|c+10"/></g><leaf at="0 -126 .2 -90" c="c"/>
    </g>
  </part>
  <part name="toadstool" c="red">
    <path d="M-9 0L-6 -30H6L10 0Z" cel="china" shift="-4 0"/>
    <path d="M-30 -26C-26 -62 26 -62 30 -26Z" cel="c" shift="-6 0"><oval d="-13 -38 5, 6 -46 4, 16 -33 4" fill="china"/></path>
  </part>
  <part name="rock" w="80" c="stone">
    <contact w="w*1.1"/><path d="M{-w} 0Q{-w} {-w*.6} {-w*.4} {-w*.8}Q{w*.3} {-w*.95} {w*.7} {-w*.55}Q{w} {-w*.3} {w} 0Z" cel="c" shift="-w*.22 -w*.12"/>
  </part>
  <part name="crystal" c="aqua"><path d="M-18 0L-24 -110L0 -146L24 -110L18 0Z" cel="c" shift="-20 0" light="own"/></part>
  <part name="grassy-corners" c="#2f6458">
    <front><fern at="20 1150 1.9 14, 1900 1170 1.9 -14" c="c"/><tuft at="210 1100 2.6, 1720 1104 2.4" c="c"/></front>
  </part>
</parts>
