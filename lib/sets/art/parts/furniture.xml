<!-- Furniture, standing on its middle. What people use is a piece, with its seats (120 high) and surfaces marked. -->
<parts>
  <!-- Chairs face right. -->
  <part name="chair" c="#a8664a" pad="accent">
    <piece>
      <contact w="88"/><path d="M-27 -120L-34 -11M34 -120L38 -11" stroke="c-130 9"/>
      <path d="M-68 0L-53 -120C-61 -204 -95 -286 -57 -288S-10 -224 -11 -120M50 -120L64 0M-60 -57H57" stroke="c 10"/>
      <rect d="-67 -116 134 14 6" fill="c"/><rect d="-63 -128 126 17 8" fill="pad"/><seat name="chair" at="0 4"/>
    </piece>
  </part>
  <part name="plain-chair" c="accent" legs="slate">
    <piece>
      <contact w="84"/><path d="M-30 -110L-36 -10M30 -110L36 -10" stroke="legs-90 7"/><path d="M-62 0L-50 -112L-66 -230M48 -112L62 0" stroke="legs 8"/>
      <rect at="-62 -216 1 -7" d="-18 -46 62 84 18" cel="c"/><rect d="-66 -126 134 20 10" cel="c" shift="0 -6"/><seat name="chair" at="0 4"/>
    </piece>
  </part>
  <part name="swivel-chair" c="navy">
    <piece>
      <contact w="84"/><path d="M0 -104V-30M-58 -16L0 -32L58 -16M-40 -110Q-70 -110 -70 -170" stroke="slate 10"/><oval d="-58 -9 10, 58 -9 10, 0 -8 10" fill="iron"/>
      <rect at="-68 -230 1 -6" d="-26 -74 70 144 28" cel="c"/><rect d="-66 -128 136 28 14" cel="c" shift="0 -8"/><seat name="chair" at="0 4"/>
    </piece>
  </part>
  <part name="stool" c="accent" legs="walnut">
    <piece>
      <contact w="66"/><path d="M-30 -108L-48 0M30 -108L48 0M-40 -44H40" stroke="legs 10"/><rect d="-56 -128 112 28 14" cel="c" shift="0 -8"/>
      <seat name="stool" at="0 4"/>
    </piece>
  </part>
  <part name="upholstery" w="280" n="2" c="main">
    <contact w="w+40"/><path d="M{30-w} -40l-6 38M{w-30} -40l6 38" stroke="walnut 14"/>
    <rect d="14-w -276 2*w-28 220 46" fill="c-45"/>
    <g repeat="n (2*w-84)/n 0">
      <rect d="44-w -268 (2*w-84)/n-5 150 34" cel="c" shift="-8 -10"/><oval d="42-w+(w-42)/n -204 5" fill="c-80"/>
    </g>
    <rect d="10-w -88 2*w-20 58 12" fill="c-45"/><rect repeat="n (2*w-84)/n 0" d="43-w -130 (2*w-84)/n-3 52 20" cel="c+14" shift="0 -12"/>
    <rect at="-w 0, w 0 -1" d="-14 -184 62 154 28" cel="c" shift="-8 -8"/>
  </part>
  <part name="sofa" c="main">
    <piece>
      <upholstery w="290" n="3" c="c"/><cushion at="-196 -122 1 -10" c="honey"/><cushion at="196 -122 1 9" c="china"/>
      <seat name="sofa" at="-182 6, 182 6 -1"/><berth name="sofa" at="40 6"/>
    </piece>
  </part>
  <part name="settle" c="accent">
    <piece>
      <contact w="250"/><path d="M-210 -100L-220 -2M210 -100L220 -2M-214 -44H214" stroke="walnut 13"/><rect d="-256 -104 512 18 6" fill="walnut"/>
      <rect d="-260 -130 520 34 16" cel="c" shift="0 -9"><oval repeat="5 96 0" d="-192 -116 4" fill="c-110"/></rect>
      <seat name="bench" at="-180 6, 180 6 -1"/><surface name="bench" at="0 -130" size="100"/>
    </piece>
  </part>
  <part name="armchair" c="accent"><piece><upholstery w="116" n="1" c="c"/><seat name="chair" at="-10 6"/></piece></part>

  <!-- The children of a table or a counter stand on the middle of its top. -->
  <part name="round-table" c="accent">
    <piece>
      <contact w="116"/><path d="M0 -150V-41M-54 -4Q-7 -7 0 -48Q7 -7 54 -4" stroke="#7d4c40 13"/><oval d="0 -75 12 16" fill="#7d4c40"/>
      <path d="M-116 -194Q-126 -194 -128 -182L-132 -144a18 14 0 0 0 33 0a18 14 0 0 0 33 0a18 14 0 0 0 33 0a18 14 0 0 0 33 0a18 14 0 0 0 33 0
               a18 14 0 0 0 33 0a18 14 0 0 0 33 0a18 14 0 0 0 33 0L128 -182Q126 -194 116 -194Z" fill="china">
        <rect repeat="8 33 0" d="-125 -197 16 82" fill="c/30"/><rect d="-136 -178 272 14, -136 -151 272 14" fill="c/30"/>
      </path>
      <oval d="0 -194 124 12" fill="paper"/><g at="0 -193"><slot/></g><surface name="table" at="-50 -192" size="110"/>
    </piece>
  </part>
  <part name="table-top" w="200" c="wood">
    <path d="M{14-w} -208H{w-14}L{w} -188H{-w}Z" fill="c+28"/><rect d="-w -190 2*w 18 5" fill="c"/>
  </part>
  <part name="table" w="200" c="wood">
    <piece>
      <contact w="w+10"/><rect d="50-w -176 16 158, w-66 -176 16 158" fill="c-130"/><rect d="20-w -176 2*w-40 34" fill="c-70"/>
      <path at="30-w 0, w-30 0" d="M-13 -176H13L8 0H-8Z" cel="c" shift="-6 0"/><table-top w="w" c="c"/>
      <g at="0 -196"><slot/></g><surface name="table" at="-w*.55 -195" size="w*.6"/>
    </piece>
  </part>
  <part name="drawers" w="120" h="150" n="3" c="wood" knob="gold">
    <rect d="-w/2 -h w h 4" fill="c-45"/>
    <g repeat="n 0 (h-8)/n"><rect d="8-w/2 8-h w-16 (h-8)/n-8 4" fill="c+8"/><rect d="-13 (h-8)/n/2-h 26 8 4" fill="knob"/></g>
  </part>
  <part name="desk" w="190" c="wood">
    <piece>
      <contact w="w+10"/><rect d="16-w -176 16 176" fill="c-45"/><rect d="30-w -176 2*w-60 80" fill="c-100"/><drawers at="w-76 0" h="176" c="c" knob="china"/>
      <table-top w="w" c="c"/><g at="0 -196"><slot/></g><surface name="desk" at="-w*.66 -195" size="w*.5"/><thing name="table" at="0 -196"/>
    </piece>
  </part>
  <part name="counter" n="4" c="wood" top="china">
    <piece>
      <rect d="-n*80-6 -6 n*160+12 18 8" fill="plum/16"/><panelling at="-n*80 -216" n="n" w="160" h="216" c="c"/><rect d="-n*80 -216 n*160 18" fill="plum/16"/>
      <rect d="-n*80-24 -238 n*160+48 26 10" fill="top"/><g at="0 -238"><slot/></g><surface name="counter" at="40-n*80 -238" size="90"/>
    </piece>
  </part>
  <part name="side-table" c="wood">
    <piece>
      <contact w="62"/><path d="M-26 -140L-44 0M26 -140L44 0M0 -140V-12" stroke="c-60 9"/><rect d="-66 -154 132 16 8" fill="c+12"/>
      <g at="0 -154"><slot/></g><surface name="table" at="-30 -154" size="60"/>
    </piece>
  </part>

  <!-- These stand against the wall. -->
  <part name="cupboards" n="3" w="120" h="190" c="main" knobs=".2">
    <rect d="0 -h n*w h" fill="c-50"/>
    <g repeat="n w 0">
      <rect d="4 5-h w-8 h-10 4" fill="c"/><rect d="18 20-h w-36 h-40 4" fill="c-35"/><rect d="23 25-h w-41 h-45 3" fill="c+10"/>
      <oval d="w-12-i%2*(w-24) h*knobs-h 5.5" fill="gold"/>
    </g>
  </part>
  <part name="sideboard" n="3" c="wood">
    <contact w="n*62"/><path d="M{20-n*55} -30l-5 28M{n*55-20} -30l5 28" stroke="c-100 11"/><cupboards at="-n*55 -26" n="n" w="110" h="150" c="c"/>
    <rect d="-n*55-10 -188 n*110+20 15 5" fill="c+22"/><g at="0 -188"><slot/></g><thing name="cupboard" at="0 -120"/>
  </part>
  <part name="bookcase" w="280" n="5" c="wood">
    <rect d="8-w/2 -n*108-26 w+8 n*108+26" fill="plum/9"/><rect d="-w/2 -n*108-34 w n*108+34" fill="c"/><rect d="16-w/2 -n*108-14 w-32 n*108-10" fill="c-150"/>
    <rect d="-w/2-10 -n*108-44 w+20 20 5" fill="c+18"/>
    <g repeat="n 0 -108" at="20-w/2 -30">
      <cycle>
        <book-row w="w-40"/><g><book-row w="w-130"/><plant at="w-86 0 .46" pot="china"/></g><g><book-pile at="46 0"/><book-row at="100 0" w="w-136"/></g>
        <book-row w="w-40"/><g><book-row w="w-130"/><globe at="w-88 0 .9"/></g>
      </cycle>
      <rect d="-6 0 w-28 12" fill="c+10"/>
    </g>
    <g at="0 -n*108-44"><slot/></g><thing name="shelf" at="0 -n*70"/>
  </part>
  <part name="radiator" n="8">
    <rect d="0 -112 n*26 12, 0 -44 n*26 12" fill="china-70"/><rect repeat="n 26 0" d="2 -130 21 114 10" cel="china" shift="-6 0"/>
  </part>
  <part name="fire">
    <glow d="0 -50 200 170" fill="amber/60"/><flame at="-30 -14" size="1.5"/><flame at="32 -14 -1" size="1.7"/><flame at="0 -12" size="2.4"/>
    <path d="M-52 -6L46 -20M-46 -20L52 -6" stroke="walnut-60 17"/><thing name="fire" at="0 -50"/>
  </part>
  <part name="fireplace" c="brick">
    <rect d="-170 -290 340 290" fill="c"><bricks at="-180 -290" w="380" h="290" n="14" c="c+22|c-40"/></rect>
    <path d="M-100 0V-150Q0 -250 100 -150V0Z" fill="plum+8" stroke="c-80 14"/><fire at="0 -14"/>
    <rect d="-196 -14 392 22 5" fill="stone"/><rect d="-170 -288 340 14" fill="plum/15"/><rect d="-196 -312 392 26 6" fill="trim"/>
    <glow when="dark" d="0 60 380 70" fill="amber/45"/><g at="0 -312"><slot/></g>
  </part>
</parts>
