<scene version="1">
  <world size="120 60" edges="wall" rate="30"/>
  <!-- A wall across the field, with a gap in the middle. -->
  <obstacle at="60 13.5" size="2 27"/>
  <obstacle at="60 46.5" size="2 27"/>

  <!-- It never names `order`, so it obeys by itself, but for while it fights or is stunned. -->
  <species name="fighter" roles="unit">
    <body speed="4" radius="0.5"/>
    <vars health="10"/>
    <sense name="enemy" role="theirs" range="5"/>
    <memory name="attacker" for="4"/>
    <brain choose="first">
      <on signal="hit">
        <change var="health" by="-signal.value"/>
        <remember memory="attacker" target="sender"/>
        <die when="health below 0.5"/>
      </on>
      <state name="stunned" if="false" duration="2" obeys="false" speed="0"/>
      <state name="fight" while="enemy.known" obeys="false" speed="0" holds="true">
        <signal name="hit" target="enemy" value="2" cooldown="1"/>
      </state>
      <state name="avenge" while="attacker.known"><navigate target="attacker"/></state>
      <state name="idle"/>
    </brain>
  </species>

  <species name="soldier" extends="fighter" roles="ours"/>

  <species name="raider" extends="fighter" roles="theirs">
    <sense name="enemy" role="ours" range="5"/>
  </species>

  <!-- It reads `order`, and decides what "gather" means. -->
  <species name="worker" roles="unit worker">
    <body speed="5" radius="0.4"/>
    <sense name="near" role="unit" range="4"/>
    <brain choose="first">
      <state name="gather" while="order.is.gather">
        <state name="fetch" until="order.distance below 3" next="dig">
          <navigate target="order"/>
          <avoid-agents target="near"/>
        </state>
        <state name="dig" task="dig" speed="0" next="carry"/>
        <state name="carry">
          <navigate at="8 8" within="3"/>
          <avoid-agents target="near"/>
          <on signal="arrived"><signal name="gold" value="5"/><go to="fetch"/></on>
        </state>
      </state>
      <state name="go" while="order.known"><navigate target="order"/></state>
      <state name="idle" speed="0"/>
    </brain>
  </species>

  <spawn species="worker" count="6" at="12 12" radius="3" pattern="grid"/>
  <spawn species="soldier" count="36" at="15 40" radius="5" pattern="grid" heading="1 0"/>
  <spawn species="raider" count="16" at="100 40" radius="3" pattern="grid" heading="-1 0"/>
</scene>
