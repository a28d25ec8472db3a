<!-- The villagers of planners.xml, who only navigate to goals of their own. -->
<scene version="1">
  <include file="common.xml"/>
  <species name="villager" extends="person">
    <vars goal_x="random(1, 399)" goal_y="random(1, 399)"/>
    <brain>
      <on signal="arrived">
        <change var="goal_x" to="random(1, 399)"/>
        <change var="goal_y" to="random(1, 399)"/>
      </on>
      <state name="walk">
        <navigate at="goal_x goal_y"/>
        <avoid-agents target="others"/>
      </state>
    </brain>
  </species>
  <spawn species="villager" count="5000"/>
</scene>
