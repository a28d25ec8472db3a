// The methods of an agent's id. Its fields are generated, in Types.cs.
using System;
using System.Globalization;

namespace Veld
{
    public partial struct AgentId : IEquatable<AgentId>
    {
        public AgentId(uint index, uint generation)
        {
            Index = index;
            Generation = generation;
        }

        /// <summary>The id as one number, as traces and event logs print it.</summary>
        public ulong Number => (ulong)Generation << 32 | Index;

        public static bool operator ==(AgentId a, AgentId b) => a.Equals(b);
        public static bool operator !=(AgentId a, AgentId b) => !a.Equals(b);

        public bool Equals(AgentId other) => Number == other.Number;
        public override bool Equals(object obj) => obj is AgentId other && Equals(other);
        public override int GetHashCode() => Number.GetHashCode();
        public override string ToString() => Number.ToString(CultureInfo.InvariantCulture);
    }
}
