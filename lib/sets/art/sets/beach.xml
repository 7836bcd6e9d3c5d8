<set>
  <part name="palm">
    <path d="M-34 0C-30 -260 30 -520 120 -700L152 -686C80 -500 34 -260 36 0Z" cel="wood" shift="-14 0"><path repeat="12 0 -58" d="M-50 -30Q60 -10 180 -30" stroke="wood-70 4"/></path>
    <g at="136 -700 1 -50, 136 -700 1.1 -12, 136 -700 .95 26, 136 -700 -1 50, 136 -700 -1.1 10, 136 -700 -.95 -28" moves="sway">
      <path d="M0 0C70 -70 220 -60 280 50L236 22L226 40L190 6L174 28L140 -4L120 20L90 -6Q40 -6 0 0Z" cel="leaf|leaf+14|leaf-30" shift="0 -12"/>
    </g>
    <oval d="116 -680 19, 154 -676 19, 134 -654 18" cel="walnut" shift="-5 -4"/><thing name="tree" at="60 -500"/>
  </part>
  <part name="deckchair" c="accent">
    <piece>
      <contact w="110"/><path d="M-110 -290L70 0M-96 0L84 -124M-96 0L-84 -246" stroke="pine-30 11"/>
      <path d="M-116 -296L-70 -300Q-40 -150 92 -132L80 -108Q-80 -70 -116 -296Z" fill="china"><path repeat="5 0 46" d="M-140 -290L120 -350" stroke="c 22"/></path><seat name="chair" at="0 4"/>
    </piece>
  </part>

  <open-sky x="1120" low="600"/>
  <far>
    <g haze="36">
      <path d="M1240 604Q1300 520 1420 524Q1600 490 2120 520V604Z" fill="stone-30"/><path d="M1296 544Q1360 506 1440 516Q1640 480 2120 506V536Q1600 520 1296 544Z" fill="grass"/>
      <path d="M1374 524L1386 380H1414L1426 524Z" fill="paper"><rect repeat="2 0 56" d="1370 410 60 28" fill="red"/></path><path d="M1380 382h40v-6h-6v-24l-14 -16l-14 16v24h-6Z" fill="navy"/>
    </g>
    <g when="dark" light="own"><glow d="1400 364 90 90" fill="bulb/90"/><path d="M1400 364L820 290V410Z" fill="bulb/40 bulb/0" fade="1400 0 820 0"/></g>
    <rect d="-200 600 2320 280" fill="water-30 water water+40" fade="0 600 0 850"/><rect d="-200 600 2320 130" fill="horizon/45 horizon/0" fade="0 600 0 730" light="own"/>
    <path repeat="26" moves="bob" at="r*2100-100 630+s*150 .5+s" d="M0 0q14 -10 28 0q14 -10 28 0" stroke="white/55 3"/>
    <rect when="clear" unless="day" repeat="8 0 22" d="1050-r*50-i*8 612 70+r*70+i*16 6 3" fill="sun/55" light="own"/>
    <g at="700 630" haze="15" moves="bob"><path d="M-44 -12H44L28 8H-30Z" fill="accent"/><path d="M4 -18V-104L50 -18ZM-4 -18V-84L-38 -18Z" fill="paper"/></g>
    <thing name="water" at="960 700"/><thing name="boat" at="700 600"/>
  </far>
  <path moves="lap" d="M-240 816q190 -30 340 -4t320 0t340 -6t360 4t340 -4t330 4t370 -6V900H-240Z" fill="earth-26" stroke="paper 18"/>
  <path d="M-200 860q250 -24 500 -4t560 -2t600 0t660 -4V1180H-200Z" fill="earth"/><rect when="snow" d="-200 880 2320 300" fill="snow/0 snow" fade="0 880 0 940"/>
  <oval repeat="50" d="r*2100-100 880+s*200 2+t*4 2+t" fill="earth-50"/><path repeat="8" at="r*1900 900+s*160" d="M0 0q40 -12 90 0" stroke="earth-30 4"/>
  <g at="1770 880" light="lamp">
    <contact w="220"/><path d="M-180 0V-520L0 -640L180 -520V0Z" fill="china"><rect repeat="5 80 0" d="-180 -660 40 660" fill="main"/></path>
    <path d="M-204 -508L0 -648L204 -508" stroke="accent 24"/><door at="0 0 .92" c="accent" frame="paper"><oval d="0 -370 46" stroke="paper 22"/><path d="M0 -416v0M46 -370v0M0 -324v0M-46 -370v0" stroke="red 22"/></door>
    <lantern at="-150 -380"/>
  </g>
  <palm at="90 900"/><rock at="210 896" w="60"/><tuft at="20 910 1.8, 290 902 1.2, 1560 896 1.4" c="sage-20"/>
  <g at="1400 920">
    <contact w="100"/><path d="M-80 0V-70h12v10h12v-10h12v26H-24V-110h12v10h8v-10h8v10h8v-10h12V-44H44V-70h12v10h12v-10h12V0Z" cel="earth-45"/>
    <path d="M-12 0V-22a12 12 0 0 1 24 0V0Z" fill="wood-40"/><path d="M0 -108V-150" stroke="walnut 3"/><path d="M1 -150l26 9l-26 9Z" fill="accent"/><path d="M104 -44H148L142 0H110Z" cel="main"/>
  </g>
  <path at="1180 1040 1 12, 380 1030 .8 -20" d="M0 -20L7 -6L24 -5L11 4L15 18L0 10L-15 18L-11 4L-24 -5L-7 -6Z" fill="coral" stroke="coral 5"/>
  <middle><fairy-lights when="dark" at="240 230" w="1500" sag="40" n="26"/><glow when="night" d="900 960 620 90" fill="amber/30"/></middle>
  <deckchair at="560 952"/><deckchair at="1080 952 -1" c="main"/>
  <piece at="820 958"><contact w="80"/><rect d="-64 -92 128 92 10" cel="main"/><rect d="-70 -108 140 24 8" fill="paper"/><rect d="-12 -90 24 20 4" fill="steel"/><surface name="table" at="0 -108" size="110"/></piece>
  <front><tuft at="30 1110 6 10, 170 1110 3.6, 1890 1110 6 -10" c="#3f7468"/></front>
</set>
