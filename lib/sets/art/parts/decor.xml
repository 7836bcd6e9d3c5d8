<!-- Pictures, clocks, books and other small things. Those for a wall hang by their middle; the rest stand on their origin. -->
<parts>
  <part name="frame" w="150" h="116" c="wood">
    <rect d="5-w/2 7-h/2 w h 6" fill="#7a3a40/13"/><rect d="-w/2 -h/2 w h 6" fill="c"/><rect d="9-w/2 9-h/2 w-18 h-18" fill="china"/>
    <rect d="17-w/2 17-h/2 w-34 h-34"><slot/></rect><thing name="picture"/>
  </part>
  <part name="landscape" c="wood">
    <frame c="c">
      <rect d="-80 -80 160 160" fill="#bfe0dc"/>
      <pick>
        <g><oval d="22 -14 13" fill="honey"/><oval d="-36 52 70 48" fill="sage"/><oval d="46 58 64 42" fill="teal"/></g>
        <g><rect d="-80 16 160 40" fill="teal"/><path d="M-24 12H24L14 24H-16Z" fill="coral"/><path d="M2 8V-32L26 8ZM-3 8V-22L-20 8Z" fill="paper"/></g>
        <g><oval d="-34 -18 10" fill="coral"/><path d="M-70 44L-24 -6L2 20L26 -24L76 44Z" fill="blue"/><path d="M14 -2L26 -24L42 -2L28 -7Z" fill="paper"/></g>
      </pick>
    </frame>
  </part>
  <part name="print" c="main">
    <frame w="76" h="96" c="c">
      <pick>
        <leaf at="-11 25 .54 -66"/><flower at="0 30" h="40" c="coral"/>
        <g><oval d="0 34 20 22, 0 0 13" fill="navy"/><path d="M-12 -4L-11 -20L0 -10L11 -20L12 -4Z" fill="navy"/></g>
      </pick>
    </frame>
  </part>
  <part name="clock" c="accent">
    <oval d="4 6 50" fill="plum/11"/><oval d="0 0 50" fill="c"/><oval d="0 0 41" fill="paper"/>
    <path repeat="12" at="0 0 1 i*30" d="M0 -35v4" stroke="slate 3"/><path d="M-15 -14L0 0L22 -17" stroke="iron 4.5"/><oval d="0 0 4" fill="c"/><thing name="clock"/>
  </part>
  <part name="mirror" w="70" h="95" c="gold">
    <oval d="5 7 w+10 h+10" fill="plum/10"/>
    <oval d="0 0 w h" fill="aqua+65" stroke="c 13"><path d="M{-w*.7} {h*.1}L{w*.1} {-h*.7}M{-w*.4} {h*.3}L{w*.2} {-h*.3}" stroke="white/55 11"/></oval>
    <thing name="mirror"/>
  </part>
  <part name="scribble" w="60" n="3" gap="12" c="slate/55"><path repeat="n 0 gap" d="M0 0h{w*(.6+r*.4)}" stroke="c gap*.28"/></part>
  <part name="note" c="paper?honey+40?pink+30?mint">
    <g at="0 0 1 r*14-7"><rect d="-25 -28 54 62" fill="plum/10"/><rect d="-27 -31 54 62" fill="c"/><scribble at="-17 -10" w="34"/><oval d="0 -25 4.5" fill="red"/></g>
  </part>
  <part name="noticeboard" w="250" h="170">
    <rect d="5-w/2 7-h/2 w h 6" fill="plum/10"/><rect d="-w/2 -h/2 w h 6" fill="pine" stroke="wood 10"/>
    <g repeat="2 0 h*.42"><note repeat="w/76 72 0" at="50-w/2+j*8 r*10-h*.24 .9"/></g><thing name="board"/>
  </part>
  <part name="book-row" w="200">
    <g repeat="w/23 23 0" at="0 0">
      <rect d="0 -56-s*26 21 56+s*26 2" fill="spines"/><rect d="0 -48-s*26 21 4, 0 -16 21 4" fill="paper/55"/>
    </g>
  </part>
  <part name="book-pile" n="3">
    <g repeat="n 0 -16" at="r*12-6 0"><rect d="-38 -16 76 16 3" fill="spines"/><rect d="-30 -12 68 8" fill="paper"/></g>
  </part>
  <part name="binders" n="4">
    <g repeat="n 28 0"><rect d="0 -78 26 78 3" fill="any"/><rect d="6 -68 14 30 2" fill="paper"/><oval d="13 -18 5" fill="plum/35"/></g>
  </part>
  <part name="carton" w="110" h="80" c="pine">
    <rect d="-w/2 -h w h 4" cel="c" shift="-w*.14 0"/><rect d="-10 -h 20 h*.36" fill="c+45"/><rect d="10-w/2 -h*.38 w*.3 h*.22 2" fill="paper"/>
  </part>
  <part name="crate" w="130" h="90" c="wood">
    <rect d="-w/2 -h w h" fill="c-110"/><rect repeat="3 0 h*.35" d="-w/2 -h w h*.29 2" fill="c+12"/><rect d="-w/2 -h 14 h 2, w/2-14 -h 14 h 2" fill="c-25"/>
  </part>
  <part name="barrel" c="wood">
    <contact w="74"/>
    <path d="M-54 0Q-78 -80 -54 -160H54Q78 -80 54 0Z" cel="c" shift="-18 0">
      <path d="M-22 0Q-32 -80 -22 -160M20 0Q30 -80 20 -160" stroke="c-70 3"/><rect d="-80 -134 160 13, -80 -40 160 13" fill="iron+15"/>
    </path>
  </part>
  <part name="globe">
    <path d="M-22 -2H22M0 -2V-16M-26 -26A40 40 0 0 0 30 -84" stroke="gold-40 6"/>
    <oval d="0 -56 33" cel="water"><cloud d="-14 -68 13 10 5, 14 -44 11 13 5, 22 -76 8 6 4" fill="sage"/></oval>
  </part>
  <part name="trophy">
    <oval d="-20 -52 10, 20 -52 10" stroke="gold-50 4"/><path d="M-20 -68H20Q22 -34 4 -30V-12H-4V-30Q-22 -34 -20 -68Z" cel="gold" shift="-6 0"/>
    <rect d="-18 -14 36 14 2" fill="walnut"/>
  </part>
  <part name="cushion" c="honey">
    <path d="M-44 -84Q0 -76 44 -84Q36 -42 44 0Q0 -6 -44 0Q-36 -42 -44 -84Z" cel="c"><path d="M0 -64L20 -42L0 -20L-20 -42Z" stroke="paper/70 4"/></path>
  </part>
  <part name="cat" c="amber-20">
    <path moves="sway" d="M40 -8C76 -6 66 14 20 8" stroke="c-50 13"/>
    <path d="M-40 0C-46 -60 56 -62 52 0Z" cel="c"><path repeat="3 16 0" d="M0 -48q6 10 2 20" stroke="c-90 5"/></path>
    <path d="M-62 -24L-62 -54L-44 -40H-34L-18 -54L-16 -24Z" fill="c-20"/><oval d="-39 -20 26 21" fill="c+10"/>
    <path d="M-55 -21q5 5 10 0M-33 -21q5 5 10 0" stroke="walnut-80 2.5"/><oval d="-39 -13 3 2" fill="berry"/>
  </part>
  <part name="coat-hooks">
    <rect d="-80 -10 160 22 5" fill="wood"/>
    <path d="M-38 4C-74 30 -78 120 -76 190H-2C0 120 -4 30 -38 4Z" cel="accent"><path d="M-38 20V190M-66 120h16M-26 120h16" stroke="accent-80 4"/></path>
    <path d="M40 4L18 70M40 4L62 70" stroke="walnut 4"/><rect d="10 66 62 58 10" cel="honey"/><oval d="-38 0 6, 40 0 6" fill="gold"/>
  </part>
  <part name="screen" w="130" h="86" c="aqua">
    <rect d="-w/2-7 -h/2-7 w+14 h+14 8" fill="iron"/><glow when="dark" d="0 0 w*1.2 h*1.4" fill="c/25"/>
    <rect d="-w/2 -h/2 w h 3" light="own" fill="c"><slot/></rect>
  </part>
  <part name="bar-chart" w="100" h="60"><rect repeat="5 w/5 0" d="-w/2 h/2-h*(.2+i*.13+r*.28) w/7 h*(.2+i*.13+r*.28) 2" fill="coral|honey|teal"/></part>
  <part name="computer">
    <path d="M-30 0L-9 -10V-36H9V-10L30 0Z" fill="slate"/><screen at="0 -76" c="aqua+55"><rect d="-65 -43 130 12" fill="navy+20"/><bar-chart at="0 8" h="50"/></screen>
    <thing name="computer" at="0 -76"/>
  </part>
  <part name="filing-cabinet" c="steel"><rect d="-56 -290 128 290" fill="plum/9"/><drawers w="128" h="300" c="c" knob="slate"/><thing name="cupboard" at="0 -200"/></part>
  <part name="first-aid" c="leaf"><oval d="0 0 40" fill="paper"/><rect d="-9 -26 18 52 4, -26 -9 52 18 4" fill="c"/></part>
  <part name="dial" c="red"><oval d="0 0 26" fill="paper" stroke="slate 6"/><path d="M-15 2A15 15 0 0 1 15 2" stroke="slate/50 3"/><path at="0 6 1 r*100-50" d="M0 0V-22" stroke="c 3.5"/></part>
  <part name="buttons" n="5"><oval repeat="n 26 0" moves="blink" d="0 0 8" fill="#ff8a7a?#ffd870?#8ff0b0?#80d8ff" light="own"/></part>
  <part name="pulse" c="#8ff0b0"><path d="M-70 6H-36L-26 -8L-16 6H-4L6 -30L18 28L26 6H70" stroke="c 4"/></part>
  <part name="bin" c="slate"><contact w="40"/><cloud d="-6 -74 16 11 6" fill="paper"/><path d="M-32 -72H32L25 0H-25Z" cel="c"/><rect d="-35 -76 70 8 4" fill="c+25"/></part>
</parts>
