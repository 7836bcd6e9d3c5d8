<set>
  <part name="trunk" w="30" c="bark">
    <path d="M{-w*1.7} 0Q{-w} -20 {-w} -140L{-w*.7} -1000H{w*.7}L{w} -140Q{w} -20 {w*1.7} 0Z" cel="c" shift="-w*.5 0"/>
    <path d="M0 {-430-r*120}q{w*2} -30 {w*3.4} -150M0 {-520-s*100}q{-w*2} -20 {-w*3} -130" stroke="c w*.5"/>
  </part>

  <open-sky x="1040" low="700"/>
  <far>
    <rect d="-200 -100 2320 900" fill="foliage/10 foliage/30 foliage/70" fade="0 0 0 760" haze="50"/><rect d="-200 640 2320 200" fill="foliage" haze="66"/>
    <pine-tree repeat="15 160 0" at="-160+r*50 770 .6+s*.34" c="teal" haze="50"/><rect d="-200 740 2320 200" fill="foliage" haze="40"/>
    <g haze="42"><trunk at="60 780, 330 770, 560 784, 760 770 .9, 1290 776, 1500 770, 1760 780" w="20" c="fir"/><cloud repeat="9 290 0" d="-160 120+r*70-(i%5)*(i%5)*9 190 110 11" fill="foliage"/></g>
    <g haze="22"><treeline at="0 850" c="foliage-10"/><trunk at="450 836, 1420 834 -1, 1640 840" w="32"/><cloud repeat="8 330 0" d="-140 10+r*50 220 110 12" fill="foliage-20"/></g>
  </far>
  <path d="M-200 830Q400 800 960 826T2120 820V1180H-200Z" fill="grass"/>
  <path d="M-200 950Q400 900 820 890Q960 860 930 824H1010Q1100 870 1140 890Q1600 900 2120 950V1050Q960 1080 -200 1050Z" fill="earth-20"/>
  <leaf repeat="22" at="r*1900 930+s*110 .2 t*360" c="copper?honey?leaf"/><meadow at="-200 846" h="46"/>
  <great-tree at="150 900 1.1"/><great-tree at="1830 896 -1.15"/><vine at="520 110, 570 90 -1, 1300 100, 1350 110 -1" n="7"/>
  <fern at="340 890 1.1, 1650 890 1.2, 690 856 .7, 1250 860 .7"/><toadstool at="280 916 1.2, 330 922 .7, 1700 920 1"/><rock at="1540 884" w="56"/>
  <g when="camp" at="1380 880" light="lamp">
    <path d="M-60 -330H150L330 0H-60Z" fill="accent-70"/><path d="M-250 0L-60 -330L130 0Z" fill="accent"/><path d="M-150 0Q-80 -110 -60 -260Q-40 -110 30 0Z" fill="accent-260"/>
    <path d="M-60 -330V-356M-60 -330L-330 0" stroke="china 3"/><thing name="tent" at="-60 -160"/>
  </g>
  <middle>
    <path when="clear" at="760 0, 1010 0, 1180 0" d="M0 60h{60+r*50}L{-130+r*60} 1000h-190Z" fill="shine/0 shine/26 shine/0" fade="0 60 0 1000" light="own"/>
    <glow when="night" d="900 960 620 90" fill="shine/26"/><fireflies at="140 380" h="500" n="26"/><butterfly at="600 700 1 20" c="aqua"/>
  </middle>
  <puddles/><log-seat at="680 946"/><piece when="camp" at="1110 950"><campfire/></piece><boulder-seat at="1400 952 -1"/><rim at="1040 170"/>
  <grassy-corners c="#245450"/>
</set>
