<!-- Crockery, food and bottles. Each stands on its origin. -->
<parts>
  <part name="teapot" c="wares">
    <path d="M26 -48C62 -58 62 -12 26 -16" cel="c-20 7"/><path d="M-24 -9C-50 -12 -50 -36 -63 -54L-54 -58C-44 -46 -42 -32 -28 -32Z" cel="c" shift="0 0"/>
    <oval d="0 -58 19 9, 0 -70 6" cel="c-70" shift="0 0"/><rect d="-20 -6 40 6 2" cel="c-100" shift="0 0"/>
    <oval d="0 -31 37 29" cel="c"><oval d="-24 -35 4.5, -8 -33 4.5, 8 -33 4.5, 24 -35 4.5" fill="paper"/></oval>
  </part>
  <part name="cup" c="wares">
    <oval d="19 -19 8" stroke="c-60 4"/><path d="M-20 -30H20C20 -10 12 -4 0 -4S-20 -10 -20 -30Z" cel="c" shift="-5 0"/><rect d="-27 -5 54 5 2" fill="c-50"/>
  </part>
  <part name="cups" c="any"><cup c="c"/><cup at="0 -27 1 -4" c="china"/></part>
  <part name="mug" c="any"><oval d="17 -18 9" stroke="c-60 5"/><rect d="-16 -36 32 36 5" cel="c" shift="-6 0"/></part>
  <part name="tin" c="any" h="66">
    <rect d="-23 -h 46 h 6" cel="c"/><rect d="-25 -h-6 50 14 4" fill="c-130"/><oval d="0 -h*.44 14" fill="china"/><leaf at="-6 6-h*.44 .18 -48"/>
  </part>
  <part name="jar" c="honey?red?coral?sage" h="60">
    <rect d="-22 -h 44 h 9" fill="mint+60/85"><rect d="-18 16-h 36 h-20 6" cel="c" shift="-6 0"/><rect d="-13 -h*.5 26 16 3" fill="china"/></rect>
    <rect d="-19 -h-9 38 11 3" fill="wood"/>
  </part>
  <part name="plate" c="any">
    <cloud d="0 -38 35 35 14" fill="c+35"/><oval d="0 -38 26" fill="china"/><leaf at="-7 -27 .2 -110, -7 -27 .2 -20, 0 -37 .2 -60" c="c"/>
  </part>
  <part name="bowls" c="any"><path repeat="3 0 -13" d="M-36 -24H36Q32 0 14 0H-14Q-32 0 -36 -24Z" cel="c|china|c" shift="-8 0"/></part>
  <part name="bottle" c="leaf?berry?honey?teal?coral" h="60">
    <path d="M-16 -3V{-h}Q-16 {-h-12} -6 {-h-18}V{-h-42}H6V{-h-18}Q16 {-h-12} 16 {-h}V-3Q16 0 12 0H-12Q-16 0 -16 -3Z" cel="c" shift="-6 0">
      <rect d="-16 -h*.72 32 h*.44" fill="china"/><oval d="0 -h*.5 5" fill="c"/><path d="M-9 {-h-2}v8" stroke="white/55 3"/>
    </path>
    <rect d="-7 -h-46 14 11 2" fill="gold"/>
  </part>
  <part name="lotion" c="any" h="52">
    <path d="M0 {-h}v-16h-13" stroke="paper-60 5"/><rect d="-15 -h 30 h 8" cel="c" shift="-6 0"><rect d="-15 -h*.62 30 h*.36" fill="paper"/></rect>
  </part>
  <part name="goblet" c="berry">
    <path d="M0 -26V-2M-11 -1H11" stroke="paper/85 3"/><path d="M-14 -60H14C18 -16 -18 -16 -14 -60Z" fill="paper/65"><rect d="-16 -46 32 30" fill="c"/></path>
  </part>
  <part name="cake">
    <rect d="-54 -58 108 58" cel="honey"><rect d="-60 -26 120 9" fill="#d9606a"/></rect>
    <path d="M-56 -52Q-56 -66 -42 -66H42Q56 -66 56 -52a11.2 12 0 0 1 -22.4 0a11.2 12 0 0 1 -22.4 0a11.2 12 0 0 1 -22.4 0a11.2 12 0 0 1 -22.4 0
             a11.2 12 0 0 1 -22.4 0Z" cel="pink" shift="0 0"/>
    <oval d="-32 -72 8, 0 -72 8, 32 -72 8" cel="#d9485a" shift="0 0"/>
  </part>
  <part name="cake-stand">
    <path d="M-30 0Q-8 -6 -8 -26H8Q8 -6 30 0Z" fill="china-60"/><cake at="0 -32"/><rect d="-78 -32 156 9 4" fill="china"/>
    <path d="M-70 -32V-90C-70 -156 70 -156 70 -90V-32Z" fill="white/30"/><oval d="0 -148 10" fill="white/40"/>
    <brush d="6 -58 -70 -55 -104 -34 -124" fill="white/80"/>
  </part>
  <part name="loaf" c="crust">
    <path d="M-44 -6C-50 -52 50 -52 44 -6Q44 0 36 0H-36Q-44 0 -44 -6Z" cel="c" shift="-6 -6"/><path repeat="3 20 0" d="M-24 -20l8 -12" stroke="sand 5"/>
  </part>
  <part name="baguette"><rect d="-11 -150 22 150 11" cel="crust" shift="-6 0"/><path repeat="4 0 26" d="M-5 -122l9 -9" stroke="sand 4"/></part>
  <part name="cupcake" c="pink?china?mint">
    <path d="M-18 -22H18L13 0H-13Z" cel="coral" shift="-5 0"/><cloud d="0 -30 17 10 7" fill="c"/><oval d="0 -46 5" fill="red"/>
  </part>
  <part name="fruit-bowl" c="main">
    <oval d="-26 -34 16, 26 -34 16" cel="red" shift="-4 -3"/><oval d="12 -52 15" cel="grass" shift="-4 -3"/><oval d="-6 -40 17" cel="amber" shift="-4 -3"/>
    <path d="M-52 -30H52Q44 0 18 0H-18Q-44 0 -52 -30Z" cel="c"/>
  </part>
  <part name="urn">
    <path d="M-44 -116C-76 -120 -76 -76 -46 -76M44 -116C76 -120 76 -76 46 -76" stroke="copper-100 7"/><path d="M-34 0L-16 -30H16L34 0Z" fill="copper-100"/>
    <oval d="0 -140 32 18, 0 -164 9" fill="copper-70"/>
    <path d="M-44 -140H44C60 -80 50 -24 0 -24S-60 -80 -44 -140Z" cel="copper"><brush d="9 -30 -124 -33 -90 -22 -56" fill="lamp"/></path>
    <rect d="-48 -144 96 9 4" fill="honey"/><path d="M-2 -52H-22V-38" stroke="honey 8"/>
  </part>
  <part name="steam"><brush moves="waft" d="9 0 0 -8 -20 6 -42 0 -64, 6 18 0 14 -14 22 -30" fill="white/60"/></part>
  <part name="stockpot" c="accent">
    <path d="M-50 -44H50" stroke="c-90 8"/><rect d="-40 -56 80 56 9" cel="c"/><path d="M-43 -56Q0 -78 43 -56Z" fill="c+22"/><oval d="0 -71 7" fill="iron"/>
  </part>
  <!-- Hangs from its origin. -->
  <part name="pan" size="34" c="copper">
    <path d="M0 4V56" stroke="walnut 9"/><oval d="0 52+size size" fill="c-60"/><oval d="0 52+size size-7" cel="c" shift="-6 -4"/>
  </part>
  <part name="utensils" c="china">
    <path d="M-6 -40L-20 -88M2 -40V-96M8 -40L22 -84" stroke="wood 5"/><oval d="-22 -94 8 12, 24 -90 7 10" fill="wood"/><oval d="2 -104 9 16" stroke="steel 3"/>
    <rect d="-20 -48 40 48 6" cel="c"><rect d="-20 -32 40 8" fill="accent"/></rect>
  </part>
  <!-- From its left end. The children stand on it. -->
  <part name="shelf" w="300" c="wood+15">
    <slot/><rect d="0 12 w 16" fill="plum/10"/><rect d="-6 0 w+12 14 3" fill="c"/><thing name="shelf" at="w/2 -30"/>
  </part>
  <part name="wall-shelf" w="300" c="wood+15"><path at="30 12, w-42 12" d="M0 0h12v12q0 18 -12 24Z" fill="c-70"/><shelf w="w" c="c"><slot/></shelf></part>
  <part name="tea-things" n="6">
    <g repeat="n 114 0" at="60 0">
      <cycle>
        <teapot c="glaze"/><g><tin at="-26 0" h="84" c="glaze"/><tin at="28 0" c="glaze"/></g><plate/>
        <g><cups at="-26 0" c="glaze"/><tin at="34 0" h="54" c="glaze"/></g><teapot c="glaze"/><g><jar at="-26 0"/><tin at="28 0" h="78" c="glaze"/></g><plate/>
      </cycle>
    </g>
  </part>
</parts>
