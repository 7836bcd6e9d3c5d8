<set>
  <room><stripes/></room><wainscot c="lower"/><floor-checks/><ceiling c="#9a6047"/>
  <window at="150 150" w="500" h="490" arch="180" bars="2"><view-town/></window><curtains at="150 152" w="500" h="484"/><plant at="440 630 .7" pot="honey"/>
  <landscape at="872 190"/><print at="996 196"/><door at="945 820 .98" c="lower-60">
    <door-glass/><path d="M-26 -420L0 -462L26 -420" stroke="walnut 3"/><rect d="-40 -424 80 50 8" cel="accent" shift="0 -4"/><cup at="-2 -383" c="paper"/>
  </door>
  <rect d="1150 186 740 634" fill="plum/8"/><rect d="1130 176 740 644" fill="main"/><rect d="1112 156 776 28 8" fill="main+16"/>
  <rect d="1154 200 692 470" fill="main-90"><boards at="1200 200" w="650" h="470" gap="50" c="plum/7"/></rect>
  <shelf repeat="3 0 124" at="1154 312" w="692"><tea-things/></shelf><panelling at="1130 620" w="185" h="200"/>
  <bunting at="1120 44" w="810" n="15"/><bunting at="700 44" w="340" n="6"/><hanging-plant at="1080 46 .7"/>
  <sunbeam at="150 150" w="500" h="490" drop="180"/><pendant at="1370 0, 1640 0"/><glow when="dark" d="520 930 420 80" fill="lamp/34"/>
  <chair at="260 955, 780 955 -1"/>
  <round-table at="520 968"><teapot at="50 0 .92" c="main"/><candle when="dark" at="-4 -6" h="30"/></round-table>
  <counter at="1660 906"><cake-stand at="-140 0"/><cup at="-10 0" c="rose"/><urn at="190 0 1.05"/></counter>
  <leafy-corners/>
</set>
