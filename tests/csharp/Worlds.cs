using System;

namespace Veld.Tests
{
    static class Worlds
    {
        public const string Meadow = @"<world size='100 100'/>
            <species name='wolf' roles='hunter'>
              <params pace='3'/><vars hunger='2'/><look mesh='loup-garou é.mesh'/>
              <sense name='prey' role='prey' range='60' sight='true'/>
              <brain>
                <on signal='howl'><change var='hunger' to='signal.value'/></on>
                <state name='hunt' speed='pace' animation='run'>
                  <seek target='prey'/><go to='rest' when='hunger > 50'/>
                </state>
                <state name='rest' speed='0'/>
              </brain>
            </species>
            <species name='lamb' roles='prey'>
              <brain><state name='graze'><wander/></state></brain>
            </species>
            <spawn species='wolf' at='20 20'/>
            <spawn species='lamb' count='6' at='50 50' radius='10'/>";

        public const string Camp = @"<world size='40 40' edges='wall' rate='20'/>
            <obstacle points='20 0; 20 30' radius='0.5'/>
            <species name='unit' roles='troop'>
              <vars ore='0'/><body speed='4' radius='0.4'/>
            </species>
            <species name='worker'>
              <vars age='0' ore='0'/><memory name='home'/>
              <brain>
                <on signal='gift'><change var='ore' by='signal.value'/></on>
                <state name='dig' task='dig' next='rest' otherwise='sulk'/>
                <state name='rest'/><state name='sulk'/>
              </brain>
            </species>";

        public static readonly AgentId Wolf = new AgentId(0, 0);

        public static string Text(string inside) => $"<scene version='1'>{inside}</scene>";

        public static World Of(
            string inside, WorldOptions options = null, params CustomBehaviour[] behaviours)
        {
            using (Scene scene = Scene.Parse(Text(inside), behaviours: behaviours))
                return new World(scene, options);
        }

        public static World Shipped(string name)
        {
            using (Scene scene = Scene.Load("scenes/" + name)) return new World(scene);
        }

        public static ulong HashAfter(this World world, int steps)
        {
            for (int i = 0; i < steps; ++i) world.Step();
            return world.Hash();
        }

        public static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            GC.Collect();
        }
    }
}
