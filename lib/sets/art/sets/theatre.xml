<set>
  <part name="hung-star"><path d="M0 -400V0" stroke="paper/45 2"/><path d="M0 -30L9 -9L31 -8L14 6L19 28L0 15L-19 28L-14 6L-31 -8L-9 -9Z" cel="gold" shift="-4 -3"/></part>

  <room><rect d="-200 -100 2320 920" fill="wall-50 wall rose" fade="0 0 0 800"/><stars at="-200 0" n="70"/></room>
  <path d="M1380 -100V180" stroke="paper/45 2"/><path d="M1380 170A84 84 0 1 0 1450 300A70 70 0 0 1 1380 170Z" cel="lamp" shift="6 -4"/>
  <hung-star at="520 290, 700 220 .7, 930 260 .85, 1130 200 .6, 1560 330 .7"/><puff at="620 380 1.3, 1250 400 -1.1" c="paper/70"/>
  <far><hills at="0 860" c="main+30"/><oval d="420 860 480 170, 1520 860 520 160" fill="main"/></far>
  <gabled-house at="1330 730 .36" w="280" h="260" c="china"/><pine-tree at="420 800 .6, 540 810 .4, 1620 800 .5" c="main-60"/>
  <floor-planks/><curtain at="-30 -20 2.9, 1950 -20 -2.9" h="306"/><curtain at="-260 -20 2.9, 2180 -20 -2.9" h="306"/>
  <path repeat="8 300 0" d="M-240 -100H60V50Q-90 170 -240 50Z" cel="accent" shift="0 -22" stroke="gold 8"/><oval repeat="8 300 0" d="60 70 11 24" fill="gold"/>
  <middle light="own">
    <path at="0 0, 1920 0 -1" d="M380 100h50L1240 980H560Z" fill="bulb/34 bulb/6" fade="0 100 0 980"/><oval d="960 976 480 62" fill="bulb/30"/><rim at="960 100"/>
  </middle>
  <stool at="640 952, 1280 952 -1"/><side-table at="1500 950" c="gold-30"><vase at="26 0" c="china"/></side-table>
  <front>
    <rect d="-200 1056 2320 130" fill="walnut*50"/>
    <g repeat="9 230 0" at="40 1060"><glow d="0 -20 100 60" fill="lamp/55"/><path d="M-36 0a36 30 0 0 1 72 0Z" fill="gold*55"/></g>
  </front>
</set>
