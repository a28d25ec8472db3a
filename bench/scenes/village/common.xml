<!-- What planners.xml and walkers.xml share: 2,000 workplaces, and a villager's body. -->
<scene version="1">
  <world size="400 400" edges="wall" seed="1"/>
  <species name="workplace"><body kind="host" radius="1"/><offers name="stations" places="3"/></species>
  <species name="field" extends="workplace" roles="field"/>
  <species name="grove" extends="workplace" roles="grove"/>
  <species name="mill" extends="workplace" roles="mill"/>
  <species name="oven" extends="workplace" roles="oven"/>
  <species name="person" roles="person">
    <body speed="4" force="16" radius="0.4"/>
    <sense name="others" role="person" range="5" nearest="6"/>
  </species>
  <spawn species="field" count="500"/>
  <spawn species="grove" count="700"/>
  <spawn species="mill" count="400"/>
  <spawn species="oven" count="400"/>
</scene>
