<!-- The animals of the open world. The benchmark makes its navmesh, and puts them on it. -->
<scene version="1">
  <world space="3d" size="4000 100 4000" edges="open" rate="60"/>
  <species name="player" roles="player threat">
    <body kind="host" radius="0.5"/>
  </species>
  <species name="deer" roles="deer">
    <detail range="100" every="0.5" sleep="600" role="player"/>
    <body walks="true" speed="6" force="12" radius="0.5"/>
    <vars hunger="random(0, 1)"/>
    <sense name="herd" role="deer" range="10"/>
    <sense name="threat" role="threat" range="15"/>
    <brain>
      <change var="hunger" rate="0.05" max="1"/>
      <go to="bolt" when="threat.known"/>
      <state name="roam" speed="1.5" until="hunger above 0.9" next="graze">
        <wander/>
        <separate target="herd" distance="2"/>
        <align target="herd" weight="0.3"/>
        <cohere target="herd" weight="0.3"/>
      </state>
      <state name="graze" speed="0.3" until="hunger below 0.1" next="roam">
        <change var="hunger" rate="-0.2"/>
        <wander/>
        <separate target="herd" distance="2"/>
      </state>
      <state name="bolt" duration="3" next="roam">
        <flee target="threat"/>
        <separate target="herd" distance="2"/>
      </state>
    </brain>
  </species>
</scene>
