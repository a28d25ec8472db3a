<!-- One harbour, four ways across it: each species has its own costs and gates. -->
<scene version="1">
  <world kinds="~=water d=door" costs="~=3">
    <map>
      ################################
      #..........~~~~~~......#.......#
      #..........~~~~~~......#.......#
      #.........~~~~~~~......d.......#
      #.........~~~~~~~......d.......#
      #.........~~~~~~.......#.......#
      #..........~~~~~.......#.......#
      #..........~~~~~~......#.......#
      #...........~~~~~~.....#.......#
      #...........~~~~~~.....#.......#
      #..............................#
      #..............................#
      #...........~~~~~~~....#.......#
      #..........~~~~~~~~~...#.......#
      ################################
    </map>
  </world>

  <species name="guard">
    <body speed="4" radius="0.35"/>
    <vars key="0"/>
    <look color="#c0392b"/>
    <access area="water" open="false"/>
    <access area="door" open="key"/>
    <brain><state name="go"><navigate at="28.5 2.5"/></state></brain>
  </species>

  <species name="otter" extends="guard">
    <look color="#27ae60"/>
    <access area="water" open="true" cost="0.5"/>
  </species>

  <species name="boat">
    <body speed="2" radius="0.35"/>
    <look color="#2471a3"/>
    <access area="*" open="false"/>
    <access area="water"/>
    <brain><state name="sail"><navigate at="16.5 9.5"/></state></brain>
  </species>

  <spawn species="guard" at="2.5 4.5"/>
  <spawn species="guard" at="2.5 7.5"><vars key="1"/></spawn>
  <spawn species="otter" at="2.5 2.5"><vars key="1"/></spawn>
  <spawn species="boat" at="12.5 1.5"/>
</scene>
