<!-- Starlings take every step near the ranger, and four steps a second everywhere else. -->
<scene version="1">
  <world size="240 160" edges="wrap" seed="2"/>
  <path name="track" points="40 40; 200 40; 200 120; 40 120" loop="true"/>
  <species name="ranger" roles="camera">
    <body speed="6" radius="1"/>
    <brain><state name="drive"><follow path="track"/></state></brain>
  </species>
  <species name="starling" roles="starling">
    <body speed="7" min-speed="4" force="14" radius="0.3"/>
    <sense name="mates" role="starling" range="8" fov="300"/>
    <sense name="danger" role="camera" range="12"/>
    <detail range="40" every="0.25" role="camera"/>
    <brain>
      <state name="fly">
        <separate target="mates" distance="2.5" weight="1.5"/>
        <align target="mates"/>
        <cohere target="mates"/>
        <flee target="danger" weight="3"/>
      </state>
    </brain>
  </species>
  <spawn species="ranger" at="40 40"/>
  <spawn species="starling" count="300"/>
</scene>
