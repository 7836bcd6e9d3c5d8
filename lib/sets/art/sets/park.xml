<set>
  <part name="bandstand">
    <rect d="-170 -44 340 44 4" fill="china-40"/><path repeat="5 74 0" d="M-148 -44V-230" stroke="china 10"/><railing at="-156 -30 .55" w="560" c="china"/>
    <path d="M-190 -226Q-50 -250 0 -330Q50 -250 190 -226Z" cel="main" shift="-30 0"/><path repeat="10 38 0" d="M-190 -228h38a19 16 0 0 1 -38 0Z" fill="china|accent"/>
    <path d="M0 -326V-378" stroke="slate 4"/><path d="M2 -378l34 11l-34 11Z" fill="accent"/><glow when="dark" d="0 -150 200 130" fill="amber/55"/>
  </part>
  <part name="duck"><path d="M-26 -18Q-6 -10 10 -16Q26 -4 12 2H-14Q-24 -4 -26 -18Z" fill="paper"/><oval d="13 -24 8" fill="paper"/><path d="M19 -27l11 4l-11 3Z" fill="amber"/></part>

  <open-sky x="1180" low="660"/>
  <far>
    <g haze="66"><tower repeat="9 118 0" at="420+r*30 720 .8" h="190+s*190" c="blue|lilac"/></g>
    <treeline at="0 716" haze="42"/><rect d="-200 716 2320 200" fill="grass" haze="26"/>
    <g haze="20"><bandstand at="1350 748"/><tree at="420 752 .7, 1700 750 .6"/><tree at="600 740 .5" c="pink"/></g>
    <path d="M380 800C440 744 1120 744 1200 790C1260 850 420 862 380 800Z" fill="water+20" stroke="grass-35 9">
      <rect d="360 740 900 120" fill="horizon/70 sky/20" fade="0 750 0 850" light="own"/><path d="M520 790h70M760 776h100M980 812h90M640 822h60" stroke="white/55 4"/>
    </path>
    <duck at="560 800, 510 806 .55, 476 808 .55"/><thing name="water" at="800 790"/>
  </far>
  <path d="M-200 830Q300 820 600 850Q1100 860 1400 826T2120 830V1180H-200Z" fill="grass"/>
  <path d="M-200 910Q900 880 2120 910V1052Q960 1030 -200 1056Z" fill="earth" stroke="earth-40 6"/><oval repeat="26" d="r*2000 930+s*96 6+t*9 3+t*2" fill="earth-36"/>
  <meadow at="-200 856" h="34" n="22"/><meadow at="-200 1066" h="50" n="16"/>
  <flowering-bush at="330 872 1.15, 1770 876 1.3"/><g unless="snow"><tulip repeat="7 30 0" at="1330 886+r*8" h="40+s*24"/></g>
  <great-tree at="110 896"/><great-tree at="1960 880 -.9"/><puddles/>
  <middle><street-lamp at="1660 912"/><fairy-lights when="dark" at="290 250" w="1360" sag="50" n="24"/><butterfly at="480 700 1 20, 1300 760 .8 -20"/><fireflies at="100 520" n="10"/></middle>
  <bench at="900 946"/>
  <grassy-corners/>
</set>
