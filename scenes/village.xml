<!-- Villagers plan their day round shared workplaces: each wants a meal and a fire before it sleeps. -->
<scene version="1">
  <world size="60 40" edges="wall" rate="30" seed="3"/>

  <!-- Walks to a workplace that has room, and works there. -->
  <routine name="work" choose="sequence" claim="site" places="stations">
    <params site="field" seconds="3"/>
    <state name="walk" until="site.distance below 1.8"><navigate target="site" within="1.5"/></state>
    <state name="toil" speed="0" duration="seconds"/>
  </routine>

  <species name="workplace"><body kind="host" radius="1"/><offers name="stations"/></species>
  <species name="field" extends="workplace" roles="field">
    <offers name="stations" places="3"/><look color="#c9a227"/>
  </species>
  <species name="grove" extends="workplace" roles="grove">
    <offers name="stations" places="2"/><look color="#3f7d3a"/>
  </species>
  <species name="mill" extends="workplace" roles="mill"><look color="#8a8f98"/></species>
  <species name="oven" extends="workplace" roles="oven"><look color="#c4452d"/></species>
  <species name="stall" extends="workplace" roles="stall"><look color="#7a4fa3"/></species>

  <species name="villager" roles="villager">
    <body speed="4" force="16" radius="0.4"/>
    <vars home_x="x" home_y="y" grain="0" flour="0" bread="0" wood="0"
          coins="if(random(0, 1) below 0.3, 1, 0)"/>
    <look color="#2f6fb0"/>
    <sense name="field" role="field" range="70"/>
    <sense name="grove" role="grove" range="70"/>
    <sense name="mill" role="mill" range="70"/>
    <sense name="oven" role="oven" range="70"/>
    <sense name="stall" role="stall" range="70"/>
    <sense name="others" role="villager" range="3"/>
    <brain choose="first">
      <state name="day" choose="plan" goal="bread above 0 and wood above 0">
        <avoid-agents target="others"/>
        <state name="reap" use="work" cost="2"><result var="grain" by="1"/></state>
        <state name="chop" use="work" cost="2">
          <params site="grove"/>
          <result var="wood" by="1"/>
        </state>
        <state name="grind" use="work" if="grain above 0">
          <params site="mill" seconds="2"/>
          <result var="grain" by="-1"/><result var="flour" by="1"/>
        </state>
        <state name="bake" use="work" if="flour above 0 and wood above 0">
          <params site="oven" seconds="2"/>
          <result var="flour" by="-1"/><result var="wood" by="-1"/><result var="bread" by="1"/>
        </state>
        <state name="buy" use="work" if="coins above 0" cost="3">
          <params site="stall" seconds="1"/>
          <result var="coins" by="-1"/><result var="bread" by="1"/>
        </state>
      </state>
      <state name="evening" if="bread above 0 and wood above 0" choose="sequence">
        <state name="go-home">
          <navigate at="home_x home_y"/>
          <avoid-agents target="others"/>
          <on signal="arrived"><go to="success"/></on>
        </state>
        <state name="sleep" speed="0" duration="8">
          <leave><change var="bread" by="-1"/><change var="wood" by="-1"/></leave>
        </state>
      </state>
      <state name="idle" speed="0"/>
    </brain>
  </species>

  <spawn species="field" at="8 33"/>
  <spawn species="field" at="18 35"/>
  <spawn species="grove" at="52 33"/>
  <spawn species="grove" at="54 24"/>
  <spawn species="mill" at="7 14"/>
  <spawn species="mill" at="10 6"/>
  <spawn species="oven" at="40 5"/>
  <spawn species="oven" at="48 8"/>
  <spawn species="stall" at="35 34"/>
  <spawn species="villager" count="12" at="30 19" radius="5" pattern="ring"/>
</scene>
