<!-- One species with one state, in which it wanders. -->
<scene version="1">
  <world size="120 80" edges="wrap"/>

  <species name="rabbit">
    <body speed="4" force="12" radius="0.5"/>
    <brain>
      <state name="roam"><wander/></state>
    </brain>
  </species>

  <spawn species="rabbit" count="20"/>
</scene>
