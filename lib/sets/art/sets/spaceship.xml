<set>
  <part name="ringed-planet" c="accent">
    <path d="M-190 0A190 44 0 0 1 190 0" stroke="sand/70 16"/>
    <oval d="0 0 110" cel="c" shift="-26 -16"><path d="M-120 -44H120M-120 14H120M-120 60H120" stroke="paper/25 18"/></oval><path d="M-190 0A190 44 0 0 0 190 0" stroke="sand 16"/>
  </part>
  <part name="deep-space" w="2320" h="900">
    <rect d="0 0 w h" fill="#14163e #2c2670 zenith~60#4a3894" fade="0 0 0 h"/><glow d="w*.3 h*.6 w*.4 h*.4" fill="#e070c0/35"/><glow d="w*.7 h*.3 w*.3 h*.4" fill="#50c0e0/25"/>
    <stars w="w" h="h" n="w/9"/><twinkle repeat="7" at="r*w s*h*.7 .6+t*.7"/><glow when="dusk dawn" d="w*.5 h w*.6 h*.5" fill="horizon/60"/>
    <g when="day" at="w*.1 h*.2"><glow d="0 0 130 130" fill="amber/70"/><twinkle at="0 0 4.4"/><oval d="0 0 20" fill="sun"/></g>
  </part>
  <part name="console" w="200">
    <path d="M{-w} 0L{14-w} -170H{w-14}L{w} 0Z" cel="main" shift="-16 0"/><rect repeat="3 0 22" d="-w*.6 -110 w*1.2 9 4" fill="main-110"/>
    <path d="M{-w-14} -160L{14-w} -226H{w-14}L{w+14} -160Z" fill="wall+30"/><rect d="-w-14 -162 2*w+28 12 5" fill="accent"/>
    <buttons at="40-w -204, 32-w -180" n="w/30"/>
    <g repeat="3 40 0" at="w*.3 -186 1 r*30-15"><rect d="-13 -5 26 10 5" fill="main"/><path d="M0 0V-36" stroke="slate 6"/><oval d="0 -40 9" fill="accent|red|gold"/></g>
    <thing name="computer" at="0 -200"/>
  </part>
  <part name="spike-crystals"><glow d="0 -50 150 130" fill="beam/40"/><crystal at="-20 0 .5 -30, 22 0 .6 24, 0 4 .8" c="beam"/></part>
  <part name="pod-chair">
    <piece>
      <contact w="90"/><path d="M-56 0Q-10 -20 -12 -100H12Q10 -20 56 0Z" cel="steel"/>
      <path d="M-70 -340C-140 -320 -130 -80 -20 -84H50Q80 -90 80 -120H-30Q-50 -220 -40 -320Z" cel="paper" shift="8 -6"/>
      <path d="M-50 -306Q-74 -200 -44 -116H62" stroke="accent 26"/><seat name="chair" at="0 4"/>
    </piece>
  </part>

  <g when="indoors">
    <room>
      <g repeat="3 0 260"><g repeat="9 260 0" at="-200 50"><rect d="6 6 248 248 20" fill="wall+14"/><oval d="26 26 4, 234 26 4, 26 234 4, 234 234 4" fill="wall-70"/></g></g>
    </room>
    <floor-plain><flagstones/><oval d="960 970 640 92" fill="floor+16"/><oval d="960 970 600 80" stroke="beam/70 6" light="own"/></floor-plain>
    <skirting c="main"/><ceiling c="main"/><rect repeat="10 230 0" d="-150 8 150 14 7, -150 802 150 8 4" fill="beam" light="own"/>
    <path d="M560 130H1360Q1460 130 1480 240L1510 500Q1520 620 1400 620H520Q400 620 410 500L440 240Q460 130 560 130Z" stroke="main 60"/>
    <path d="M560 130H1360Q1460 130 1480 240L1510 500Q1520 620 1400 620H520Q400 620 410 500L440 240Q460 130 560 130Z" stroke="paper-15 22">
      <g light="own">
        <deep-space at="400 120" w="1120" h="510"/><ringed-planet at="1260 270 .8 -16"/><oval d="850 230 26" cel="steel" shift="-8 -5"/>
        <oval d="700 1060 560" fill="water" stroke="aqua/45 22"><cloud d="560 570 110 30 9, 850 560 80 26 8" fill="sage"/></oval>
      </g>
      <path d="M740 120L700 630M1180 120L1220 630" stroke="paper-15 14"/>
    </path>
    <thing name="window" at="960 360"/><thing name="sky" at="1260 270"/>
    <g at="180 820">
      <rect d="-140 -560 280 580 70" fill="main"/><rect d="-108 -520 216 520 46" fill="wall+40"><path d="M0 -520V-300L24 -270V-200L0 -170V0" stroke="main 7"/><path repeat="7 40 0" d="M-130 0l36 -50" stroke="accent 18"/></rect>
      <oval d="-50 -400 28, 50 -400 28" fill="beam" stroke="main 7" light="own"/><rect d="-40 -600 80 20 10" fill="#ff8a7a" light="own"/>
      <doorway at="-104 -510" size="208 510" fill="wall+40"/><thing name="door" at="0 -300"/>
    </g>
    <screen at="1750 230" w="230" h="170" c="#203858"><oval d="0 0 70, 0 0 44, 0 0 18" stroke="beam/70 3"/><path d="M0 0L70 -30A76 76 0 0 0 30 -70Z" fill="beam/45"/><oval d="-30 26 5, 40 -36 5" fill="accent"/></screen>
    <screen at="1690 420" w="110" h="90" c="#203858"><pulse c="beam"/></screen><screen at="1824 420" w="100" h="90" c="#203858"><bar-chart w="80"/></screen><dial repeat="3 76 0" at="1676 540"/>
    <console at="1770 850" w="170"/><console at="960 850" w="380"/><glow when="dark" d="960 640 700 260" fill="beam/24"/><rim at="960 200"/>
    <pod-chair at="640 954, 1280 954 -1"/>
    <piece at="960 964">
      <contact w="110"/><path d="M-70 0Q-20 -60 -50 -170H50Q20 -60 70 0Z" cel="steel"/><rect d="-130 -192 260 26 13" cel="paper" shift="0 -7"/>
      <g light="own"><path d="M20 -192L-6 -280H106L80 -192Z" fill="beam/0 beam/55" fade="0 -280 0 -192"/><oval d="50 -262 26, 50 -262 44 10" stroke="beam 3"/></g><surface name="table" at="-66 -192" size="100"/>
    </piece>
    <front><g at="0 0, 1920 0 -1"><path d="M-200 860H10L200 1080V1180H-200Z" fill="main*48"/><path d="M10 910L140 1060" stroke="beam/70 6" light="own"/></g></front>
  </g>
  <g when="outdoors">
    <far light="own"><deep-space at="-200 -100"/><ringed-planet at="620 230 1.1 -16"/><oval d="1060 150 40" cel="aqua" shift="-12 -8"/><thing name="sky" at="620 230"/></far>
    <far><path d="M-200 830V660L40 560L200 680L420 600L640 720L900 640L1100 730L1500 600L1800 700L2120 580V830Z" cel="violet+10" shift="-50 10"/></far>
    <path d="M-200 800Q500 750 1000 790T2120 780V1180H-200Z" fill="lilac+25"/>
    <g at="240 880, 760 840 .6, 1040 1040 1.2, 380 1060 .8, 1700 1030"><oval d="0 0 110 22" fill="lilac+45"/><oval d="0 -2 90 14" cel="lilac-20" shift="0 8"/></g>
    <g at="1540 850" light="lamp">
      <contact w="320"/><path at="0 0, 0 0 -1" d="M150 -330C290 -270 310 -120 290 0C250 -90 210 -110 140 -120Z" cel="accent"/>
      <path d="M-160 0C-250 -360 -160 -680 0 -860C160 -680 250 -360 160 0Z" cel="paper" shift="-44 0"><path d="M-200 -880H200V-700Q0 -670 -200 -700Z" fill="accent"/><rect d="-220 -40 440 40" fill="main"/></path>
      <oval d="0 -600 48" fill="beam" stroke="main 14" light="own"/><rect d="-96 -490 192 490 60" fill="wall" stroke="main 14"/><buttons at="-40 -400" n="4"/>
      <doorway at="-90 -480" size="180 480" fill="wall"/><thing name="door" at="0 -280"/><rim at="0 -600"/><glow when="dark" d="-200 90 560 90" fill="beam/30"/>
    </g>
    <g at="150 880"><path d="M0 0V-380" stroke="paper 7"/><path d="M4 -380q40 -16 76 0t74 0v96q-38 16 -74 0t-76 0Z" cel="accent"/><twinkle at="78 -332 2.4"/></g>
    <spike-crystals at="340 860, 1210 850 .7"/><rock at="90 850 1.4, 1130 830 .6" c="violet+25"/><boulder-seat at="520 950, 980 950 -1" c="lilac-10"/><front><rock at="20 1130 2.4, 1920 1140 2.2" c="#3c3068"/></front>
  </g>
</set>
