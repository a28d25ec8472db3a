using System;
using System.Collections.Generic;
using Veld.Interop;

namespace Veld
{
    /// <summary>One agent, as it was when it was asked for.</summary>
    public struct Agent
    {
        public string Species;
        /// <summary>The innermost, if states nest.</summary>
        public string State;
        /// <summary>The state's <c>animation</c>, or else its name.</summary>
        public string Animation;
        public ulong UserData;
        /// <summary>This and the velocity are as of the last step.</summary>
        public Vec3 Position;
        public Vec3 Velocity;
        public AgentPose Pose;
    }

    public unsafe partial class World
    {
        /// <summary>
        /// With no velocity, it has its body's <c>min-speed</c> in a random direction.
        /// </summary>
        public AgentId Spawn(
            string species, Vec3 position, Vec3? velocity = null, ulong userData = 0,
            Vec3? heading = null)
        {
            if (heading.HasValue)
                return Spawn(FindSpecies(species), position, velocity, userData, heading);
            CBirth birth = BirthOf(position, velocity, userData);
            Check(Native.veld_agent_spawn(Handle, Utf8.Name(species), &birth, out AgentId id));
            return id;
        }

        /// <summary>As the scene's <c>spawn</c> element does.</summary>
        public AgentId[] SpawnGroup(
            string species, int count, Vec3? at = null, float radius = 0, Vec3? velocity = null,
            string pattern = null, Vec3? heading = null)
        {
            Vec3 centre = at.GetValueOrDefault();
            Vec3 initial = velocity.GetValueOrDefault();
            Vec3 facing = heading.GetValueOrDefault();
            fixed (byte* patternName = Utf8.Name(pattern))
            {
                CGroup group = Native.veld_default_group();
                group.Count = count;
                group.Radius = radius;
                group.At = at.HasValue ? &centre : null;
                group.Velocity = velocity.HasValue ? &initial : null;
                group.Pattern = (IntPtr)patternName;
                byte[] name = Utf8.Name(species);
                AgentId* first;
                Check(heading.HasValue
                    ? Native.veld_world_spawn_group_facing(Handle, name, &group, &facing, out first)
                    : Native.veld_world_spawn_group(Handle, name, &group, out first));
                var ids = new List<AgentId>(count);
                Fill(ids, first, count);
                return ids.ToArray();
            }
        }

        public void Despawn(AgentId id) => Check(Native.veld_agent_despawn(Handle, id));

        public bool IsAlive(AgentId id)
        {
            Check(Native.veld_agent_alive(Handle, id, out bool alive));
            return alive;
        }

        public Agent GetAgent(AgentId id)
        {
            Check(Native.veld_agent_get(Handle, id, out CAgent it));
            var agent = new Agent
            {
                Species = NameAt(it.Species),
                State = NameAt(it.State),
                Animation = NameAt(it.Animation),
                UserData = it.UserData,
                Position = it.Position,
                Velocity = it.Velocity,
                Pose = it.Pose,
            };
            GC.KeepAlive(this);
            return agent;
        }

        /// <summary>Whether it is in that state, or in one inside it.</summary>
        public bool IsIn(AgentId id, string state)
        {
            Check(Native.veld_agent_is_in(Handle, id, Utf8.Name(state), out bool isIn));
            return isIn;
        }

        /// <summary>An entry of its species' <c>look</c>; empty if there is none.</summary>
        public string GetLook(AgentId id, string name)
        {
            Check(Native.veld_agent_look(Handle, id, Utf8.Name(name), out IntPtr text));
            string look = NameAt(text);
            GC.KeepAlive(this);
            return look;
        }

        public float GetVar(AgentId id, string name)
        {
            Check(Native.veld_agent_var(Handle, id, Utf8.Name(name), out float value));
            return value;
        }

        public void SetVar(AgentId id, string name, float value) =>
            Check(Native.veld_agent_set_var(Handle, id, Utf8.Name(name), value));

        /// <summary>A number of the game's own. It is saved, but is not in the hash.</summary>
        public void SetUserData(AgentId id, ulong userData) =>
            Check(Native.veld_agent_set_user_data(Handle, id, userData));

        /// <summary>
        /// With no velocity, a host body's is derived from one call to the next, and any other body
        /// keeps its own.
        /// </summary>
        public void Place(AgentId id, Vec3 position, Vec3? velocity = null)
        {
            Vec3 given = velocity.GetValueOrDefault();
            Check(Native.veld_agent_place(Handle, id, position, velocity.HasValue ? &given : null));
        }

        /// <summary>As <c>Place</c> for each. If one is refused, none is moved.</summary>
        public void PlaceAll(Items<AgentId> ids, Vec3[] positions, Vec3[] velocities = null)
        {
            if (Argument.NotNull(positions, nameof(positions)).Length < ids.Count)
                throw new ArgumentException(
                    "has fewer items than there are ids", nameof(positions));
            if (velocities != null && velocities.Length < ids.Count)
                throw new ArgumentException(
                    "has fewer items than there are ids", nameof(velocities));
            fixed (void* id = ids.Array, position = positions, velocity = velocities)
                PlaceAll(ids.Count, Strided.Packed(id), Strided.Packed(position),
                    Strided.Packed(velocity));
        }

