<set>
  <part name="mesa" w="200" h="300">
    <path d="M{-w*1.7} 0L{-w*1.1} {-h*.36}L{-w} {-h+16}Q{-w} {-h} {20-w} {-h}H{w*.8}L{w} {-h*.4}L{w*1.7} 0Z" cel="main" shift="-w*.3 0">
      <rect d="-w*2 -h*.8 w*4 h*.06, -w*2 -h*.56 w*4 h*.1, -w*2 -h*.28 w*4 h*.05" fill="sand/30"/>
    </path>
  </part>
  <part name="saguaro">
    <contact w="80"/><path d="M0 -34V-480M0 -200H-60Q-100 -200 -100 -250V-340M0 -270H56Q96 -270 96 -316V-390" stroke="leaf 66"/>
    <path d="M-12 -20V-486M14 -20V-486M-100 -250V-346M96 -316V-396" stroke="leaf-60 5"/><bloom at="10 -514, -104 -374" size="16" c="accent"/><thing name="plant" at="0 -300"/>
  </part>

  <open-sky x="1080" low="700"/><far when="day"><rect d="-200 380 2320 400" fill="sand/0 sand/80" fade="0 380 0 760"/></far>
  <far>
    <mesa at="760 770 .6, 1300 770 .45" haze="58"/><mesa at="360 790" h="380" haze="18"/><mesa at="1620 790" w="130" h="440" haze="18"/><mesa at="1860 790" w="50" h="340" haze="18"/>
    <path d="M-200 770Q400 730 900 770T2120 760V900H-200Z" fill="earth-30" haze="22"/><saguaro at="620 790 .2, 1180 800 .26" haze="30"/>
  </far>
  <path d="M-200 840Q300 790 900 836T2120 820V1180H-200Z" fill="earth"/><path d="M-200 1010Q500 950 1100 1030T2120 1000V1180H-200Z" fill="earth+16"/>
  <path repeat="14" at="r*1900 870+s*190" d="M0 0q40 -12 90 0t60 -2" stroke="earth-34 4"/><oval repeat="30" d="r*2000 860+s*210 3+t*6 2+t*2" fill="main/45"/>
  <saguaro at="160 900 1.1, 1790 890 -.85"/><rock at="300 900, 1660 894 .6" c="main+20"/><tuft at="420 880 1.3, 1300 870, 1540 900 1.4, 60 920 1.5" c="sage-30"/>
  <g at="1450 880"><oval d="0 -70 64" stroke="walnut 11"/><path repeat="4" at="0 -70 1 i*45+10" d="M-62 0H62" stroke="walnut 6"/><oval d="0 -70 12" fill="walnut-60"/></g>
  <g at="500 872 .9, 1120 856 .6">
    <oval d="0 -40 30 42, -38 -92 22 32, 34 -100 24 34, 66 -146 16 22" cel="sage-25"/><bloom at="-44 -126, 20 -134, 74 -170" size="9" c="accent"/>
  </g>
  <puddles/><boulder-seat at="640 950, 1240 950 -1" c="main+25"/><piece when="dark" at="940 950"><campfire/></piece>
  <front><leaf at="30 1120 2.4 -110, 30 1120 2.6 -76, 30 1120 2.3 -44, 30 1120 2 -18, 1900 1130 2.5 -100, 1900 1130 2.3 -134, 1900 1130 2 -160" c="#3f6c64"/></front>
</set>
