<!-- A vehicle from the front. Its cabin and its nose are pieces, so that they stay with the people between them. -->
<set>
  <!-- From the vanishing point. Each row is 0.6 the size of the next, as `recede` requires. -->
  <part name="roadside">
    <g at="0 0 .047, 0 0 .078, 0 0 .13, 0 0 .216, 0 0 .36, 0 0 .6, 0 0 1, 0 0 1.667">
      <tree at="-960 130 1.1, 1130 150 -1.2"/><path d="M-9 200h18l3 60h-24Z" fill="china"/>
    </g>
  </part>
  <g light="outside">
    <open-sky x="1560" low="600"/>
    <far>
      <hills at="0 700" haze="50"/><treeline at="0 690" haze="34"/><rect d="-200 680 2320 500" fill="grass"/>
      <path d="M940 680H980L2300 1180H-380Z" fill="slate+10"/>
      <roadside at="960 680" unless="parked" moves="recede"/><roadside at="960 680" when="parked"/>
    </far>
  </g>
  <pane at="-200 -100" size="2320 1000"/>
  <piece at="960 900">
    <path d="M-760 200V-520Q-750 -620 -640 -620H640Q750 -620 760 -520V200Z
             M-330 -520Q-380 -520 -380 -470V-270Q-380 -230 -330 -230H330Q380 -230 380 -270V-470Q380 -520 330 -520Z
             M-690 -550V-190L-470 -240V-510ZM690 -550L470 -510V-240L690 -190Z" fill="wall-30"/>
    <rect d="-380 -520 760 290 46" stroke="wall-90 10"/><path d="M-690 -550V-190L-470 -240V-510ZM690 -550L470 -510V-240L690 -190Z" stroke="wall-90 10"/>
    <g when="camper"><curtain at="-392 -530 .62, 392 -530 -.62" h="480" c="honey"/><bunting at="-300 -572 .6" w="1000" n="14" sag="20"/></g>
    <glow when="dark" d="0 -600 520 150" fill="bulb/55"/><rim at="0 -600"/>
    <g repeat="4 360 0" at="-540 0">
      <rect d="-166 -200 332 300 60" cel="accent" shift="-14 -10"><path repeat="5 54 0" d="M-108 -170V100" stroke="accent-50 5"/></rect>
    </g>
    <seat name="chair" at="200 80 -1, -200 80, 540 80 -1, -540 80"/><thing name="window" at="-580 -380"/>
  </piece>
  <piece at="960 1100">
    <oval d="150 -212 104 84" stroke="iron 19"/><path d="M56 -212H244" stroke="iron 15"/><oval d="150 -212 28 22" fill="china"/><thing name="wheel" at="150 -240"/>
    <path d="M-760 -200Q0 -262 760 -200V-150H-760Z" fill="iron+14"/><surface name="table" at="-330 -226" size="140"/>
    <g light="lamp">
      <g when="taxi" at="0 -856" light="own">
        <path d="M-170 0L-146 -96H146L170 0Z" cel="gold" shift="-12 -6"/>
        <path d="M-104 -72h44m-22 0v48M-50 -24l20 -48l20 48m-33 -15h26M6 -72l38 48m0 -48l-38 48M76 -72v48" stroke="iron 10"/>
      </g>
      <g when="siren" at="0 -856" light="own">
        <rect d="-250 -22 500 24 6" fill="slate"/><rect d="-230 -86 220 68 26" cel="red"/><rect d="10 -86 220 68 26" cel="#4f86d8"/>
        <glow when="dark" at="-120 -50, 120 -50" d="0 0 260 160" fill="red/55|#4f86d8/55"/>
      </g>
      <g when="camper">
        <path d="M-560 -880H560M-500 -880V-850M500 -880V-850" stroke="slate 12"/>
        <g at="-300 -886"><rect d="-140 -100 280 100 14" cel="wood"><rect d="-90 -100 18 100, 72 -100 18 100" fill="walnut"/></rect><rect d="-90 -160 190 60 12" cel="accent"/></g>
        <rect d="-110 -966 330 80 40" cel="honey" shift="0 -12"><rect d="-50 -970 14 90, 146 -970 14 90" fill="walnut"/></rect><carton at="340 -886" w="170" h="110"/>
      </g>
      <path d="M-820 -160L-790 -730Q-780 -860 -640 -860H640Q780 -860 790 -730L820 -160Z
               M-736 -190H736L716 -720Q712 -790 640 -790H-640Q-712 -790 -716 -720Z" cel="china" shift="-8 -8"/>
      <path at="0 0, 0 0 -1" d="M812 -300H860V-350" stroke="steel 10"/><rect d="836 -450 64 110 26, -900 -450 64 110 26" cel="steel"/>
      <path d="M-836 100V-150Q-836 -196 -790 -196Q0 -226 790 -196Q836 -196 836 -150V100Z" cel="main" shift="-20 -6">
        <path d="M-840 -230H840V-166C400 -176 120 -110 0 60C-120 -110 -400 -176 -840 -166Z" fill="china" stroke="steel 8"/><bloom at="0 -110" size="34" c="accent"/>
      </path>
      <path d="M-420 -204L-220 -226M300 -208L500 -222" stroke="iron 7"/>
      <oval d="-610 -60 70, 610 -60 70" fill="paper" stroke="steel 14"/><oval d="-750 -110 20, 750 -110 20" fill="amber"/>
      <g when="dark" at="-610 -60, 610 -60" light="own"><glow d="0 0 220 200" fill="lamp/70"/><oval d="0 0 63" fill="bulb"/></g>
    </g>
    <path d="M0 -790V-756" stroke="iron 8"/><rect d="-64 -764 128 40 16" cel="iron+14"/><thing name="mirror" at="0 -744"/>
  </piece>
</set>
