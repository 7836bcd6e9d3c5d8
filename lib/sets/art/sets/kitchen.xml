<set>
  <part name="fridge" c="china">
    <rect d="-96 -470 208 470 30" fill="plum/9"/><rect d="-106 -480 212 474 34" cel="c" shift="-18 0"><rect d="-106 -330 212 6" fill="c-110"/></rect>
    <path d="M-78 -410v52M-78 -296v96" stroke="steel-30 10"/><note at="14 -250"/><note at="30 -402 .8"/><oval d="-30 -180 7, 50 -170 7" fill="accent"/>
    <rect d="-86 -8 30 10, 56 -8 30 10" fill="slate"/><thing name="fridge" at="0 -300"/>
  </part>
  <part name="range">
    <rect d="-130 -206 260 206 8" cel="accent" shift="-12 0"/><rect d="-136 -214 272 16 6" fill="iron+10"/><oval repeat="5 46 0" d="-92 -176 10" fill="china"/>
    <rect d="-104 -132 208 106 12" fill="accent-100"/><rect d="-88 -118 176 78 8" fill="amber #f08a4a" fade="0 -118 0 -40" light="own"><loaf at="0 -48"/></rect>
    <path d="M-90 -146H90" stroke="steel+30 8"/><stockpot at="-56 -214" c="main"/><steam at="-62 -296"/><teapot at="66 -214 .85" c="honey"/>
    <rect d="-56 -780 112 200" cel="copper" shift="-16 0"/><path d="M-56 -590H56L144 -490H-144Z" cel="copper" shift="-22 0"/>
    <rect d="-152 -494 304 24 7" fill="copper+25"/><oval repeat="7 44 0" d="-132 -482 3.5" fill="copper-90"/><thing name="oven" at="0 -160"/>
  </part>
  <part name="bread-oven">
    <rect d="-60 -790 120 260" fill="brick-30"><bricks at="-70 -790" w="150" h="260" n="7" c="brick+16"/></rect>
    <path d="M-170 0V-400C-170 -620 170 -620 170 -400V0Z" cel="brick" shift="-22 0"><bricks at="-180 -560" w="380" h="560" n="30" c="brick+20|brick-40"/></path>
    <path d="M-100 -230V-320C-100 -440 100 -440 100 -320V-230Z" stroke="sand 22">
      <g light="own"><rect d="-100 -420 200 200" fill="#a03c38 #ffb050" fade="0 -420 0 -240"/><flame at="-62 -236 1.6, 66 -236 -1.9, 0 -250 2"/></g>
      <loaf at="-34 -240 .7, 36 -240 .7" c="crust-70"/>
    </path>
    <glow d="0 -300 260 220" fill="amber/38"/><rect d="-150 -230 300 24 6" fill="stone+20"/>
    <path d="M-96 0V-100Q0 -190 96 -100V0Z" fill="brick-220"><oval at="-64 -20, -21 -20, 22 -20, 65 -20, -42 -57, 0 -57, 43 -57, -21 -94, 22 -94" d="0 0 18" fill="pine" stroke="bark 5"/></path>
    <thing name="oven" at="0 -300"/>
  </part>
  <part name="sack">
    <contact w="64"/><path d="M-54 0C-70 -60 -54 -110 -24 -124L-36 -150Q0 -138 36 -150L24 -124C54 -110 70 -60 54 0Z" cel="china-25" shift="-14 0"/>
    <path d="M-24 -124H24" stroke="wood 6"/><leaf at="0 -34 .4 -90, 0 -34 .32 -140, 0 -34 .32 -40" c="honey"/>
  </part>

  <room><stripes c="wall-16"/></room><floor-checks other="floor+32"/><skirting/><ceiling c="wood-30"/>
  <door at="140 820" c="main+15"/><clock at="140 170 .95"/><coat-hooks at="-100 380"/>
  <tiling at="540 470" w="1580" h="150" c="tile"/><rect d="540 462 1580 12" fill="main+25"/>
  <window at="690 190" w="380" h="350" bars="2"><view-any/></window><blind at="690 190" w="380" h="70"/><plant at="740 530 .5" pot="china"/><cactus at="1030 530 .55"/>
  <cupboards at="540 806" n="13" w="122" h="180"/><rect d="548 804 1572 18" fill="main-150"/><rect d="528 610 1592 22 6" fill="pine"/>
  <path d="M880 610V566Q880 544 902 544T924 572" stroke="copper 9"/><path d="M850 610v-16h-12M910 610v-16h12" stroke="copper 7"/>
  <rect d="770 606 224 86 14" cel="paper" shift="-10 -8"/><path d="M918 606h48v110h-48Z" fill="accent"><rect d="918 690 48 6, 918 702 48 4" fill="china"/></path>
  <thing name="sink" at="880 600"/><thing name="counter" at="1150 610"/><thing name="cupboard" at="620 700"/>
  <utensils at="1190 610"/><bowls at="610 610"/>
  <path d="M1140 250H1330" stroke="walnut 8"/><pan at="1180 246"/><pan at="1246 246" size="24" c="slate"/><pan at="1300 246" size="20"/>
  <g unless="bakery">
    <fridge at="410 826" c="main+55"/><plant at="410 346 .7"/><range at="1480 822"/>
    <cupboards at="1670 290" n="3" w="122" h="190" knobs=".8"/><rect d="1660 88 400 18 5" fill="main+22"/>
    <wall-shelf at="1680 400" w="300"><jar at="36 0, 90 0"/><tin at="146 0"/><cups at="212 0"/></wall-shelf><loaf at="1730 610"/><bottle at="1830 610, 1872 610 .85"/>
  </g>
  <g when="bakery">
    <rect d="296 280 216 540 6" fill="walnut"/><rect d="308 292 192 516" fill="walnut-110"/>
    <shelf repeat="5 0 104" at="308 380" w="192"><cycle><loaf at="48 0 .95, 144 0 .95"/><cupcake at="36 0, 96 0, 156 0"/></cycle></shelf>
    <bread-oven at="1520 826"/>
    <wall-shelf repeat="2 0 150" at="1730 240" w="300"><loaf at="52 0"/><jar at="136 0"/><loaf at="220 0"/></wall-shelf>
    <baguette at="1780 600 1 -10, 1806 600 1.05 2, 1832 600 .95 13"/><crate at="1806 610" w="110" h="64" c="pine"/><sack at="1800 880, 1910 896 1.1"/>
  </g>
  <sunbeam at="690 190" w="380" h="350" drop="280"/><pendant at="590 0, 1230 -40" drop="110" c="accent"/>
  <chair at="590 952, 1230 952 -1" c="walnut+12" pad="accent"/>
  <table at="910 962" c="wood+12">
    <fruit-bowl unless="bakery" at="70 0" c="accent"/>
    <g when="bakery"><bowls at="130 0 1.1" c="blue"/><cloud d="20 -4 44 5 8" fill="paper"/><path d="M-24 -12H68" stroke="walnut 6"/><path d="M-4 -12H48" stroke="wood 17"/></g>
  </table>
  <leafy-corners/>
</set>
