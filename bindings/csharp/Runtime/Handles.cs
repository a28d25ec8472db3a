// Names that a world has looked up. Each lasts through any reload or restore, and converts to its
// name wherever a call takes no handle.
using Veld.Interop;

namespace Veld
{
    /// <summary>From <c>World.FindSpecies</c>.</summary>
    public struct SpeciesHandle
    {
        internal FoundName Found;

        public static implicit operator string(SpeciesHandle handle) => handle.Found.Text;
        public override string ToString() => Found.Text ?? "";
    }

    /// <summary>From <c>World.FindVar</c>.</summary>
    public struct VarHandle
    {
        internal FoundName Found;

        public static implicit operator string(VarHandle handle) => handle.Found.Text;
        public override string ToString() => Found.Text ?? "";
    }

    /// <summary>From <c>World.FindState</c>.</summary>
    public struct StateHandle
    {
        internal FoundName Found;

        public static implicit operator string(StateHandle handle) => handle.Found.Text;
        public override string ToString() => Found.Text ?? "";
    }

    /// <summary>From <c>World.FindSignal</c>.</summary>
    public struct SignalHandle
    {
        internal FoundName Found;

        public static implicit operator string(SignalHandle handle) => handle.Found.Text;
        public override string ToString() => Found.Text ?? "";
    }
}
