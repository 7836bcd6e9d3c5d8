<set>
  <!-- Stands on the middle of its sill. -->
  <part name="stained-glass" w="80" h="400">
    <path d="M{-w} 0V{w*1.3-h}Q{-w} {w*.4-h} 0 {-h}Q{w} {w*.4-h} {w} {w*1.3-h}V0Z" stroke="wall+45 18">
      <g light="own">
        <rect d="-w -h 2*w h" fill="main+25"/>
        <g repeat="h/40+2 0 -40"><path repeat="w/30+2 60 0" at="-w-j%2*30 0" d="M0 -40L30 0L0 40L-30 0Z" fill="honey?rose?aqua?main+30?lilac?mint" stroke="iron/70 3"/></g>
        <bloom at="0 w*1.4-h" size="w*.5" c="red"/><rect when="dark" d="-w -h 2*w h" fill="zenith/50"/>
      </g>
    </path>
    <rect d="-w-22 0 2*w+44 18 5" fill="wall+45"/><thing name="window" at="0 -h/2"/>
  </part>

  <room><bricks at="-200 0" w="2320" h="780" n="50" size="1.8" c="wall-26"/></room><floor-checks other="floor+34"/><skirting c="wall-50"/>
  <path d="M700 822V330Q700 80 960 0Q1220 80 1220 330V822Z" fill="wall-44" stroke="wall+40 28"/>
  <stained-glass at="960 520" w="130" h="420"/><stained-glass at="510 560, 1410 560"/>
  <g at="330 0, 1590 0"><rect d="-36 -100 72 920" cel="wall+40" shift="-18 0"/><rect d="-50 190 100 28 6, -50 770 100 56 6" fill="wall+10"/><path d="M0 190Q20 20 190 -60M0 190Q-20 20 -190 -60" stroke="wall+40 26"/></g>
  <door at="140 820" c="walnut+14" frame="wall+45"/>
  <g at="1790 822">
    <rect repeat="7 36 0" d="-124 -640+(i-3)*(i-3)*18 30 400-(i-3)*(i-3)*18 14" cel="gold-15"/><path repeat="7 36 0" d="M-117 -330l8 -18l8 18Z" fill="walnut-80"/>
    <panelling at="-140 -270" n="2" h="270" c="walnut+14"/><rect d="-150 -284 300 22 5" fill="walnut+30"/>
  </g>
  <rect d="680 812 560 30" fill="wall+25"/><rect d="680 842 560 18" fill="wall-50"/>
  <path d="M860 812H1060L1190 1180H730Z" fill="accent"><rect d="700 842 520 18" fill="plum/18"/><path d="M874 812L756 1180M1046 812L1164 1180" stroke="gold 6"/></path>
  <g at="960 820">
    <rect d="-150 -180 300 180" cel="wall+30"/><path d="M-166 -196H166V-110a20.75 14 0 0 1 -41.5 0H-124.5a20.75 14 0 0 1 -41.5 0Z" fill="paper"/><path d="M-40 -196H40V-60L0 -36L-40 -60Z" fill="main"/>
    <path d="M0 -160V-84M-22 -136H22" stroke="gold 8"/><candle at="-120 -196, 120 -196" h="80"/><vase at="-60 -196 .8, 60 -196 .8" c="gold"/><thing name="table" at="0 -190"/>
  </g>
  <sunbeam at="430 180, 1330 180" w="160" h="380" drop="260"/><chandelier at="640 -20 .8, 1280 -20 .8" drop="120"/>
  <bench at="490 946, 1430 946" c="walnut+16" legs="walnut-40"/>
  <leafy-corners/>
</set>
