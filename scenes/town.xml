<!-- Workers carry timber from the yard to a building site, past a market and a cart.
     docs/living-levels.md builds on this town while they walk it. -->
<scene version="1">
  <world space="3d" rate="30" seed="1">
    <navmesh file="maps/town.navmesh" radius="0.4" tile="16"/>
  </world>
  <obstacle at="14 0 14" size="2 4 5" angle="15"/>
  <obstacle at="24 0 18" size="5 4 3"/>
  <obstacle at="23 0 11.5" radius="1.2" height="2"/>
  <obstacle name="cart" at="34 0 15" size="2 4 4" angle="-30"/>

  <species name="worker" roles="worker">
    <body walks="true" speed="2.5" force="10" radius="0.4"/>
    <vars lane="0" loads="0"/>
    <sense name="others" role="worker" range="3"/>
    <brain>
      <state name="start"><go to="carry"><change var="lane" to="z"/></go></state>
      <state name="carry">
        <navigate at="44, 0, 32 - lane" within="1"/>
        <avoid-agents target="others"/>
        <on signal="arrived"><go to="fetch"><change var="loads" to="loads + 1"/></go></on>
      </state>
      <state name="fetch">
        <navigate at="4, 0, lane" within="1"/>
        <avoid-agents target="others"/>
        <on signal="arrived"><go to="carry"/></on>
      </state>
    </brain>
  </species>
  <spawn species="worker" count="12" at="4 0 16" radius="10"/>
</scene>
