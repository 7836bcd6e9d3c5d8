<set>
  <part name="laid-table">
    <piece>
      <contact w="130"/><path d="M0 -90V-10M-50 -4H50" stroke="walnut-60 13"/>
      <path d="M-126 -194H126L140 -62Q104 -46 70 -62Q36 -44 0 -60Q-36 -44 -70 -62Q-104 -46 -140 -62Z" cel="paper" shift="-16 0">
        <path d="M-66 -150L-70 -60M0 -130V-60M66 -150L70 -60" stroke="china-55 5"/><path d="M-130 -194H130L0 -106Z" fill="accent"/>
      </path>
      <oval d="0 -194 126 12" fill="accent+22"/><oval d="-76 -195 36 6, 76 -195 36 6" fill="paper"/><slot/><surface name="table" at="-76 -195" size="70"/>
    </piece>
  </part>

  <room><sprigs c="wall-36"/></room><wainscot/><floor-checks other="floor+42"/><ceiling c="main-60"/>
  <window at="130 170" w="380" h="430" arch="150" bars="2"><view-town/></window><curtains at="130 170" w="380" h="430"/>
  <path d="M750 600V310C750 110 1170 110 1170 310V600Z" stroke="china 22">
    <rect d="750 140 420 460" fill="#f8dca8 #f6c0a0" fade="0 160 0 480"/><oval d="1050 330 44" fill="paper/80"/><oval d="820 560 230 130" fill="sage+25"/><oval d="1120 590 240 120" fill="sage"/>
    <path at="890 446, 926 456 .8" d="M0 0C-24 -30 -8 -80 0 -110C8 -80 24 -30 0 0Z" fill="teal"/><gabled-house at="1020 490 .22" w="280" h="200" c="china"/>
  </path>
  <thing name="picture" at="960 380"/><cloud at="790 220 1 -40, 870 168 1 -16, 960 156, 1050 168 1 16, 1130 220 1 40" d="0 0 50 15 8" fill="leaf|leaf+14"/>
  <oval at="826 208, 1094 208, 914 180, 1006 180" d="-7 0 7, 7 0 7, 0 11 7" fill="violet"/><sconce at="670 330, 1250 330"/>
  <g at="1460 826">
    <rect d="-136 -600 272 600" fill="walnut"/><rect d="-148 -616 296 24 6" fill="walnut+18"/>
    <rect d="-120 -440 240 240" fill="walnut-170">
      <g repeat="4 0 60"><g repeat="4 60 0" at="-90 -410"><path d="M-30 0L0 -30L30 0L0 30Z" stroke="wood 5"/><oval d="0 6 13" fill="leaf-60?berry?leaf"/><oval d="0 6 5" fill="gold"/></g></g>
    </rect>
    <rect d="-120 -580 240 126" fill="walnut-170"/><bottle repeat="5 46 0" at="-92 -454"/><cupboards at="-130 0" n="2" w="130" h="186" c="walnut+10"/><thing name="shelf" at="0 -400"/>
  </g>
  <door at="1780 820" c="main"><oval d="0 -380 52" fill="lamp" stroke="gold 12"/></door>
  <frame at="1780 180" w="170" h="110" c="gold-20"><rect d="-80 -50 160 100" fill="iron"/><path d="M-30 -22V24M-40 -22V-6H-20V-22M34 -22V24M34 -22Q18 -10 34 4" stroke="china 4"/><oval d="2 0 15" stroke="china 4"/></frame>
  <sunbeam at="130 170" w="380" h="430" drop="220"/><chandelier at="660 -10 .9, 1260 -10 .9" drop="110"/>
  <chair at="1080 954, 1600 954 -1, 260 954, 780 954 -1" c="honey-30"/>
  <laid-table at="1340 966"><candle at="0 -196" h="56"/><goblet at="36 -194"/></laid-table><laid-table at="520 966"><vase at="0 -194 .8" c="china"/><bottle at="46 -194 .9" c="leaf"/></laid-table>
  <leafy-corners/>
</set>
