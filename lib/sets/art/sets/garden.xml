<set>
  <part name="sunflower" h="300">
    <path d="M0 0Q12 {-h/2} 0 {-h}" stroke="leaf 8"/><leaf at="5 -h*.35 .7 -30, 5 -h*.55 .66 -150, 4 -h*.72 .5 -36"/>
    <g unless="snow" at="0 -h"><leaf repeat="12" at="0 0 .5 i*30" c="gold"/><oval d="0 0 21" cel="walnut" shift="-4 -4"/></g>
  </part>

  <open-sky x="1160"/>
  <far>
    <hills at="0 790" haze="50"/>
    <g haze="34"><gabled-house at="900 760 .6" w="280" h="330" c="rose"/><house at="1120 760 .55" w="380" h="300" c="honey"/><treeline at="0 760"/></g>
  </far>
  <rect d="-200 800 2320 380" fill="grass"><path repeat="8 330 0" d="M-100 800h150l{(i-3.5)*60} 380h-190Z" fill="grass+9"/></rect>
  <pickets at="520 826" w="1620"/>
  <rect d="-200 150 740 700" fill="wall"><bricks at="-200 170" w="740" h="660" n="22" c="wall-30"/></rect><rect d="-200 150 740 24" fill="plum/12"/>
  <path d="M-200 -100H400L600 156H-200Z" fill="roof"><g repeat="5 0 50"><path repeat="14 60 0" d="M{-200+j%2*30} -80a30 26 0 0 0 60 0" stroke="roof-60 4"/></g></path>
  <door at="330 850" c="main" light="lamp"><oval d="0 -390 44" fill="lamp" stroke="china 9" light="own"/></door><house-window at="70 400 1.9" c="wall"/><thing name="window" at="70 490"/>
  <flowering-bush at="70 606" w="76"/><rect d="-6 590 152 40 5" cel="accent"/><lantern at="496 460"/><path d="M550 850Q570 700 550 560T550 300" stroke="bark 7"/><rect d="190 846 280 20 6" fill="stone"/>
  <g at="180 306, 230 268, 300 256, 370 258, 440 268, 506 290, 540 240, 548 340, 560 520, 548 580, 560 640, 544 700, 556 760"><cloud d="0 0 48 34 8" fill="leaf|foliage"/><bloom unless="snow" at="-18 -6, 20 8" size="10" c="accent+25"/></g>
  <g at="1700 836">
    <path d="M-170 0V-270L0 -400L170 -270V0Z" fill="mint/85" stroke="paper 12">
      <plant at="-110 -120 .9, 110 -120" haze="25"/><rect d="-170 -120 340 120" fill="mint-20"/><path d="M-56 0V-400M56 0V-400M-170 -270H170M-170 -120H-56M56 -120H170" stroke="paper 8"/>
      <path d="M-140 -170L-90 -250M80 -290L110 -330" stroke="white/55 9"/>
    </path>
  </g>
  <great-tree at="1990 890 -.95"/><sunflower at="1370 850, 1440 856 1.15, 1500 852 .85"/><thing name="flowers" at="1440 560"/>
  <flowering-bush at="660 856, 900 850 .8, 1220 854 .95"/><g unless="snow"><tulip repeat="18 42 0" at="600 874+r*10" h="36+s*26"/></g>
  <oval at="340 900, 390 944, 330 996, 420 1056" d="0 0 64+i*6 14+i*2" cel="stone+30" shift="0 -5"/><meadow at="400 900" w="1700" h="200" n="26"/>
  <g at="1590 900"><path d="M-30 -40C-70 -70 -70 -6 -30 -16M26 -20L70 -62" stroke="main-30 8"/><rect d="-32 -58 64 58 8" cel="main"/><path d="M62 -72l18 18" stroke="main 10"/></g>
  <middle><fairy-lights at="560 190" w="1240" sag="66" n="22"/><glow when="dark" d="1000 960 520 80" fill="amber/40"/><butterfly at="760 690 1 20, 1320 520 .9 -20"/><fireflies at="560 480" w="1200" n="12"/></middle>
  <puddles/><chair at="760 954, 1280 954 -1" c="main-70"/><round-table at="1020 966" c="accent"><lantern at="56 0"/></round-table>
  <leafy-corners/>
</set>
