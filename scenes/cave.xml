<!-- Bats fly from their roost to the far chamber and back, through the gaps over two ridges. A
     salamander has the same errand on foot, and has to go round. -->
<scene version="1">
  <world space="3d" rate="30" seed="1">
    <navmesh file="maps/cave.navmesh" radius="0.3" height="0.6"/>
  </world>

  <species name="bat" roles="bat">
    <body speed="7" force="30" radius="0.2"/>
    <look color="#5b3f8c"/>
    <sense name="others" role="bat" range="1.2"/>
    <brain>
      <state name="leave">
        <navigate at="53 2.5 8" within="2"/>
        <separate target="others"/>
        <on signal="arrived"><go to="feed"/></on>
      </state>
      <state name="feed" speed="3" duration="4" next="return">
        <wander/>
        <separate target="others"/>
      </state>
      <state name="return">
        <navigate at="6 3.5 7" within="2"/>
        <separate target="others"/>
        <on signal="arrived"><go to="roost"/></on>
      </state>
      <state name="roost" speed="0" duration="5" next="leave"/>
    </brain>
  </species>

  <species name="salamander">
    <body walks="true" speed="5" radius="0.3"/>
    <look color="#d9730d"/>
    <brain><state name="crawl"><navigate at="54 0.2 11"/></state></brain>
  </species>

  <spawn species="bat" count="40" at="7 2.5 6" radius="1.5"/>
  <spawn species="salamander" at="6 0.2 13"/>
</scene>
