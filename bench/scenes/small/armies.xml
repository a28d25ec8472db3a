<!-- Two armies far apart, with a wall between. Each of these senses would cost the square of the crowd if it tried
     everyone in range. -->
<scene version="1">
  <world seed="1"/>
  <obstacle at="75 0" size="2 400"/>
  <species name="soldier" roles="soldier" public="health">
    <vars team="1" health="random(50, 100)"/>
    <sense name="enemy" role="soldier" team="other" range="2000" stick="1"/>
    <sense name="front" role="soldier" team="other" range="2000" nearest="3"/>
    <sense name="seen" role="soldier" team="other" range="2000" sight="true"/>
    <sense name="wounded" role="soldier" range="2000" where="wounded.health below 10"/>
    <sense name="taunt" hears="taunt" range="2000"/>
    <brain>
      <signal name="taunt" range="20" team="other"/>
      <state name="march">
        <seek target="enemy"/><cohere target="front"/><seek target="seen"/><seek target="wounded"/><seek target="taunt"/>
      </state>
    </brain>
  </species>
  <spawn species="soldier" count="1000" at="0 0" radius="45"/>
  <spawn species="soldier" count="1000" at="150 0" radius="45"><vars team="2"/></spawn>
</scene>
