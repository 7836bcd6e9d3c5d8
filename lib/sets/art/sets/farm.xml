<set>
  <part name="bale"><rect d="-100 -122 200 122 20" cel="honey" shift="-12 -8"><path repeat="14" d="M{r*170-90} {-12-s*100}h22" stroke="honey-70 3"/><rect d="-52 -122 7 122, 46 -122 7 122" fill="walnut"/></rect></part>
  <part name="sheep">
    <path d="M-24 -20V0M24 -20V0" stroke="iron 8"/><cloud d="0 -42 44 26 10" cel="paper" shift="-4 -5"/><oval d="50 -52 16 13, 38 -64 9 5" fill="iron+10"/><oval d="54 -55 2.5" fill="paper"/>
  </part>
  <part name="hen" c="china">
    <path d="M-6 -14V0h8M8 -14V0h8" stroke="amber 3"/><cloud d="22 -70 7 5 5" fill="red"/><path d="M-38 -58Q-14 -36 8 -48C8 -74 36 -72 34 -48C36 0 -40 4 -38 -58Z" cel="c" shift="-4 -4"/>
    <path d="M33 -58l12 4l-12 5Z" fill="amber"/><oval d="26 -56 2.2" fill="plum"/>
  </part>

  <open-sky x="1300" low="640"/>
  <far>
    <hills at="0 760" haze="48"/>
    <g haze="24">
      <path d="M-200 700Q800 600 1400 650T2120 640V840H-200Z" fill="grass-14"/>
      <path unless="snow" d="M1300 644Q1700 680 2120 640V760H1100Z" fill="honey"><path repeat="10 110 0" d="M1300 640l-190 130" stroke="honey-50 6"/></path>
      <sheep at="930 716 .6, 1060 740 -.7, 830 750 .7"/><tree at="1180 660 .3"/>
      <g at="1620 680"><path d="M-40 0L-24 -190H24L40 0Z" cel="china"/><path d="M-32 -186Q0 -240 32 -186Z" fill="roof"/><path repeat="4" at="0 -186 1 i*90+24" d="M-2 0V-130H28V-34H2V0Z" fill="wood"/></g>
    </g>
  </far>
  <path d="M-200 800Q900 770 2120 800V1180H-200Z" fill="grass"/><path d="M-200 850H700Q1000 910 2120 920V1060Q960 1030 -200 1066Z" fill="earth"/>
  <g at="700 846"><path d="M0 -100H1420M0 -48H1420" stroke="china 13"/><rect repeat="9 170 0" d="60 -134 22 138 6" cel="china" shift="-7 0"/><thing name="fence" at="500 -80"/></g>
  <g at="340 856" light="lamp">
    <path d="M-360 0V-520L-250 -720L0 -820L250 -720L360 -520V0Z" fill="wall"><boards at="-360 -830" w="720" h="830" gap="48" c="wall-50"/></path>
    <path d="M-384 -496L-258 -728L0 -830L258 -728L384 -496" stroke="china 26"/><oval d="0 -670 54" fill="walnut-120" stroke="china 13"><cloud d="0 -626 56 20 9" fill="honey"/></oval>
    <rect d="-130 -510 260 506" fill="wall-50" stroke="china 18"/><path d="M-130 -256H130M-126 -252L126 -8M126 -252L-126 -8" stroke="china 14"/><lantern at="220 -380"/>
    <doorway at="-120 -500" size="240 500" fill="wall-50"/><thing name="door" at="0 -300"/>
  </g>
  <meadow at="700 850" w="1400" h="50" n="18"/><meadow at="-200 1070" h="44" n="16"/><oval repeat="22" d="r*2000 930+s*90 6+t*9 3+t*2" fill="earth-40"/>
  <great-tree at="1960 890 -.9"/><bale at="60 890 .8, 50 794 .7" light="lamp"/><hen at="640 900 1.1"/><hen at="1660 912 -1.1" c="copper"/><puddles/>
  <middle><glow when="dark" d="900 960 620 84" fill="amber/36"/><butterfly at="800 660 1 20"/><fireflies at="700 500" w="1100" n="10"/></middle>
  <piece at="900 950, 1400 950 -1"><contact w="116"/><bale/><seat name="stool" at="0 6"/></piece>
  <piece at="1150 962"><contact w="84"/><crate w="140" h="130" c="accent"/><surface name="table" at="0 -130" size="110"/></piece>
  <grassy-corners/>
</set>
