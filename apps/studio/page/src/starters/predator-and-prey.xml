<!-- A fox hunts rabbits, which bolt when it comes near. -->
<scene version="1">
  <world size="120 80" edges="wrap"/>

  <species name="rabbit" roles="prey">
    <body speed="6" force="20" radius="0.5"/>
    <params alarm="8"/>
    <sense name="danger" role="hunter" range="alarm * 2"/>
    <brain>
      <on signal="bite"><die/></on>
      <state name="graze" speed="1">
        <wander/>
        <go to="bolt" when="danger.distance below alarm"/>
      </state>
      <state name="bolt">
        <evade target="danger"/>
        <go to="graze" when="danger.count == 0"/>
      </state>
    </brain>
  </species>

  <species name="fox" roles="hunter">
    <body speed="7.5" force="16" radius="0.8"/>
    <params sight="20"/>
    <sense name="prey" role="prey" range="sight"/>
    <brain>
      <state name="prowl" speed="3">
        <wander/>
        <go to="chase" when="prey.count above 0"/>
      </state>
      <state name="chase">
        <pursue target="prey"/>
        <go to="rest" when="prey.distance below 1.5"><signal name="bite" target="prey"/></go>
        <go to="prowl" when="prey.count == 0"/>
      </state>
      <state name="rest" speed="0" duration="5" next="prowl"/>
    </brain>
  </species>

  <spawn species="rabbit" count="30"/>
  <spawn species="fox"/>
</scene>
