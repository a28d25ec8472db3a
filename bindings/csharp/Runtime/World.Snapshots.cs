using System;
using Veld.Interop;

namespace Veld
{
    public partial class World
    {
        public Snapshot Save()
        {
            var snapshot = new Snapshot();
            Save(snapshot);
            return snapshot;
        }

        /// <summary>The same, into the memory that a snapshot already has.</summary>
        public void Save(Snapshot snapshot)
        {
            Argument.NotNull(snapshot, nameof(snapshot)).Handle.Retain(Handle.Behaviours);
            Check(Native.veld_world_save(Handle, snapshot.Handle));
        }

        /// <summary>
        /// Makes this the world that was saved, which then goes on with the same bits. It keeps its
        /// options, ground, ray cast and behaviours.
        /// </summary>
        public void Restore(Snapshot snapshot)
        {
            Handle.Retain(Argument.NotNull(snapshot, nameof(snapshot)).Handle.Behaviours);
            Check(Native.veld_world_restore(Handle, snapshot.Handle));
        }

        /// <summary>
        /// Notes every call that changes the world, and a key frame every so many steps.
        /// </summary>
        public void StartRecording(ulong keyFrameSteps = 600) =>
            Check(Native.veld_world_start_recording(Handle, keyFrameSteps));

        public Recording StopRecording()
        {
            Check(Native.veld_world_stop_recording(Handle, out IntPtr pointer));
            var recording = new Recording(pointer);
            recording.Handle.Retain(Handle.Behaviours);
            return recording;
        }
    }
}
