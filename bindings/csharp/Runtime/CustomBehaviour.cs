using System;
using System.Linq;
using Veld.Interop;

namespace Veld
{
    /// <summary>What one agent knows when a behaviour of the game's is asked.</summary>
    public unsafe ref struct Situation
    {
        readonly CSituation* native;

        internal Situation(CSituation* native)
        {
            this.native = native;
        }

        /// <summary>Of its id.</summary>
        public uint Index => native->Index;
        public Motion3 Self => native->Self;
        public Vec3 Heading => native->Heading;
        /// <summary>That its state asks for.</summary>
        public float Speed => native->Speed;
        public float Dt => native->Dt;
        public double Time => native->Time;
        public int TargetCount => native->TargetCount;

        /// <summary>What its sense finds, the nearest first, or else the point <c>at</c>.</summary>
        public Motion3 Target(int place) => native->Targets[CheckIndex(place, native->TargetCount)];

        /// <summary>In the order of the behaviour's.</summary>
        public float Setting(int place) =>
            native->Settings[CheckIndex(place, native->SettingCount)];

        static int CheckIndex(int place, int count) =>
            (uint)place < count ? place : throw new ArgumentOutOfRangeException(nameof(place));
    }

    /// <summary>
    /// The velocity to ask for, or null to have no say. Several threads call it at once.
    /// </summary>
    public delegate Vec3? Rule(Situation situation);

    /// <summary>An attribute of a behaviour's own, which holds a number.</summary>
    public struct Setting
    {
        public readonly string Name;
        public readonly float Fallback;

        public Setting(string name, float fallback)
        {
            Name = name;
            Fallback = fallback;
        }
    }

    /// <summary>A behaviour of the game's own, which scenes name as they do Veld's.</summary>
    public sealed unsafe class CustomBehaviour
    {
        readonly string name;
        readonly Reads reads;
        readonly Callback rule;
        readonly Setting[] settings;

        /// <summary>It has at most 8 settings.</summary>
        public CustomBehaviour(string name, Reads reads, Rule rule, params Setting[] settings)
        {
            this.name = name;
            this.reads = reads;
            this.rule = Callback.For(Argument.NotNull(rule, nameof(rule)));
            this.settings = Argument.NotNull(settings, nameof(settings));
        }

        internal static Callback[] RulesOf(CustomBehaviour[] behaviours) =>
            Argument.NotNull(behaviours, nameof(behaviours))
                .Select(behaviour => Argument.NotNull(behaviour, nameof(behaviours)).rule)
                .ToArray();

        internal static CBehaviour* ToC(CustomBehaviour[] behaviours, Arena arena)
        {
            var all = (CBehaviour*)arena.Allocate(behaviours.Length, sizeof(CBehaviour));
            for (int i = 0; i < behaviours.Length; ++i) all[i] = behaviours[i].ToC(arena);
            return all;
        }

        CBehaviour ToC(Arena arena)
        {
            var all = (CSetting*)arena.Allocate(settings.Length, sizeof(CSetting));
            for (int i = 0; i < settings.Length; ++i)
            {
                all[i].Name = arena.Copy(settings[i].Name);
                all[i].Fallback = settings[i].Fallback;
            }
            return new CBehaviour
            {
                Name = arena.Copy(name),
                Reads = reads,
                SettingCount = settings.Length,
                Settings = all,
                Rule = Trampolines.Rule,
                User = Callback.UserOf(rule),
            };
        }
    }
}
