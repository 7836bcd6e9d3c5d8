<!-- Skies, and the distant views that stand in front of them. -->
<parts>
  <part name="puff" c="cloud"><path d="M-70 0a18 18 0 0 1 4 -35a34 34 0 0 1 64 -12a26 26 0 0 1 46 16a16 16 0 1 1 14 31Z" fill="c"/></part>
  <part name="moon">
    <glow d="0 0 220 220" fill="#c9c0ff/35"/><oval d="0 0 58" fill="sun"/><oval d="-18 -16 12, 20 20 9, 22 -22 6" fill="#eddcc4"/>
  </part>
  <part name="sun"><glow d="0 0 330 300" fill="sun/70"/><oval d="0 0 80" fill="sun/35"/><oval d="0 0 60" fill="sun+40"/></part>
  <part name="stars" w="2320" h="520" n="90"><oval repeat="n" d="r*w s*h 1+t*1.7" fill="#fff0d4/80"/></part>
  <part name="twinkle" c="#fff0d4"><path moves="twinkle" d="M0 -12Q2 -2 12 0Q2 2 0 12Q-2 2 -12 0Q-2 -2 0 -12Z" fill="c"/></part>
  <part name="birds"><g moves="hover"><path at="0 0, 52 -26 .8, 84 14 .65" moves="flap" d="M-16 -8Q-6 -14 0 2Q6 -14 16 -8" stroke="navy/60 3.5"/></g></part>

  <!-- The whole sky, down to `low`. The sun and the moon are near `x`. -->
  <part name="open-sky" x="1350" low="640">
    <far light="own">
      <rect d="-200 -100 2320 1280" fill="zenith sky horizon" fade="0 0 0 low"/>
      <g when="clear">
        <g when="night"><stars at="-200 -100"/><twinkle at="x-420 90, x+250 70 .7, x-900 150 .8, x-180 300 .6"/><moon at="x 170"/></g>
        <stars when="dusk" at="-200 -100" h="260" n="24"/>
        <sun when="day" at="x+40 130 .8"/><sun when="dusk dawn" at="x-60 low-200 1.15"/>
        <puff at="x-70 250 1.2, x-300 140 -.8, x-760 210 1.4, x-1120 130 -1, x+430 300 -1.1" c="cloud/90" moves="drift"/>
        <birds when="day dawn" at="x-520 290"/>
      </g>
      <g unless="clear">
        <rect d="-200 -100 2320 1100" fill="overcast/92 overcast+20/52" fade="0 0 0 low"/>
        <puff repeat="7 340 0" at="-60 170+r*130 2+s" c="cloud/55"/><cloud repeat="6 440 0" d="-100 -10+r*40 290 90 11" fill="cloud"/>
      </g>
      <thing name="sky" at="x 170"/>
    </far>
    <wash><rect unless="night" d="-200 -100 2320 1280" fill="shine/9 shine/2 gloom/9" fade="x 200 1920-x 1100"/></wash>
  </part>
  <!-- As much sky as a window shows. Of several windows placed together, only the first has the sun or the moon. -->
  <part name="sky-patch" w="360" h="400">
    <g light="own">
      <rect d="-10 -10 w+20 h+20" fill="zenith sky horizon" fade="0 -20 0 h*.85"/>
      <g when="clear">
        <g when="night"><stars w="w" h="h*.6" n="w/16"/><moon repeat="1-i" at="w*.68 h*.24 .56"/></g>
        <sun when="dusk dawn" repeat="1-i" at="w*.66 h*.58 .55"/><puff unless="night" at="w*.24 h*.28 .5+w/1100, w*.8 h*.22 -.3-w/1600"/>
      </g>
      <g unless="clear"><rect d="-10 -10 w+20 h+20" fill="overcast/85"/><puff at="w*.24 h*.24 1.1, w*.8 h*.3 -.9"/></g>
    </g>
  </part>

  <!-- Views stand on their origin, and reach about 450 to each side. -->
  <part name="view-town">
    <g haze="30">
      <house at="-500 100 .56" w="280" h="440" c="sage"/><house at="-340 100 .56" w="280" h="480" c="rose"/>
      <gabled-house at="-182 100 .56" w="260" h="540" c="honey"/><house at="-36 100 .56" w="300" h="440" c="blue+20"/>
      <gabled-house at="132 100 .56" w="280" h="500" c="rose"/><house at="288 100 .56" w="320" h="460" c="honey"/><tree at="236 120 .72"/>
    </g>
  </part>
  <part name="view-hills">
    <g haze="48"><oval d="-220 40 380 200, 300 50 340 180" fill="fir+20"/></g>
    <g haze="24">
      <oval d="140 70 420 170" fill="grass-25"/><gabled-house at="40 -84 .2" w="280" h="220" c="china"/><oval d="-260 70 380 140" fill="grass"/>
      <tree at="-120 -30 .4, 160 -50 .26, -330 -40 .3"/><pine-tree at="-30 -76 .16, 270 -70 .24"/>
    </g>
  </part>
  <part name="tower" w="110" h="300" c="blue">
    <rect d="0 -h w h+200, w*.25 -h-20 w*.5 22" fill="c"/><rect d="w*.8 -h w*.2 h+200" fill="c-40"/>
    <g repeat="h/38 0 38"><g repeat="3 w*.24 0">
      <rect d="w*.1 16-h w*.14 18" fill="c+45"/><pick when="dark"><rect d="w*.1 16-h w*.14 18" fill="lamp/85" light="own"/><g/><g/></pick>
    </g></g>
  </part>
  <part name="view-city">
    <g haze="58"><rect repeat="10 100 0" d="-500 -200-r*130 84 400" fill="blue"/></g>
    <g haze="30"><tower repeat="7 140 0" at="-480+r*20 0" h="110+s*150" c="blue|rose|teal+20|lilac"/></g>
  </part>
  <part name="view-any"><pick><view-town/><view-hills/></pick></part>
  <part name="skyline" n="28" c="lilac">
    <g repeat="n 86 0" at="0 -250-r*100">
      <path d="M0 400V0L44 {-s*s*80}L88 0V400Z" fill="c"/>
      <rect repeat="3 0 38" d="14+r*50 20 9 14" fill="c+35"/><rect when="dark" repeat="2 0 52" d="14+r*50 30 9 14" fill="lamp/60" light="own"/>
    </g>
  </part>
  <part name="hills" c="fir+25">
    <path d="M-200 0V-150Q80 -290 380 -170T900 -160Q1200 -280 1500 -170T2120 -200V0Z" fill="c"/>
  </part>
  <part name="treeline" c="foliage" n="16"><rect d="-200 -40 n*156 60" fill="c-22"/><cloud repeat="n 156 0" d="-200 -30-r*60 104 80+s*30 9" fill="c|c-22"/></part>
</parts>
