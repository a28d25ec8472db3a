using System;
using Veld.Interop;

namespace Veld
{
    // What many threads may ask touches nothing that they share, such as the table of names.
    public unsafe partial class World
    {
        /// <summary>
        /// For a body of that species. It writes as many corners as the array holds. Between steps,
        /// any number of threads may ask this at once, as they may <c>CanReach</c>,
        /// <c>NearestGround</c>, <c>RandomPlace</c>, <c>Sees</c>, <c>Cast</c> and
        /// <c>FindPlayers</c>.
        /// </summary>
        public Way FindWay(string species, Vec3 from, Vec3 to, Vec3[] corners = null)
        {
            fixed (Vec3* first = corners)
            {
                CheckQuery(Native.veld_world_find_way(Handle, Utf8.Name(species), from, to,
                    first, corners?.Length ?? 0, out Way way));
                return way;
            }
        }

        public bool CanReach(string species, Vec3 from, Vec3 to)
        {
            CheckQuery(Native.veld_world_can_reach(
                Handle, Utf8.Name(species), from, to, out bool reaches));
            return reaches;
        }

        /// <summary>The nearest place where such a body can stand.</summary>
        public Vec3 NearestGround(string species, Vec3 point)
        {
            CheckQuery(Native.veld_world_nearest_ground(
                Handle, Utf8.Name(species), point, out Vec3 place));
            return place;
        }

        /// <summary>One within the radius that it can reach. One seed gives one place.</summary>
        public Vec3? RandomPlace(string species, Vec3 from, float radius, uint seed)
        {
            CheckQuery(Native.veld_world_random_place(
                Handle, Utf8.Name(species), from, radius, seed, out Vec3 place, out bool found));
            return found ? place : (Vec3?)null;
        }

        /// <summary>
        /// Whether one at <c>from</c> would see one at <c>to</c>, with no range or field of view.
        /// </summary>
        public bool Sees(string species, Vec3 from, Vec3 to)
        {
            CheckQuery(Native.veld_world_sees(Handle, Utf8.Name(species), from, to, out bool sees));
            return sees;
        }

        /// <summary>
        /// Whether such a body is blocked in a straight line. <c>end</c> is how far it gets.
        /// </summary>
        public bool Cast(string species, Vec3 from, Vec3 to, out Vec3 end)
        {
            CheckQuery(Native.veld_world_cast(
                Handle, Utf8.Name(species), from, to, out end, out bool blocked));
            return blocked;
        }

        /// <summary>
        /// Those whose bodies touch the volume, the nearest to its origin first. It writes as many
        /// as the array holds, and returns how many there are, which may be more.
        /// </summary>
        public int FindPlayers(string role, Volume volume, AgentId[] ids = null)
        {
            fixed (AgentId* first = ids)
            {
                CheckQuery(Native.veld_world_find_players(
                    Handle, Utf8.Name(role), &volume, first, ids?.Length ?? 0, out int count));
                return count;
            }
        }

        /// <summary>
        /// As <c>FindWay</c>, from where an agent stands to where an order or a <c>navigate</c>
        /// takes it; null with no such goal. It is for one thread at a time.
        /// </summary>
        public Way? GetWay(AgentId id, Vec3[] corners = null)
        {
            fixed (Vec3* first = corners)
            {
                Check(Native.veld_agent_way(Handle, id, first, corners?.Length ?? 0, out Way way));
                return way.Corners > 0 ? way : (Way?)null;
            }
        }

        /// <summary>The length of that way; null with no goal, or if nothing leads there.</summary>
        public float? RemainingDistance(AgentId id)
        {
            Way way = GetWay(id).GetValueOrDefault();
            return way.Reaches ? way.Length : (float?)null;
        }

        // What a callback threw for another thread's query is that thread's to get.
        void CheckQuery(Status status)
        {
            if (status == Status.Busy) VeldException.Check(status);
            Exception thrown = null;
            ground?.TakeOwnException(ref thrown);
            rayCast?.TakeOwnException(ref thrown);
            log?.TakeOwnException(ref thrown);
            Callback.Rethrow(thrown);
            VeldException.Check(status);
        }
    }
}
