<set>
  <room><stripes/></room><wainscot c="walnut+18"/><floor-planks/><ceiling c="walnut"/>
  <window at="800 150" w="320" h="460" arch="160" bars="2"><view-town/></window><curtains at="800 150" w="320" h="460" c="main"/><cat at="1030 600 .7" c="slate+20"/>
  <door at="120 820" c="main"/><clock at="120 180 .9" c="walnut"/>
  <bookcase at="470 824, 1440 824, 1810 824" w="360" n="6" c="walnut+18"/>
  <path d="M1560 860L1600 170M1650 860L1690 170" stroke="pine 11"/><path repeat="8 4.6 -80" d="M1564 800h90" stroke="pine-20 9"/><book-pile at="700 860 1.2" n="6"/>
  <rug at="960 985" w="640"/><sunbeam at="800 150" w="320" h="460" drop="210"/><pendant at="670 -60, 1250 -60" drop="110" c="main"/>
  <armchair at="620 950, 1300 950 -1"/><table at="960 962" w="130" c="walnut+18"><table-lamp at="70 0 .9"/></table>
  <front><book-pile at="40 1110 2.6, 1890 1120 2.6" n="4" haze="62 #3a2440"/></front>
</set>
