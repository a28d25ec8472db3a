<!-- Deer and wolves take every step near the rider, a step in each half second beyond 40, and sleep beyond 90. -->
<scene version="1">
  <world size="400 240" edges="wall" rate="30" seed="4"/>
  <path name="road" points="30 120; 130 150; 260 90; 370 120"/>
  <obstacle at="110 95" radius="14"/>
  <obstacle at="230 165" radius="18"/>
  <obstacle points="180 20; 190 80" radius="1"/>
  <species name="rider" roles="player threat">
    <body speed="7" radius="1"/>
    <brain><state name="ride"><follow path="road"/></state></brain>
  </species>
  <species name="animal">
    <detail range="40" every="0.5" sleep="90" role="player"/>
  </species>
  <species name="deer" extends="animal" roles="deer">
    <body speed="6" force="12" radius="0.6"/>
    <sense name="herd" role="deer" range="8"/>
    <sense name="threat" role="threat" range="12"/>
    <brain>
      <state name="graze" speed="1.2">
        <wander/>
        <separate target="herd" distance="2"/>
        <cohere target="herd" weight="0.3"/>
        <avoid-obstacles/>
        <go to="bolt" when="threat.known"/>
      </state>
      <state name="bolt" duration="3" next="graze">
        <flee target="threat"/>
        <separate target="herd" distance="2"/>
        <avoid-obstacles/>
      </state>
    </brain>
  </species>
  <species name="wolf" extends="animal" roles="threat">
    <body speed="2" radius="0.7"/>
    <brain><state name="roam"><wander/><avoid-obstacles/></state></brain>
  </species>
  <spawn species="rider" at="30 120"/>
  <spawn species="deer" count="400"/>
  <spawn species="wolf" count="6"/>
</scene>
