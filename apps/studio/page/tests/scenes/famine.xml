<!-- Three goats starve in one step, and a wolf walks up to two sheep that stand side by side. -->
<scene version="1">
  <world size="60 40" edges="wall" rate="10"/>
  <species name="goat">
    <body radius="1"/>
    <vars energy="1.05"/>
    <brain>
      <change var="energy" rate="-1"/>
      <die when="energy below 0"/>
      <state name="stand" speed="0"/>
    </brain>
  </species>
  <species name="sheep">
    <body radius="1"/>
    <params alarm="18"/>
    <sense name="danger" role="wolf" range="50"/>
    <brain>
      <state name="graze" speed="0"><go to="freeze" when="danger.distance below alarm"/></state>
      <state name="freeze" speed="0"/>
    </brain>
  </species>
  <species name="wolf" roles="wolf">
    <body speed="2" radius="1"/>
    <brain><state name="stalk"><seek at="50 20"/></state></brain>
  </species>
  <species name="snail">
    <body speed="2" radius="1"/>
    <brain><state name="crawl" speed="0.000004"><seek at="50 35"/></state></brain>
  </species>
  <spawn species="goat" count="3" at="10 5" radius="3"/>
  <spawn species="sheep" at="30 20"/>
  <spawn species="sheep" at="30 20"/>
  <spawn species="wolf" at="8.04 20" velocity="2 0"/>
  <spawn species="snail" at="20 35"/>
</scene>
