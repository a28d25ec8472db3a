<!-- Birds keep apart, together and in line, in three dimensions. -->
<scene version="1">
  <world space="3d" size="100 40 100" edges="wrap"/>

  <species name="bird" roles="bird">
    <body speed="10" min-speed="5" force="16" radius="0.5"/>
    <look shape="bird"/>
    <sense name="flock" role="bird" range="10"/>
    <brain>
      <state name="fly">
        <separate target="flock" distance="3" weight="2"/>
        <align target="flock"/>
        <cohere target="flock" weight="0.5"/>
        <wander weight="0.3"/>
      </state>
    </brain>
  </species>

  <spawn species="bird" count="200"/>
</scene>
