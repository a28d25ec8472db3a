<!-- 5,000 villagers plan one meal after another, and claim a workplace for each step. -->
<scene version="1">
  <include file="common.xml"/>
  <routine name="work" choose="sequence" claim="site" places="stations">
    <params site="field"/>
    <state name="walk" until="site.distance below 1.8"><navigate target="site" within="1.5"/></state>
    <state name="toil" speed="0" duration="random(1, 3)"/>
  </routine>
  <species name="villager" extends="person">
    <vars grain="random(0, 1) below 0.4" flour="random(0, 1) below 0.3" wood="random(0, 1) below 0.5"
          bread="0" axe="random(0, 1) below 0.5" skill="random(1, 2)"/>
    <sense name="field" role="field" range="30"/>
    <sense name="grove" role="grove" range="30"/>
    <sense name="mill" role="mill" range="30"/>
    <sense name="oven" role="oven" range="30"/>
    <brain choose="first">
      <state name="day" choose="plan" goal="bread above 0 and wood above 0">
        <avoid-agents target="others"/>
        <!-- Each has a skill of its own, so no two can share a search. -->
        <state name="reap" use="work" cost="2 / skill"><result var="grain" by="1"/></state>
        <state name="gather" use="work" cost="3"><params site="grove"/><result var="wood" by="1"/></state>
        <state name="chop" use="work" cost="2" if="axe"><params site="grove"/><result var="wood" by="2"/></state>
        <state name="grind" use="work" if="grain above 0">
          <params site="mill"/>
          <result var="grain" by="-1"/><result var="flour" by="1"/>
        </state>
        <state name="bake" use="work" if="flour above 0 and wood above 0">
          <params site="oven"/>
          <result var="flour" by="-1"/><result var="wood" by="-1"/><result var="bread" by="1"/>
        </state>
      </state>
      <state name="eat" if="bread above 0 and wood above 0" speed="0" duration="random(1, 3)">
        <avoid-agents target="others"/>
        <leave><change var="bread" by="-1"/><change var="wood" by="-1"/></leave>
      </state>
      <state name="stroll"><wander/><avoid-agents target="others"/></state>
    </brain>
  </species>
  <spawn species="villager" count="5000"/>
</scene>
