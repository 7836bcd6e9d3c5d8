<set>
  <room><stripes c="wall+35"/></room><far><rect d="-200 620 2320 201" fill="main+22"/><rect d="-200 606 2320 22" fill="paper"/></far><skirting c="main-30"/><floor-checks other="floor+24"/><ceiling/>
  <plain-door at="130 820" c="main" frame="paper"/><first-aid at="130 200 1.2"/>
  <g at="400 300">
    <rect d="-70 -104 150 220 6" fill="plum/9"/><rect d="-75 -110 150 220 6" fill="paper"/>
    <g repeat="4" at="0 -68+i*(54-i*3) 1-i*.21"><path repeat="i+1 52 0" at="-j*26 0 1 90*(i+j*2)" d="M14 -18H-14V18H14M-14 0H10" stroke="iron 7"/></g><thing name="board"/>
  </g>
  <screen at="620 290" w="170" h="190" c="navy">
    <path d="M0 -76V76" stroke="aqua+70 11"/><path at="0 0, 0 0 -1" repeat="5 0 23" d="M6 -56Q{44+i%5*3} -72 {52+i%5*2} -42" stroke="aqua+60 8"/>
  </screen>
  <window at="820 170" w="340" h="400" c="paper"><view-hills/></window><blind at="820 170" w="340" h="100" c="main+30"/><vase at="1100 560 .9" c="accent"/>
  <g at="520 826">
    <cupboards at="-200 0" n="3" w="132" h="200" c="blue+15"/><rect d="-210 -214 416 18 6" fill="main"/>
    <jar at="30 -214" c="paper"/><lotion at="-16 -214"/><rect d="70 -284 104 70 10" cel="leaf"/><first-aid at="120 -249 .6"/><thing name="cupboard" at="0 -200"/>
  </g>
  <path d="M1240 46V110H2120" stroke="steel-20 8"/>
  <path d="M1740 122H2120V760Q2060 780 2000 760T1880 760T1760 760Z" cel="accent+25"><path repeat="7 56 0" d="M1780 122L1790 780" stroke="accent-10 12"/><rect d="1740 122 400 50" fill="paper/70"/></path>
  <rect d="1290 420 400 44 10" fill="paper"/><buttons at="1320 442" n="3"/><landscape at="1580 250" c="paper"/>
  <screen at="1360 300" w="140" h="96" c="#24405c"><pulse/></screen><path d="M1360 356V420" stroke="slate 8"/><thing name="computer" at="1360 300"/>
  <g at="1700 880">
    <path d="M0 -8V-520M-40 -520H40M-44 -4H44" stroke="slate+20 7"/><rect d="-62 -512 44 76 14" fill="paper/80"><rect d="-62 -484 44 50" fill="aqua"/></rect>
    <path d="M-40 -436C-40 -340 -100 -340 -90 -240" stroke="aqua 3"/>
  </g>
  <big-plant at="1130 846 .6"/><sunbeam at="820 170" w="340" h="400" drop="250"/><strip-light at="520 0, 1490 -30"/>
  <piece at="1460 948">
    <contact at="-30 0" w="350"/><path d="M-300 -90V-20M240 -90V-20M-300 -50H240" stroke="slate+10 12"/><oval d="-300 -14 14, 240 -14 14" fill="iron"/><rect d="-356 -92 652 16 8" fill="steel-20"/>
    <path d="M-356 -80V-170Q-356 -190 -336 -190M300 -80V-270Q300 -290 280 -290" stroke="slate+20 13"/>
    <rect at="130 -108 1 -9" d="-10 -24 190 46 20" cel="paper"/><rect d="-348 -130 510 44 20" cel="paper" shift="0 -8"/><rect at="236 -160 1 -10" d="-54 -20 108 42 20" cel="aqua+55"/>
    <path d="M-350 -120Q-350 -136 -330 -136H70V-62H-350Z" cel="navy+30" shift="0 -10"><rect d="30 -140 40 80" fill="paper"/></path><seat name="bed" at="-190 6 -1, 110 6 -1"/>
    <berth name="bed" at="-70 6 -1"><rect d="-300 -380 660 312" fill="navy+30"/></berth>
  </piece>
  <plain-chair at="880 954"/><plain-chair at="400 954"/><side-table at="660 960" c="pine"><book-pile at="30 0 .7" n="2"/></side-table>
  <leafy-corners/>
</set>
