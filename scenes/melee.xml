<!-- Wolves ring a hero, and two attack at a time. Each gives its place back after one bite. -->
<scene version="1">
  <world size="40 26" edges="wall" seed="2"/>

  <routine name="take-turns" choose="first">
    <params foe="hero" attackers="2" reach="1.6"/>
    <state name="attack" choose="sequence" claim="foe" places="attackers" timeout="4">
      <state name="lunge" until="foe.distance below reach"><pursue target="foe"/></state>
      <state name="bite" speed="0" duration="0.6">
        <enter><signal name="bite" target="foe"/></enter>
      </state>
    </state>
    <state name="circle" speed="3"><orbit target="foe" radius="8"/></state>
  </routine>

  <species name="hero" roles="hero">
    <body radius="0.8"/>
    <vars wounds="0"/>
    <look color="#b5651d"/>
    <brain>
      <on signal="bite"><change var="wounds" by="1"/></on>
      <state name="stand"/>
    </brain>
  </species>

  <species name="wolf" roles="wolf">
    <body speed="7" force="25"/>
    <look color="#55606e"/>
    <sense name="hero" role="hero" range="40"/>
    <sense name="pack" role="wolf" range="3"/>
    <brain>
      <state name="fight" use="take-turns"><avoid-agents target="pack"/></state>
    </brain>
  </species>

  <spawn species="hero" at="20 13"/>
  <spawn species="wolf" count="9" at="20 13" radius="10" pattern="ring"/>
</scene>
