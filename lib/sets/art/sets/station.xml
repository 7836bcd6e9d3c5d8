<!-- A platform under its canopy, with a train standing at it. It serves for inside and out. -->
<set>
  <part name="carriage-window">
    <rect d="0 0 190 190 26" stroke="china-60 9">
      <rect d="0 0 190 190" fill="glass"/><rect when="dark" d="0 0 190 190" fill="amber lamp" fade="0 0 0 190" light="own"/>
      <rect d="-20 120 70 90 22, 140 120 70 90 22" fill="main-20"/><rect d="0 0 190 34" fill="honey"/><path d="M60 120L110 56M90 130L122 90" stroke="white/40 9"/>
    </rect>
  </part>
  <part name="trunk" c="wood"><rect d="-70 -84 140 84 10" cel="c"><rect d="-46 -84 11 84, 35 -84 11 84" fill="walnut-50"/><oval d="-4 -36 13" fill="china"/></rect></part>

  <g light="outside"><open-sky x="1500"/></g>
  <g light="lamp">
    <rect d="-200 780 2320 70" fill="iron"/><path d="M-200 300V262Q-200 236 -170 236H2120V300Z" fill="slate+20"/><rect d="-200 288 2320 524" fill="accent"/>
    <rect d="-200 330 2320 260" fill="china"/><rect d="-200 606 2320 12, -200 770 2320 8" fill="gold"/><rect d="-200 288 2320 14" fill="plum/14"/>
    <carriage-window at="-130 366, 110 366, 350 366, 590 366, 1140 366, 1380 366, 1620 366, 1860 366"/>
    <rect d="850 308 220 512 18" fill="accent-110"/><rect d="858 316 204 504 14" fill="accent-20"/><carriage-window at="886 370 .78"/><path d="M880 600v54" stroke="gold 9"/>
    <doorway at="860 318" size="200 504" fill="accent-20"/><thing name="door" at="960 520"/><thing name="window" at="1476 460"/>
  </g>
  <rect d="-200 822 2320 358" fill="floor"><flagstones top="866"/></rect><rect d="-200 822 2320 26" fill="china-20"/><rect d="-200 858 2320 9" fill="gold"/>
  <g light="lamp">
    <rect d="-200 -100 2320 170" fill="main-60"/><path repeat="58 40 0" d="M-200 64h38v58l-19 18l-19 -18Z" fill="china"/><rect d="-200 56 2320 16" fill="main"/>
    <g at="320 0, 1600 0">
      <contact at="0 892" w="56"/><path d="M0 66V860M0 230Q10 110 110 68M0 230Q-10 110 -110 68" stroke="main 16"/><path d="M-30 892L-16 850V740H16V850L30 892Z" cel="main"/>
      <rect d="-22 270 44 16 6" fill="gold"/><lantern at="0 380"/>
    </g>
    <path d="M700 72V170" stroke="iron 7"/><clock at="700 212 1.1" c="iron"/>
    <path d="M1150 72V160M1330 72V160" stroke="iron 5"/><rect d="1110 156 260 100 10" fill="iron"/><scribble at="1134 184" w="210" gap="22" c="honey"/><thing name="board" at="1240 200"/>
    <trunk at="130 900 1.2"/><trunk at="120 800" c="main"/><trunk at="1780 900" c="honey"/><bin at="1690 896 1.1"/>
  </g>
  <glow when="dark" at="320 950, 1600 950, 960 950" d="0 0 380 70" fill="lamp/36"/>
  <bench at="1300 946"/>
  <front><trunk at="10 1130 2.2, 1920 1140 2" haze="62 #34244c"/></front>
</set>
