using System;
using Veld.Interop;

namespace Veld
{
    public unsafe partial class World
    {
        /// <summary>A handle spares later calls the search for a name.</summary>
        public SpeciesHandle FindSpecies(string name)
        {
            Check(Native.veld_world_species_handle(Handle, Utf8.Name(name), out CHandle found));
            return new SpeciesHandle { Found = new FoundName(name, found) };
        }

        public VarHandle FindVar(string species, string name)
        {
            Check(Native.veld_world_var_handle(
                Handle, Utf8.Name(species), Utf8.Name(name), out CHandle found));
            return new VarHandle { Found = new FoundName(name, found) };
        }

        public StateHandle FindState(string species, string name)
        {
            Check(Native.veld_world_state_handle(
                Handle, Utf8.Name(species), Utf8.Name(name), out CHandle found));
            return new StateHandle { Found = new FoundName(name, found) };
        }

        /// <summary>It throws for a signal that nobody hears.</summary>
        public SignalHandle FindSignal(string name)
        {
            Check(Native.veld_world_signal_handle(Handle, Utf8.Name(name), out CHandle found));
            return new SignalHandle { Found = new FoundName(name, found) };
        }

        public AgentId Spawn(
            SpeciesHandle species, Vec3 position, Vec3? velocity = null, ulong userData = 0,
            Vec3? heading = null)
        {
            CBirth birth = BirthOf(position, velocity, userData);
            fixed (byte* name = species.Found.Bytes())
            {
                CHandle found = species.Found.ToC(name);
                Vec3 facing = heading.GetValueOrDefault();
                Check(Native.veld_agent_spawn_by_handle(
                    Handle, &found, &birth, heading.HasValue ? &facing : null, out AgentId id));
                return id;
            }
        }

        public bool IsIn(AgentId id, StateHandle state)
        {
            fixed (byte* name = state.Found.Bytes())
            {
                CHandle found = state.Found.ToC(name);
                Check(Native.veld_agent_is_in_by_handle(Handle, id, &found, out bool isIn));
                return isIn;
            }
        }

        public void SetState(AgentId id, StateHandle state)
        {
            fixed (byte* name = state.Found.Bytes())
            {
                CHandle found = state.Found.ToC(name);
                Check(Native.veld_agent_set_state_by_handle(Handle, id, &found));
            }
        }

        public void Signal(
            AgentId receiver, SignalHandle signal, AgentId? sender = null, float value = 0)
        {
            fixed (byte* name = signal.Found.Bytes())
            {
                CHandle found = signal.Found.ToC(name);
                Check(Native.veld_agent_signal_by_handle(
                    Handle, receiver, &found, sender ?? AgentId.Nobody, value));
            }
        }

        public float GetVar(AgentId id, VarHandle variable)
        {
            float value = 0;
            ReadVars(&id, 1, variable, &value);
            return value;
        }

        public void SetVar(AgentId id, VarHandle variable, float value) =>
            SetVars(&id, 1, variable, &value);

        /// <summary>
        /// One var of each agent. They may be of several species. If one is refused, nothing is
        /// written.
        /// </summary>
        public void ReadVars(Items<AgentId> ids, VarHandle variable, float[] values)
        {
            fixed (AgentId* id = ids.Array)
            fixed (float* value = OneForEach(ids, values))
                ReadVars(id, ids.Count, variable, value);
        }

        /// <summary>If one is refused, none is set.</summary>
        public void SetVars(Items<AgentId> ids, VarHandle variable, float[] values)
        {
            fixed (AgentId* id = ids.Array)
            fixed (float* value = OneForEach(ids, values))
                SetVars(id, ids.Count, variable, value);
        }

        static float[] OneForEach(Items<AgentId> ids, float[] values) =>
            Argument.NotNull(values, nameof(values)).Length >= ids.Count
                ? values
                : throw new ArgumentException("has fewer items than there are ids", nameof(values));

        void ReadVars(AgentId* ids, int count, VarHandle variable, float* values)
        {
            fixed (byte* name = variable.Found.Bytes())
            {
                CHandle found = variable.Found.ToC(name);
                Check(Native.veld_world_read_vars(Handle, ids, count, &found, values));
            }
        }

        void SetVars(AgentId* ids, int count, VarHandle variable, float* values)
        {
            fixed (byte* name = variable.Found.Bytes())
            {
                CHandle found = variable.Found.ToC(name);
                Check(Native.veld_world_set_vars(Handle, ids, count, &found, values));
            }
        }
    }
}
