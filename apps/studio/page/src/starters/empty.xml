<!-- An open field, with nobody in it yet. -->
<scene version="1">
  <world size="120 80" edges="wall"/>
</scene>
