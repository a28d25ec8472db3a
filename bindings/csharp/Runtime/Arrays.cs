using System;

namespace Veld
{
    /// <summary>An array, or its first few items. An array converts to it.</summary>
    public struct Items<T>
    {
        internal readonly T[] Array;
        public readonly int Count;

        public Items(T[] array, int count)
        {
            if (count < 0 || count > (array?.Length ?? 0))
                throw new ArgumentOutOfRangeException(nameof(count));
            Array = array;
            Count = count;
        }

        public static implicit operator Items<T>(T[] array) =>
            new Items<T>(array, array?.Length ?? 0);
    }

    public partial struct Strided
    {
        /// <summary>For memory that does not move, such as a NativeArray's.</summary>
        public Strided(IntPtr first, uint stride = 0)
        {
            First = first;
            Stride = (UIntPtr)stride;
        }

        internal static unsafe Strided Packed(void* first) => new Strided((IntPtr)first);
    }

    /// <summary>Where <c>World.Read</c> writes. One that is null is left out.</summary>
    public sealed class AgentArrays
    {
        public AgentId[] Ids { get; set; }
        /// <summary>Of the poses, as are the next three.</summary>
        public Vec3[] Positions { get; set; }
        public Vec3[] Headings { get; set; }
        public Quat[] Rotations { get; set; }
        public Matrix[] Matrices { get; set; }
        public Vec3[] Velocities { get; set; }
        /// <summary>This and the next are for bodies with <c>physics</c>.</summary>
        public Vec3[] WantedVelocities { get; set; }
        public Vec3[] WantedForces { get; set; }
        /// <summary>Each is a place among the <c>States</c> of the species.</summary>
        public uint[] States { get; set; }
        public ulong[] UserData { get; set; }
    }
}
