<set>
  <part name="masonry" w="2320" h="920" c="wall">
    <rect d="0 0 w h" fill="c-30"><g repeat="h/70+1 0 70"><rect repeat="w/150+2 150 0" d="3-j%2*75 3 144 64 9" fill="c+14?c+24?c-14?c+8"/></g></rect>
  </part>
  <part name="banner" c="accent" h="300">
    <path d="M-60 0H60V{h}L0 {h-44}L-60 {h}Z" cel="c"><path d="M-46 0V{h}M46 0V{h}" stroke="gold 5"/></path>
    <path at="0 h*.42" d="M-28 18L-32 -18L-14 -2L0 -26L14 -2L32 -18L28 18Z" fill="gold"/><path d="M-76 0H76" stroke="gold-50 10"/>
  </part>
  <part name="armour">
    <contact w="76"/><rect d="-66 -30 132 30 5" fill="wall-70"/><path d="M84 -30V-520" stroke="walnut 8"/><path d="M84 -570l12 46h-24ZM84 -510q50 -20 44 30q6 50 -44 24Z" fill="steel"/>
    <path d="M-22 -40V-200M22 -40V-200M-56 -330L-64 -220M56 -330L80 -250" stroke="steel-40 29"/><oval d="-22 -124 18, 22 -124 18" fill="steel+20"/>
    <path d="M-52 -350H52Q56 -280 36 -240L50 -186H-50L-36 -240Q-56 -280 -52 -350Z" cel="steel" shift="-14 0"/><oval d="-56 -336 25 20, 56 -336 25 20" fill="steel+20"/>
    <path d="M0 -440C0 -500 60 -490 60 -440Q30 -466 0 -440Z" fill="accent"/><rect d="-36 -446 72 96 32" cel="steel"/><path d="M-22 -408H22M-12 -388v16M0 -388v16M12 -388v16" stroke="iron 6"/>
    <thing name="armour" at="0 -340"/>
  </part>
  <part name="great-door">
    <path d="M-130 0V-400C-130 -590 130 -590 130 -400V0" stroke="wall-70 44"/>
    <path d="M-116 0V-400C-116 -570 116 -570 116 -400V0Z" fill="walnut+12">
      <boards at="-116 -560" w="232" h="560" gap="46" c="walnut-80"/><g at="0 -400, 0 -130"><rect d="-116 0 232 20" fill="iron"/><oval repeat="5 46 0" d="-92 10 4" fill="steel"/></g>
    </path>
    <oval d="-70 -250 18" stroke="iron 7"/><doorway at="-112 -470" size="224 470" fill="walnut+12"/><thing name="door" at="0 -300"/>
  </part>
  <part name="turret" w="110" h="600">
    <masonry at="-w -h" w="2*w" h="h"/><rect d="w*.55 -h w*.45 h" fill="plum/12"/><rect d="-w-16 -h-30 2*w+32 44 6" fill="wall-40"/>
    <path d="M{-w-28} {-h-28}Q{-w*.3} {-h-110} 0 {-h-w*2.2}Q{w*.3} {-h-110} {w+28} {-h-28}Z" cel="main" shift="-30 0"/>
    <path d="M0 {-h-w*2.2}v-56" stroke="iron 4"/><path d="M2 {-h-w*2.2-56}l60 16l-60 16Z" fill="accent"/>
    <path at="0 150-h" d="M-20 0V-56Q0 -90 20 -56V0Z" fill="iron"><rect when="dark" d="-20 -90 40 90" fill="lamp" light="own"/></path>
  </part>

  <g when="indoors">
    <room><masonry at="-200 -100"/></room><floor-plain><flagstones/></floor-plain>
    <window at="450 170, 1290 170" w="180" h="400" arch="170" c="wall+45"><view-hills at="i*160-80 10 .8"/></window>
    <path d="M790 820V220Q960 60 1130 220V820Z" fill="accent-70"><path repeat="6 56 0" d="M820 100V820" stroke="accent-120 10"/></path>
    <path d="M770 240Q960 20 1150 240Q1100 280 1054 226Q1006 270 960 216Q914 270 866 226Q820 280 770 240Z" fill="accent" stroke="gold 8"/>
    <g at="340 0, 720 0, 1200 0, 1580 0">
      <rect d="-36 -100 72 920" cel="wall+48" shift="-18 0"/><rect d="-50 96 100 30 6, -50 770 100 56 6" fill="wall+14"/><wall-torch at="0 330"/>
    </g>
    <great-door at="150 820"/><banner at="1774 40 .7, 150 20 .7"/><path d="M1660 820V400C1660 250 1890 250 1890 400V820Z" fill="main-110" stroke="wall+40 16"/><armour at="1764 850"/>
    <path d="M740 816H1180L1200 850H720Z" fill="wall+25"/><rect d="720 850 480 22" fill="wall-40"/>
    <path d="M840 816H1080L1260 1180H660Z" fill="accent"><path d="M856 816L690 1180M1064 816L1230 1180" stroke="gold 7"/><rect d="700 850 520 22" fill="plum/18"/></path>
    <sunbeam at="450 170, 1290 170" w="180" h="400" drop="250"/><glow when="dark" d="960 960 760 90" fill="amber/30"/>
    <piece at="960 936">
      <contact w="150"/><path d="M-100 -100V-400Q-60 -400 -50 -440Q0 -490 50 -440Q60 -400 100 -400V-100Z" cel="gold" stroke="gold-40 6"/>
      <rect d="-72 -390 144 280 50" cel="main"/><oval d="0 -426 11" fill="red"/><rect d="-104 -104 208 60 8" cel="gold-20"/><rect d="-92 -132 184 36 16" cel="main+14" shift="0 -8"/>
      <g at="-112 0, 112 0"><rect d="-14 -196 28 196 8" cel="gold"/><oval d="0 -200 21" cel="gold" shift="-5 -5"/></g><seat name="throne" at="-6 6"/>
    </piece>
    <stool at="1330 954 -1, 330 954" c="main"/><table at="560 960" w="120" c="walnut+10"><candle at="80 0" h="70"/><fruit-bowl at="20 0 .8" c="gold"/></table>
    <bunting at="340 96, 1200 96" w="380" n="7" sag="24"/><front><barrel at="10 1170 1.5" haze="66 #34244c"/><crate at="1900 1150 1.9 -4" haze="66 #34244c"/></front>
  </g>
  <g when="outdoors">
    <open-sky x="1560"/><far><hills at="0 790" haze="52"/><treeline at="0 830" haze="34"/></far>
    <g haze="26"><turret at="560 840 .8, 1130 840 .74" w="90" h="760"/></g>
    <masonry at="260 380" w="1160" h="470" c="wall-60"/><rect repeat="12 100 0" d="260 330 60 54 5" fill="wall-60"/><masonry at="640 250" w="400" h="600"/><rect repeat="5 88 0" d="634 200 60 60 5" fill="wall+10"/>
    <turret at="230 850, 1400 850" h="570"/>
    <g light="lamp"><great-door at="840 850"/><banner at="490 420 .8, 1170 420 .8"/></g><wall-torch at="650 540, 1030 540"/><vine at="330 420, 356 470 -1, 1300 440" n="12"/>
    <path d="M-200 846H2120V1180H-200Z" fill="grass"/><path d="M720 846H960Q1000 900 2120 930V1060Q900 1030 -200 1060V930Q680 900 720 846Z" fill="earth"/>
    <rect repeat="30" d="r*2000 940+s*80 40 12 6" fill="earth-34"/><meadow at="-200 860" h="40"/><flowering-bush at="420 870, 1180 866, 60 880 1.2"/><pine-tree at="1720 880 1.1, 1900 900 1.4"/>
    <puddles/><glow when="dark" d="840 930 520 80" fill="amber/40"/><settle at="1400 946" c="stone+25"/><grassy-corners/>
  </g>
</set>
