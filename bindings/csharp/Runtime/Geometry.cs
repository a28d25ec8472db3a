// The methods of geometric structs. Their fields are generated, in Types.cs.
using System;
using static System.FormattableString;

namespace Veld
{
    public partial struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>In 2D, leave z out.</summary>
        public Vec3(float x, float y, float z = 0)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vec3 operator *(Vec3 a, float k) => new Vec3(a.X * k, a.Y * k, a.Z * k);
        public static bool operator ==(Vec3 a, Vec3 b) => a.Equals(b);
        public static bool operator !=(Vec3 a, Vec3 b) => !a.Equals(b);

        public bool Equals(Vec3 other) =>
            X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
        public override bool Equals(object obj) => obj is Vec3 other && Equals(other);
        public override int GetHashCode() =>
            (X.GetHashCode() * 397 ^ Y.GetHashCode()) * 397 ^ Z.GetHashCode();
        public override string ToString() => Invariant($"{X} {Y} {Z}");

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);
        public static implicit operator UnityEngine.Vector3(Vec3 v) =>
            new UnityEngine.Vector3(v.X, v.Y, v.Z);
#endif
    }

    public partial struct Quat
    {
#if UNITY_5_3_OR_NEWER
        public static implicit operator UnityEngine.Quaternion(Quat q) =>
            new UnityEngine.Quaternion(q.X, q.Y, q.Z, q.W);
#endif
    }

    public unsafe partial struct Matrix
    {
        public float this[int row, int column]
        {
            get
            {
                if ((uint)row > 3) throw new ArgumentOutOfRangeException(nameof(row));
                if ((uint)column > 3) throw new ArgumentOutOfRangeException(nameof(column));
                fixed (float* first = items) return first[column * 4 + row];
            }
        }
    }

    public partial struct Motion3
    {
        public Motion3(Vec3 position, Vec3 velocity = default(Vec3))
        {
            Position = position;
            Velocity = velocity;
        }
    }

    public partial struct Tile : IEquatable<Tile>
    {
        /// <summary>The cost of a tile or a link that is closed.</summary>
        public const float Wall = float.PositiveInfinity;

        public Tile(int x, int y)
        {
            X = x;
            Y = y;
        }

        public static bool operator ==(Tile a, Tile b) => a.Equals(b);
        public static bool operator !=(Tile a, Tile b) => !a.Equals(b);

        public bool Equals(Tile other) => X == other.X && Y == other.Y;
        public override bool Equals(object obj) => obj is Tile other && Equals(other);
        public override int GetHashCode() => X * 397 ^ Y;
        public override string ToString() => Invariant($"{X} {Y}");
    }
}
