<!-- Soldiers who keep out of the sight of roaming raiders, and the same soldiers with goals of their
     own. The bench gives them a level, and their places on it. -->
<scene version="1">
  <world/>
  <species name="raider" roles="raider">
    <body speed="2" radius="0.4"/>
    <brain><state name="roam"><wander/></state></brain>
  </species>
  <species name="private" roles="soldier">
    <body speed="4" radius="0.4"/>
    <vars goal_x="x" goal_y="y" goal_z="z"/>
    <sense name="enemy" role="raider" range="25" sight="true" memory="5"/>
  </species>
  <species name="soldier" extends="private">
    <spot name="cover" radius="12" spacing="1" where="not sees(enemy, cover)" prefer="-cover.walk" apart="1.5"/>
    <brain choose="first">
      <state name="shelter" while="enemy.known and cover.known"><navigate target="cover"/></state>
      <state name="reload" speed="0"/>
    </brain>
  </species>
  <species name="runner" extends="private">
    <brain><state name="run"><navigate at="goal_x goal_y"/></state></brain>
  </species>
</scene>
