<set>
  <open-sky x="1100" low="680"/>
  <far>
    <tower repeat="18 130 0" at="-200+r*30 780" h="170+s*230" c="blue|lilac" haze="62"/><tower repeat="11 220 0" at="-180+r*60 800 1.2" h="90+s*150" c="rose|blue|honey|teal+20" haze="34"/>
  </far>
  <g at="1700 720">
    <path d="M-100 0L-80 -230M100 0L80 -230M-96 -20L84 -200M96 -20L-84 -200" stroke="iron+15 10"/>
    <rect d="-116 -470 232 244 10" cel="wood" shift="-30 0"><boards at="-116 -470" w="232" h="244" gap="32" c="wood-60"/><rect d="-116 -420 232 9, -116 -290 232 9" fill="iron+15"/></rect>
    <path d="M-136 -466L0 -560L136 -466Z" cel="roof" shift="-30 0"/>
  </g>
  <rect d="-200 710 2320 130" fill="wall"><bricks at="-200 726" w="2320" h="114" n="40" c="wall+18|wall-36"/></rect><rect d="-200 692 2320 26 4" fill="stone+30"/><thing name="fence" at="1000 700"/>
  <rect d="-200 836 2320 344" fill="floor"><flagstones top="836"/><rect when="snow" d="-200 836 2320 344" fill="snow/85"/></rect><rect d="-200 836 2320 14" fill="plum/14"/>
  <rect d="-200 250 620 606" cel="wall" shift="-30 0"><bricks at="-200 270" w="610" h="570" n="26" c="wall+18|wall-36"/></rect><rect d="-200 226 640 30 5" fill="stone+30"/>
  <door at="200 856" light="lamp" frame="stone+30"/><lantern at="372 440"/><path d="M100 226V90M50 110H150M66 140H134" stroke="iron 5"/><cat at="1330 692 .8" c="iron+20"/>
  <g at="560 860, 1500 864"><flowering-bush at="0 -60" w="90"/><crate w="190" h="74"/></g><big-plant at="1850 890" pot="coral"/>
  <middle><fairy-lights at="430 240" w="1150" sag="70" n="22"/><glow when="dark" d="960 960 560 84" fill="amber/42"/></middle>
  <puddles/><plain-chair at="740 954" c="accent"/><plain-chair at="1240 954 -1" c="main"/><round-table at="990 966"><lantern at="56 0"/></round-table>
  <leafy-corners/>
</set>
