<!-- The ORCA plaza, small enough to count its instructions. -->
<scene version="1">
  <world rate="10" size="64 64" seed="1"/>
  <species name="walker" roles="walker">
    <body speed="1.5" force="1000" response="0" radius="0.4"/>
    <vars goal_x="random(0, 64)" goal_y="random(0, 64)"/>
    <sense name="others" role="walker" range="5" nearest="10"/>
    <brain>
      <state name="walk" speed="1">
        <arrive at="goal_x goal_y"/>
        <avoid-agents target="others" horizon="2"/>
      </state>
    </brain>
  </species>
  <spawn species="walker" count="1000" at="32 32" radius="32" pattern="grid"/>
</scene>