        /// <summary>The same from memory of the game's, whose size nothing checks.</summary>
        public void PlaceAll(
            int count, Strided ids, Strided positions, Strided velocities = default(Strided))
        {
            var all = new CPlacements
            {
                Count = count,
                Id = ids,
                Position = positions,
                Velocity = velocities,
            };
            Check(Native.veld_world_place_all(Handle, &all));
        }

        /// <summary>
        /// What the last step asked of a body with <c>physics</c>: the velocity to have, and the
        /// change of it in a second, which times the mass is the force to apply.
        /// </summary>
        public void GetWanted(AgentId id, out Vec3 velocity, out Vec3 force) =>
            Check(Native.veld_agent_wanted(Handle, id, out velocity, out force));

        /// <summary>How many of a species are alive.</summary>
        public int Count(string species)
        {
            Check(Native.veld_world_count(Handle, Utf8.Name(species), out int count));
            return count;
        }

        /// <summary>
        /// Writes as many agents of a species as the shortest array holds, and returns how many.
        /// Their order changes from step to step. It makes no garbage.
        /// </summary>
        public int Read(string species, AgentArrays arrays)
        {
            Argument.NotNull(arrays, nameof(arrays));
            int capacity = int.MaxValue;
            fixed (void* id = LimitTo(arrays.Ids, ref capacity),
                position = LimitTo(arrays.Positions, ref capacity),
                heading = LimitTo(arrays.Headings, ref capacity),
                rotation = LimitTo(arrays.Rotations, ref capacity),
                matrix = LimitTo(arrays.Matrices, ref capacity),
                velocity = LimitTo(arrays.Velocities, ref capacity),
                wantedVelocity = LimitTo(arrays.WantedVelocities, ref capacity),
                wantedForce = LimitTo(arrays.WantedForces, ref capacity),
                state = LimitTo(arrays.States, ref capacity),
                userData = LimitTo(arrays.UserData, ref capacity))
            {
                var strided = new StridedArrays
                {
                    Id = Strided.Packed(id),
                    Position = Strided.Packed(position),
                    Heading = Strided.Packed(heading),
                    Rotation = Strided.Packed(rotation),
                    Matrix = Strided.Packed(matrix),
                    Velocity = Strided.Packed(velocity),
                    WantedVelocity = Strided.Packed(wantedVelocity),
                    WantedForce = Strided.Packed(wantedForce),
                    State = Strided.Packed(state),
                    UserData = Strided.Packed(userData),
                };
                return Read(species, strided, capacity);
            }
        }

        /// <summary>The same into memory of the game's, whose size nothing checks.</summary>
        public int Read(string species, StridedArrays arrays, int capacity)
        {
            Check(Native.veld_world_read(
                Handle, Utf8.Name(species), &arrays, capacity, out int count));
            return count;
        }

#if UNITY_5_3_OR_NEWER
        /// <summary>The same for the poses alone, ready for instancing.</summary>
        public int Read(string species, UnityEngine.Matrix4x4[] matrices)
        {
            fixed (void* first = Argument.NotNull(matrices, nameof(matrices)))
                return Read(
                    species, new StridedArrays { Matrix = Strided.Packed(first) }, matrices.Length);
        }
#endif

        public void AddRole(AgentId id, string role) =>
            Check(Native.veld_agent_add_role(Handle, id, Utf8.Name(role)));

        public void RemoveRole(AgentId id, string role) =>
            Check(Native.veld_agent_remove_role(Handle, id, Utf8.Name(role)));

        public bool Plays(AgentId id, string role)
        {
            Check(Native.veld_agent_plays(Handle, id, Utf8.Name(role), out bool plays));
            return plays;
        }

        /// <summary>In order of id. A role that nobody plays has no players.</summary>
        public void GetPlayers(string role, List<AgentId> ids)
        {
            Check(Native.veld_world_players(
                Handle, Utf8.Name(role), out AgentId* first, out int count));
            Fill(ids, first, count);
        }

        /// <summary>The nearest first, measured across wrapped edges.</summary>
        public void GetPlayersWithin(string role, Vec3 centre, float radius, List<AgentId> ids)
        {
            Check(Native.veld_world_players_within(
                Handle, Utf8.Name(role), centre, radius, out AgentId* first, out int count));
            Fill(ids, first, count);
        }

        public AgentId? NearestPlayer(string role, Vec3 point)
        {
            Check(Native.veld_world_nearest_player(Handle, Utf8.Name(role), point, out AgentId id));
            return id == AgentId.Nobody ? (AgentId?)null : id;
        }

        static CBirth BirthOf(Vec3 position, Vec3? velocity, ulong userData) => new CBirth
        {
            Position = position,
            Velocity = velocity.GetValueOrDefault(),
            UserData = userData,
            HasVelocity = Argument.Flag(velocity.HasValue),
        };

        static T[] LimitTo<T>(T[] array, ref int capacity)
        {
            if (array != null) capacity = Math.Min(capacity, array.Length);
            return array;
        }

        void Fill(List<AgentId> ids, AgentId* first, int count)
        {
            Argument.NotNull(ids, nameof(ids)).Clear();
            for (int i = 0; i < count; ++i) ids.Add(first[i]);
            GC.KeepAlive(this);
        }
    }
}
