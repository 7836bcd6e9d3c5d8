<set>
  <part name="tally"><path d="M0 0v44M13 0v44M26 0v44M39 0v44M-8 36L48 8" stroke="paper/75 4"/></part>

  <room c="wall-30"><g repeat="12 0 80"><rect repeat="15 170 0" d="-200-j%2*85 -96 163 73 10" fill="wall+12?wall+20?wall-10?wall+6"/></g></room>
  <floor-plain><flagstones/></floor-plain><ceiling c="wall-110"/>
  <window at="860 130" w="240" h="200" arch="60" bars="0" c="wall-70"><view-hills at="0 90 .7"/></window><path repeat="4 48 0" d="M908 124V322" stroke="iron+12 9"/>
  <g at="250 820">
    <rect d="-190 -560 380 560" fill="wall-230"/><glow d="0 -400 170 200" fill="amber/45"/><path repeat="9 44 0" d="M-176 -556V-4" stroke="slate+20 11"/>
    <path d="M-190 0V-560H190V0M-190 -300H190M-190 -40H190" stroke="slate 18"/><rect d="70 -336 66 74 8" cel="steel"/><path d="M103 -308v22" stroke="iron 9"/>
    <doorway at="-100 -505" size="200 505" fill="slate"/><thing name="door" at="0 -300"/>
  </g>
  <tally at="1270 260, 1340 264, 1410 258, 1290 326"/><note at="1560 290 1.4" c="china"/>
  <path d="M1770 46V560M1770 130H2120" stroke="copper-30 18"/><path d="M1770 556h-34v24" stroke="steel 9"/><path d="M1650 610H1820Q1810 680 1736 680T1650 610Z" cel="paper"/>
  <path d="M1736 680V820" stroke="steel-20 14"/><mug at="1800 610 .8" c="steel"/><thing name="sink" at="1736 620"/><path d="M1560 822a26 34 0 0 1 52 0Z" fill="plum+10"/><oval d="1580 808 2.5, 1592 808 2.5" fill="lamp" light="own"/>
  <sunbeam at="860 130" w="240" h="200" drop="490"/><pendant at="600 -40" drop="110" c="main"/>
  <piece at="1260 946">
    <contact w="380"/><path d="M-350 0V-190M350 0V-240M-350 -70H350" stroke="slate 14"/><rect d="-342 -126 684 48 18" cel="china" shift="0 -8"><rect repeat="18 40 0" d="-342 -126 12 48" fill="main/40"/></rect>
    <rect at="266 -146 1 -8" d="-66 -24 132 46 22" cel="paper"/><rect d="-344 -134 380 84 14" cel="accent" shift="0 -10"/>
    <seat name="bed" at="-190 6, 200 6 -1"/><berth name="bed" at="-30 6 -1"><rect d="-300 -380 660 324" fill="accent"/></berth>
  </piece>
  <stool at="500 954" c="wood" legs="wood-60"/><side-table at="720 962" c="main"><bowls at="30 0 .6" c="steel"/></side-table>
  <front><path at="0 0, 1920 0 -1" d="M16 -100V1180M-54 -100V1180M-124 -100V1180" stroke="iron*70 26"/></front>
</set>
