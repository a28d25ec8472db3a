// The ways to make a volume. Its fields are generated, in Types.cs.
namespace Veld
{
    public partial struct Volume
    {
        public static Volume Ball(Vec3 centre, float radius) =>
            new Volume { Kind = VolumeKind.Ball, Origin = centre, Radius = radius };

        /// <summary>Turned to the left by <c>degrees</c>.</summary>
        public static Volume Box(Vec3 centre, Vec3 size, float degrees = 0) =>
            new Volume { Kind = VolumeKind.Box, Origin = centre, Extent = size, Degrees = degrees };

        /// <summary>As far as <c>reach</c>, and within <c>degrees</c> in all round it.</summary>
        public static Volume Cone(Vec3 tip, Vec3 reach, float degrees) =>
            new Volume { Kind = VolumeKind.Cone, Origin = tip, Extent = reach, Degrees = degrees };

        public static Volume Segment(Vec3 from, Vec3 to, float radius = 0) => new Volume
        {
            Kind = VolumeKind.Segment,
            Origin = from,
            Extent = to - from,
            Radius = radius,
        };
    }
}
