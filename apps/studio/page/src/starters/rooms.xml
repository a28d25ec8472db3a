<!-- A guard finds its way between two rooms, on a map whose walls you can paint. -->
<scene version="1">
  <world>
    <map>
      ####################
      #.......#..........#
      #.......#..........#
      #.......#....###...#
      #.......#......#...#
      #..............#...#
      #.......#......#...#
      #.......#..........#
      ####################
    </map>
  </world>

  <species name="guard">
    <body speed="3" radius="0.3"/>
    <brain>
      <state name="leave">
        <navigate at="17.5 5.5"/>
        <on signal="arrived"><go to="return"/></on>
      </state>
      <state name="return">
        <navigate at="2.5 2.5"/>
        <on signal="arrived"><go to="leave"/></on>
      </state>
    </brain>
  </species>

  <spawn species="guard" at="2.5 2.5"/>
</scene>
