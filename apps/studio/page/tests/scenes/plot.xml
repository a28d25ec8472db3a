<!-- Two hands wait for orders beside a shed and a pond. -->
<scene version="1">
  <world size="60 40" edges="wall" rate="10"/>
  <obstacle name="shed" at="20 30" size="6 4"/>
  <region name="pond" at="45 30" radius="3"/>
  <species name="hand"><body speed="10" force="40" radius="0.5"/></species>
  <spawn species="hand" at="10 14"/>
  <spawn species="hand" at="10 20"/>
</scene>
