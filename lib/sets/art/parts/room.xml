<!-- Walls, floors, windows, doors and lamps. A room's wall meets its floor at y = 820. -->
<parts>
  <part name="contact" w="120"><oval d="0 0 w 8+w*.055" fill="#4a2040/20"/></part>

  <!-- The wall, with the children as its pattern, and the light that lies over the whole room. -->
  <part name="room" c="wall">
    <far>
      <rect d="-200 -100 2320 921" fill="c"/><slot/>
      <rect when="night" d="-200 -100 2320 921" fill="c-200~76#2c2478/48 c-200~50#2c2478/12 amber/10" fade="0 0 0 640" light="own"/>
    </far>
    <wash>
      <rect unless="night" d="-200 -100 2320 1280" fill="shine/8 shine/2 gloom/10" fade="300 300 1920 900"/>
      <rect when="night" d="-200 -100 2320 1280" fill="gloom/20 gloom/0 gloom/0 gloom/0 gloom/0 gloom/0 gloom/20" fade="-60 0 1980 0"/>
    </wash>
  </part>
  <part name="stripes" c="wall-22"><rect repeat="33 72 0" d="-226 -100 30 920" fill="c"/></part>
  <part name="dots" c="wall+50"><g repeat="10 0 76"><oval repeat="26 92 0" d="-190+j%2*46 70 6" fill="c"/></g></part>
  <part name="sprigs" c="wall-40">
    <g repeat="6 0 104"><path repeat="18 136 0" at="-190+j%2*68 110" d="M0 12Q-16 6 -13 -8Q0 -4 0 12Q16 6 13 -8Q0 -4 0 12M0 -2Q-7 -12 0 -20Q7 -12 0 -2" fill="c"/></g>
  </part>
  <part name="boards" c="wall-30" w="2320" h="920" gap="96"><rect repeat="w/gap+1 gap 0" d="0 0 3 h" fill="c"/></part>
  <part name="tiling" w="2320" h="200" size="50" c="china" grout="china-45">
    <rect d="0 0 w h" fill="c">
      <rect repeat="w/size+1 size 0" d="0 0 2.5 h" fill="grout"/><rect repeat="h/size+1 0 size" d="0 0 w 2.5" fill="grout"/>
    </rect>
  </part>
  <!-- About `n` patches of brickwork, each in a band of its own so that none overlaps another. -->
  <part name="bricks" w="400" h="400" n="20" size="1" c="wall-40">
    <g repeat="h/size/45 0 45*size">
      <rect repeat="n*size*45/h+.7 w/(n*size*45/h+.7) 0" at="r*(w/(n*size*45/h+.7)-70*size) s*size*15 size" d="0 0 34 12 3, 38 0 26 12 3, 18 15 34 12 3" fill="c"/>
    </g>
  </part>
  <part name="panelling" n="4" w="140" h="180" c="main">
    <rect d="0 0 n*w h" fill="c"/>
    <g repeat="n w 0"><rect d="16 26 w-32 h-56 6" fill="c-45"/><rect d="22 33 w-38 h-63 5" fill="c+8"/></g>
  </part>
  <part name="wainscot" c="main">
    <far><panelling at="-220 640" n="17" c="c"/><rect d="-200 626 2320 18" fill="c+40"/><rect d="-200 800 2320 22" fill="c-120"/></far>
  </part>
  <part name="dado" c="main" top="640">
    <far><rect d="-200 top 2320 821-top" fill="c"/><boards at="-200 top" h="820-top" gap="44" c="c-35"/><rect d="-200 top-12 2320 16" fill="c+40"/></far>
    <skirting c="c-110"/>
  </part>
  <part name="skirting" c="trim"><far><rect d="-200 790 2320 31" fill="c"/><rect d="-200 798 2320 4" fill="c-45"/></far></part>
  <part name="ceiling" c="main-10">
    <far><rect d="-200 -100 2320 146" fill="c"/><rect d="-200 30 2320 5" fill="c-50"/><rect d="-200 46 2320 14" fill="plum/11"/></far>
  </part>

  <!-- Floors recede to (960, 380). A row's `near` and `away` are its two edges, as magnifications. -->
  <part name="floor-row" away="1" near="1" odd="0" c="floor">
    <path repeat="12" fill="c" d="M{960+(2*i-12+odd)*105*away} {380+440*away}h{105*away}L{960+(2*i-11+odd)*105*near} {380+440*near}h{-105*near}Z"/>
  </part>
  <part name="floor-plain" c="floor">
    <far>
      <rect d="-200 820 2320 360" fill="c"/><slot/><rect d="-200 820 2320 16" fill="plum/11"/>
      <rect when="night" d="-200 820 2320 360" fill="c-400~35#2c2478/6 c-400~50#2c2478/26" fade="0 880 0 1080" light="own"/>
    </far>
  </part>
  <part name="floor-checks" c="floor" other="floor+28">
    <floor-plain c="c"><floor-row repeat="8" away="1/(1-i/16)" near="1/(1-(i+1)/16)" odd="i%2" c="other"/></floor-plain>
  </part>
  <part name="floor-planks" c="floor">
    <floor-plain c="c">
      <path repeat="15" d="M{960+(i*2-15)*80} 820h80L{960+(i*2-14)*146} 1182h-146Z" fill="c+9?c+16?c-14"/>
      <path repeat="31" d="M{960+(i-15)*80} 820L{960+(i-15)*146} 1182M{960+(i-15)*(84+r*44)} {842+r*241}h{84+r*44}" stroke="c-45 2.5"/>
    </floor-plain>
  </part>
  <part name="flagstones" c="floor-40" top="820">
    <path repeat="19" d="M{960+(i-9)*140} {top}L{960+(i-9)*250} 1180" stroke="c 3"/>
    <path d="M-200 {top+36}H2120M-200 {top+86}H2120M-200 {top+154}H2120M-200 {top+244}H2120" stroke="c 3"/>
  </part>
  <part name="rug" w="520" c="accent" edge="china">
    <oval d="0 4 w w*.15" fill="c-70"/><oval d="0 0 w w*.15" fill="c"/>
    <oval d="0 -1 w*.88 w*.124" stroke="edge/75 6"/><oval d="0 -2 w*.7 w*.094" fill="c+20"/><oval d="0 -2 w*.48 w*.06" stroke="edge/55 5"/>
  </part>
  <part name="runner" w="500" c="accent" edge="china">
    <path d="M{-w} -60H{w}L{w*1.22} 70H{-w*1.22}Z" fill="c"/><path d="M{-w+26} -48H{w-26}L{w*1.22-46} 54H{46-w*1.22}Z" stroke="edge/70 6"/>
    <path repeat="5 w*.4 0" at="-w*.8 0" d="M{-w*.15} 0L0 -26L{w*.15} 0L0 30Z" fill="c+28|c-45"/>
  </part>

  <!-- From its top left corner. The children are the view, standing on the middle of the sill. -->
  <part name="window" w="360" h="400" arch="0" bars="1" c="trim">
    <path d="M0 {h}V{arch}C0 {-arch/3} {w} {-arch/3} {w} {arch}V{h}Z" stroke="plum/13 40"/>
    <path d="M0 {h}V{arch}C0 {-arch/3} {w} {-arch/3} {w} {arch}V{h}Z" stroke="c 24">
      <g light="outside"><sky-patch w="w" h="h"/><g at="w/2 h"><slot/></g></g>
      <rect repeat="bars w/(bars+1) 0" d="w/(bars+1)-5 0 10 h" fill="c"/><rect d="0 h*.38 w 10" fill="c"/>
    </path>
    <rect d="-26 h+12 w+52 10" fill="plum/10"/><rect d="-36 h-10 w+72 22 6" fill="c"/>
    <pane at="40 14+arch*.5" size="w-80 h-26-arch*.5"/><thing name="window" at="w/2 h/2"/>
  </part>
  <part name="curtain" h="580" c="accent">
    <path d="M0 0H118C114 {h*.3} 84 {h*.52} 40 {h*.64}C62 {h*.76} 66 {h*.9} 64 {h}H0Z" cel="c">
      <path d="M36 0C38 {h*.28} 30 {h*.48} 18 {h*.64}V{h}M78 0C76 {h*.26} 56 {h*.5} 30 {h*.64}L42 {h}" stroke="c-70 7"/>
    </path>
    <rect d="-4 h*.62 52 17 8" fill="honey"/>
  </part>
  <!-- Placed at the same point as the window that they dress. -->
  <part name="curtains" w="360" h="400" c="accent">
    <curtain at="-78 -36, w+78 -36 -1" h="h+96" c="c"/>
    <path d="M-94 -36H{w+94}" stroke="walnut 10"/><oval d="-98 -36 12, w+98 -36 12" fill="walnut"/>
  </part>
  <part name="blind" w="360" h="80" c="accent">
    <rect d="-18 -18 w+36 h" fill="c"><rect repeat="h/20 0 20" d="-18 -2 w+36 4" fill="c-55"/></rect>
    <rect d="-24 -26 w+48 18 5, -20 h-22 w+40 10 5" fill="c-80"/><path d="M{w-24} {h-14}v70" stroke="c-80 3"/><oval d="w-24 h+60 6 9" fill="c-80"/>
  </part>
  <!-- Daylight from a window whose top left corner is the origin and whose sill is `drop` above the floor. It falls to the right. -->
  <part name="sunbeam" w="360" h="400" drop="200">
    <middle when="sunny" light="own">
      <path d="M{w*.36} {h+drop+30}h{w}l{w*.5+200} 210h{-w*1.44}Z" fill="shine/24 shine/14" fade="0 h+drop 0 h+drop+240"/>
      <path d="M{w*.16} 60L{w*.5} 10L{w*1.5+330} {h+drop+240}h{-w*.66}ZM10 {h*.48}L{w*.1} {h*.3}L{w*.66+280} {h+drop+240}h{-w*.36}Z"
            fill="shine/0 shine/18 shine/0" fade="w*.36 90 w+390 h+drop+180"/>
    </middle>
  </part>

  <!-- Stands on the middle of its threshold. The children are fixed to it. -->
  <part name="door" c="main" frame="trim">
    <rect d="-131 -526 266 526" fill="plum/11"/><rect d="-124 -532 248 532 5" fill="frame"/><rect d="-134 -542 268 20 5" fill="frame"/>
    <rect d="-104 -510 208 510" fill="c-110"/><rect d="-100 -505 200 503" fill="c"/>
    <g at="-76 0, 10 0"><rect d="0 -472 66 226 6, 0 -196 66 158 6" fill="c-50"/><rect d="6 -465 60 219 5, 6 -189 60 151 5" fill="c+9"/></g>
    <oval d="-80 -222 11" cel="gold" shift="-3 -3"/><slot/>
    <doorway at="-100 -505" size="200 505" fill="c"/><thing name="door" at="0 -300"/>
  </part>
  <part name="door-glass" c="china">
    <rect d="-80 -476 160 232 8" stroke="c 8">
      <rect d="-80 -476 160 232" fill="sky horizon" fade="0 -476 0 -244" light="own"/><g light="outside"><view-town at="-40 -236 .6"/></g>
      <path d="M-50 -330L20 -440M-26 -320L6 -370" stroke="white/35 9"/>
    </rect>
  </part>
  <part name="plain-door" c="main" frame="trim">
    <rect d="-126 -532 256 532" fill="plum/11"/><rect d="-120 -528 240 528 5" fill="frame"/>
    <rect d="-104 -512 208 512" fill="c-110"/><rect d="-100 -507 200 505" fill="c"/><rect d="-100 -56 200 54" fill="steel"/>
    <rect d="-52 -452 104 150 10" fill="c-70"/><rect d="-44 -444 88 134 6" fill="aqua+55"><path d="M-30 -350L20 -424M-6 -340L22 -382" stroke="white/50 8"/></rect>
    <rect d="-88 -262 16 56 6" fill="steel-70"/><path d="M-80 -244h36" stroke="steel+40 9"/><slot/>
    <doorway at="-100 -505" size="200 505" fill="c"/><thing name="door" at="0 -300"/>
  </part>

  <!-- A bulb's halo: faint by day, strong after dark. -->
  <part name="halo" size="150">
    <glow unless="dark" d="0 0 size size*.87" fill="bulb/55"/>
    <g when="dark"><glow d="0 size*.3 size*2.8 size*2.6" fill="#ffc860/34"/><glow d="0 0 size size*.9" fill="bulb/75"/></g>
  </part>
  <part name="pendant" drop="140" c="honey">
    <middle>
      <path d="M0 -100V{drop}" stroke="#6b4a48 4"/><halo at="0 drop+66"/>
      <g when="dark" light="own">
        <path d="M-56 {drop+54}h112L300 900H-300Z" fill="lamp/22 lamp/0" fade="0 drop 0 880"/><glow d="0 960 380 70" fill="lamp/44"/>
      </g>
      <oval d="0 drop+54 18" fill="#fffbe6" light="own"/><rect d="-9 drop-12 18 16 3" fill="honey"/>
      <path d="M-60 {drop+54}a60 54 0 0 1 120 0Z" cel="c" shift="-14 0"/><rim at="0 drop+54"/>
    </middle>
  </part>
  <part name="strip-light" w="150">
    <middle>
      <path d="M{-w*.6} -100V84M{w*.6} -100V84" stroke="slate 4"/><glow d="0 124 w*1.6 100" fill="paper/55"/>
      <g when="dark" light="own">
        <path d="M{-w} 104H{w}L{w+190} 900H{-w-190}Z" fill="bulb/28 bulb/0" fade="0 100 0 880"/><glow d="0 960 420 70" fill="bulb/28"/>
      </g>
      <rect d="10-w 96 2*w-20 18 9" fill="#fffef4" light="own"/><path d="M{-w} 104l14 -24H{w-14}l14 24Z" fill="slate+25"/><rim at="0 104"/>
    </middle>
  </part>
  <part name="lampshade" c="honey">
    <halo at="0 -30" size="110"/>
    <path unless="dark" d="M-30 -70H30L50 0H-50Z" cel="c+25"/><path when="dark" d="M-30 -70H30L50 0H-50Z" fill="amber+20 bulb" fade="0 -70 0 0" light="own"/>
    <rect d="-52 -5 104 8 4" fill="c-40"/><rim at="0 -30"/><thing name="lamp" at="0 -30"/>
  </part>
  <part name="floor-lamp" c="honey">
    <contact w="56"/><path d="M0 -10V-450" stroke="walnut 9"/><path d="M-40 0Q0 -34 40 0Z" fill="walnut"/><lampshade at="0 -440 1.3" c="c"/>
  </part>
  <part name="table-lamp" c="main"><path d="M0 -50V-84" stroke="gold 6"/><path d="M-14 0C-40 -24 -24 -56 0 -58S40 -24 14 0Z" cel="c"/><lampshade at="0 -76 .9"/></part>
  <part name="sconce">
    <oval d="0 40 13 20" fill="gold-60"/><path d="M0 40V0" stroke="gold 6"/><lampshade at="0 4 .66"/>
  </part>
  <part name="flame" size="1">
    <g at="0 0 size" light="own" moves="flicker">
      <path d="M0 0C-16 -2 -16 -20 -8 -28C-6 -34 0 -38 0 -48C12 -36 22 -4 0 0Z" fill="#ff9a4a"/><path d="M0 -1C-9 -4 -8 -14 1 -27C8 -16 11 -3 0 -1Z" fill="bulb"/>
    </g>
  </part>
  <part name="candle" h="50"><glow d="0 -h-12 56 56" fill="lamp/55"/><rect d="-7 -h 14 h 3" cel="china" shift="-4 0"/><flame at="0 -h-2" size=".55"/></part>

  <part name="chandelier" drop="130" c="gold-15">
    <middle>
      <path d="M0 -100V{drop}" stroke="c-50 5"/><halo at="0 drop-10" size="190"/><glow when="dark" d="0 960 520 80" fill="lamp/32"/>
      <g at="0 drop, 0 drop -1">
        <path d="M0 20C30 70 120 64 124 6M0 10C16 44 58 42 60 0" stroke="c 6"/><path d="M108 4h32M45 -2h30" stroke="c 7"/><candle at="124 2, 60 -4" h="36"/>
        <path at="86 56, 36 52" d="M0 0l6 13l-6 11l-6 -11Z" fill="paper/85"/>
      </g>
      <path at="0 drop" d="M0 -34C22 -10 4 0 16 22Q12 46 0 62Q-12 46 -16 22C-4 0 -22 -10 0 -34Z" cel="c" shift="-5 0"/><rim at="0 drop"/>
    </middle>
  </part>

  <!-- Dark leaves in the frame's two lower corners. -->
  <part name="leafy-corners" c="#2f6458"><front><plant at="-30 1260 2.6 8, 2010 1300 2.4 -8" c="c"/></front></part>
</parts>
