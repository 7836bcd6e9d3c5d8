<set>
  <g when="indoors">
    <room><stripes/></room><wainscot/><floor-planks/><ceiling/>
    <door at="210 820" c="wood"/><sconce at="470 280"/>
    <window at="640 160, 1040 160" w="300" h="440" arch="120"><view-town at="150-i*340 0"/></window>
    <curtains at="640 160" w="700" h="440"/><cactus at="890 590 .6"/>
    <landscape at="1620 270 1.2"/><print at="1790 250"/><plate at="1790 400"/><clock at="210 180 .9"/>
    <sideboard at="1690 850"><table-lamp at="100 0"/><book-pile at="-10 0"/><vase at="-110 0"/></sideboard><big-plant at="490 846 .72"/>
    <rug at="980 975" w="600"/><sunbeam at="640 160" w="420" h="440" drop="220"/><pendant at="990 0" drop="50" c="main"/>
    <chair at="730 950, 1250 950 -1"/><table at="990 960" w="140"><fruit-bowl at="50 0"/></table>
    <leafy-corners/>
  </g>
  <g when="outdoors">
    <open-sky x="1250" low="680"/>
    <far>
      <g haze="62">
        <path d="M-200 760L180 430L400 600L640 380L980 680L1500 640L1760 440L2120 700V800H-200Z" fill="violet"/>
        <path d="M554 459L640 380L730 459L680 446L644 476L606 446ZM116 486L180 430L252 486L190 474ZM1696 489L1760 440L1828 489L1764 480Z" fill="snow"/>
      </g>
      <hills at="0 840" haze="42"/>
      <g haze="24">
        <oval d="1500 860 800 210" fill="grass-30"/><gabled-house at="1380 668 .3" w="300" h="210" c="china"/><pine-tree at="1520 668 .24, 1570 676 .19, 1330 670 .17"/>
        <oval d="360 880 860 200" fill="grass-12"/><tree at="560 700 .3, 660 706 .22, 980 760 .26"/>
      </g>
    </far>
    <path d="M-200 810Q500 770 1000 800T2120 790V1180H-200Z" fill="grass"/>
    <path d="M-200 930Q500 900 900 880Q1140 860 1120 804H1170Q1260 870 1200 900Q1600 900 2120 930V1060Q960 1030 -200 1070Z" fill="earth"/>
    <oval repeat="22" d="r*2000 950+s*70 6+t*9 3+t*2" fill="earth-40"/><meadow at="-200 820" h="70"/><meadow at="-200 1064" h="50" n="16"/>
    <g at="1300 850">
      <path d="M0 -96H820M0 -46H820" stroke="wood 13"/><rect repeat="6 160 0" d="-10 -130 22 134 6" cel="wood-20" shift="-7 0"/><thing name="fence" at="240 -80"/>
    </g>
    <flowering-bush at="380 860, 1880 890 1.3"/><great-tree at="130 890"/><rock at="1240 872" w="44"/><puddles/>
    <g at="1740 900">
      <contact w="40"/><path d="M0 0V-430H-70" stroke="walnut 14"/><lantern at="-62 -340"/>
      <path d="M-60 -290H70L96 -266L70 -242H-60ZM50 -228H-70L-94 -206L-70 -184H50Z" cel="pine" shift="0 -6"/><thing name="lamp" at="-62 -370"/>
    </g>
    <butterfly at="480 720 1 20"/><fireflies at="100 480"/><bench at="760 940"/><grassy-corners/>
  </g>
</set>
