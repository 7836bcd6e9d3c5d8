<!-- Buildings and what stands in streets and parks. Houses stand on their bottom left corner, the rest on their middle. -->
<parts>
  <part name="house-window" c="rose">
    <rect d="-35 -6 70 104 5" fill="c+40"/><rect d="-29 0 58 92 3" fill="glass"/><path unless="dark" d="M-20 34L-6 12" stroke="white/50 5"/>
    <pick when="dark">
      <g light="own"><glow d="0 46 90 100" fill="lamp/25"/><rect d="-29 0 58 92 3" fill="lamp"/><path d="M-29 0h24q-2 44 -24 62ZM29 0h-24q2 44 24 62Z" fill="#f2a160"/></g>
      <g/>
    </pick>
    <path d="M0 0v92M-29 44h58" stroke="c-100 4"/><rect d="-41 94 82 9 3" fill="c+55"/>
  </part>
  <part name="house-front" w="300" h="480" c="rose">
    <rect d="w*.68 -h-110 38 110" fill="c-100"/><rect d="w*.68-5 -h-118 48 14 3" fill="roof"/><rect d="0 -h w h" fill="c"/>
    <bricks at="4 20-h" w="w" h="h-30" n="w/40" size=".8" c="c-32"/>
    <g repeat="(h-20)/165 0 165"><house-window repeat="w/125 w/(w/125-w/125%1) 0" at="w/(w/125-w/125%1)/2 48-h" c="c"/></g>
  </part>
  <part name="house" w="300" h="480" c="rose">
    <house-front w="w" h="h" c="c"/><rect d="0 -h w 16" fill="c-100"/>
    <path d="M-14 {-h}l42 -80H{w-28}l42 80Z" fill="roof"><rect repeat="3 0 22" d="-14 -h-60 w+28 3" fill="roof-50"/></path>
  </part>
  <part name="gabled-house" w="300" h="480" c="honey">
    <house-front w="w" h="h" c="c"/><path d="M0 {1-h}L{w/2} {-h-120}L{w} {1-h}Z" fill="c"/>
    <path d="M-8 {6-h}L{w/2} {-h-122}L{w+8} {6-h}" stroke="roof 18"/><oval d="w/2 -h-36 20" fill="glass" stroke="c+40 5"/>
  </part>
  <part name="awning" n="12" c="red">
    <path d="M26 1H{n*64-26}L{n*64-2} 74H2Z" fill="c-60"/>
    <g repeat="n">
      <path d="M{24+i*(64-48/n)} 0h{64-48/n}L{i*64+64} 68h-64Z" fill="c-60|china-60"/><path d="M{i*64} 67h64v8a32 24 0 0 1 -64 0Z" fill="c|china"/>
    </g>
    <rect when="snow" d="18 -8 n*64-36 20 10" fill="snow"/>
  </part>
  <part name="street-lamp" c="iron">
    <g when="dark" light="own">
      <glow d="-40 40 460 64" fill="#ffc878/60"/><path d="M-24 -585h48L300 45H-340Z" fill="#ffb878/32 #ffb878/0" fade="0 -585 0 45"/>
    </g>
    <contact w="46"/><path d="M0 -20V-560M-34 -520H34" stroke="c 13"/><path d="M-26 0L-15 -40V-130L0 -160L15 -130V-40L26 0Z" fill="c"/>
    <path d="M-24 -570L-40 -656H40L24 -570Z" fill="china"/>
    <g when="dark" light="own"><glow d="0 -615 250 250" fill="#ffb878/70"/><path d="M-24 -570L-40 -656H40L24 -570Z" fill="bulb"/></g>
    <path d="M-24 -570L-40 -656H40L24 -570ZM0 -570V-656" stroke="c 5"/><path d="M-54 -654L0 -700L54 -654Z" fill="c"/>
    <oval d="0 -704 8" fill="c"/><rect d="-28 -572 56 14 5" fill="c"/><rim at="0 -615"/><thing name="lamp" at="0 -500"/>
  </part>
  <part name="lantern" c="iron">
    <glow when="dark" d="0 -34 170 170" fill="amber/60"/><oval d="0 -76 9" stroke="c 4"/><rect d="-17 -56 34 50" fill="china"/>
    <rect when="dark" d="-17 -56 34 50" fill="bulb" light="own"/><path d="M-17 -56v50h34v-50M0 -56v50" stroke="c 4"/>
    <path d="M-26 -54L0 -72L26 -54ZM-22 -8h44v8h-44Z" fill="c"/><rim at="0 -34"/>
  </part>
  <part name="bicycle" c="coral">
    <contact w="160"/><oval d="-92 -62 58, 92 -62 58" stroke="iron 9"/><oval d="-92 -62 49, 92 -62 49" stroke="steel 2"/>
    <path at="-92 -62, 92 -62" d="M-49 0H49M0 -49V49M-35 -35L35 35M-35 35L35 -35" stroke="steel/70 1.5"/>
    <path d="M-92 -62L-42 -146H62L-12 -60ZM-12 -60L-50 -170M92 -62L54 -186Q40 -200 16 -190" stroke="c 8"/>
    <rect d="-76 -182 52 13 6" fill="iron"/><path d="M68 -178H128L120 -134H78Z" cel="pine"/><thing name="bicycle" at="0 -120"/>
  </part>
  <part name="railing" w="580" c="iron">
    <path d="M0 -80H{w}M0 -20H{w}" stroke="c 5"/><path repeat="w/30 30 0" d="M18 0V-98" stroke="c 5"/><thing name="fence" at="w/2 -60"/>
  </part>
  <part name="pickets" w="600" c="china">
    <rect d="0 -124 w 16, 0 -54 w 16" fill="c-70"/><path repeat="w/52 52 0" d="M8 0V-150L26 -174L44 -150V0Z" cel="c" shift="-7 0"/>
    <thing name="fence" at="w/2 -100"/>
  </part>
  <part name="bench" c="wood" legs="iron">
    <piece>
      <contact w="286"/><path at="-230 0, 230 0 -1" d="M-10 -2Q4 -50 0 -110V-222M26 -12V-100" stroke="legs 11"/>
      <g repeat="2 0 44"><rect d="-262 -232 524 34 8" cel="c" shift="0 -7"/><oval d="-230 -216 3.5, 230 -216 3.5" fill="legs"/></g>
      <path d="M-260 -134H260L274 -112H-274Z" fill="c+22"/><rect d="-276 -114 552 20 7" fill="c-35"/>
      <path at="-266 0, 266 0 -1" d="M-4 -110C-22 -160 -10 -174 20 -168" stroke="legs 9"/><rect when="snow" d="-264 -242 528 16 8" fill="snow"/>
      <seat name="bench" at="-190 6, 190 6 -1"/><surface name="bench" at="0 -122" size="100"/>
    </piece>
  </part>
  <part name="log-seat">
    <piece>
      <contact w="270"/>
      <rect d="-280 -124 560 122 50" cel="bark" shift="0 -22"><path d="M-190 -84H-40M20 -96H150M-120 -50H110" stroke="bark-90 4"/></rect>
      <leaf at="-30 -120 .3 -120, -30 -120 .36 -50"/>
      <oval d="248 -63 36 60" fill="pine" stroke="bark 6"/><oval d="248 -63 21 38, 248 -63 8 16" stroke="pine-60 3"/><toadstool at="-286 4 .8, -250 8 .55"/>
      <seat name="log" at="-190 6, 170 6 -1"/><surface name="log" at="0 -124" size="90"/>
    </piece>
  </part>
  <part name="boulder-seat" c="stone">
    <piece>
      <contact w="116"/><path d="M-104 0Q-112 -84 -70 -118Q0 -130 66 -118Q108 -76 102 0Z" cel="c" shift="-22 -10"><path d="M-50 -70l22 16l-6 26" stroke="c-70 4"/></path>
      <seat name="rock" at="0 6"/><surface name="rock" at="0 -122" size="80"/>
    </piece>
  </part>
  <part name="campfire"><glow when="dark" d="0 0 460 90" fill="amber/55"/><g light="own"><fire at="0 -6 .9"/></g><rock repeat="5 36 0" at="-72 6+i%2*5" w="21"/><rim at="0 -60"/></part>
  <part name="wall-torch">
    <glow d="0 -70 130 140" fill="amber/50"/><glow when="dark" d="0 -40 380 400" fill="amber/42"/>
    <path d="M-14 -40H14L5 60H-5Z" cel="walnut" shift="-5 0"/><flame at="0 -44" size="1.6"/><path d="M-22 -46H22L14 -24H-14ZM-16 6h32v10h-32Z" fill="iron"/><rim at="0 -70"/>
  </part>
  <!-- Hangs from its origin to `w` across, sagging by `sag`. -->
  <part name="bunting" w="600" sag="30" n="10">
    <path d="M0 0Q{w/2} {2*sag} {w} 0" stroke="wood-100 2.5"/>
    <path repeat="n" at="(i+.5)*w/n 4*sag*(i+.5)/n*(1-(i+.5)/n) 1 229*sag/w*(1-2*(i+.5)/n)" d="M-21 0H21L0 46Z" fill="wares"/>
  </part>
  <part name="fairy-lights" w="600" sag="70" n="12">
    <path d="M0 0Q{w/2} {2*sag} {w} 0" stroke="iron 2.5"/>
    <g repeat="n" at="(i+.5)*w/n 9+4*sag*(i+.5)/n*(1-(i+.5)/n)">
      <oval d="0 0 6 8" fill="china"/><g when="dark" light="own"><glow d="0 0 32 32" fill="lamp/55"/><oval d="0 0 6 8" fill="#fff0bd"/></g>
    </g>
  </part>
  <part name="puddles">
    <g when="rain" at="330 960, 1000 930 .7, 1500 975 1.2" light="own">
      <oval d="0 0 130 13, 70 12 90 9" fill="sky~35white/40"/><oval d="-30 0 26 4, 60 9 16 3" stroke="white/35 2"/>
    </g>
  </part>
  <part name="fireflies" w="1700" h="400" n="16">
    <g when="night" unless="rain snow" moves="hover" repeat="n" at="r*w s*h .6+t*.6" light="own"><glow d="0 0 26 26" fill="#e8ff9a/55"/><oval d="0 0 3.5" fill="#fbffd0"/></g>
  </part>
  <part name="butterfly" c="honey">
    <g when="day" unless="rain snow" moves="hover">
      <g at="0 0 1 90" moves="flap"><path at="0 0 1 -90, 0 0 -1 -90" d="M0 0C6 -22 26 -18 16 -2C24 10 6 16 0 0Z" fill="c"/></g><path d="M0 -7V7" stroke="walnut 3"/></g>
  </part>
</parts>
