using System;
using Veld.Interop;
using static Veld.VeldException;

namespace Veld
{
    /// <summary>A whole world at one moment. It may outlive its world.</summary>
    public sealed class Snapshot : IDisposable
    {
        /// <summary>An empty one, for <c>World.Save</c>.</summary>
        public Snapshot() : this(Create()) { }

        internal Snapshot(IntPtr pointer)
        {
            Handle = new Handle(pointer, Native.veld_snapshot_destroy);
        }

        /// <summary>How many steps its world had run.</summary>
        public ulong Steps
        {
            get
            {
                Check(Native.veld_snapshot_steps(Handle, out ulong steps));
                return steps;
            }
        }

        internal Handle Handle { get; }

        /// <summary>
        /// This and the next refuse what is cut off, damaged or of a newer release.
        /// </summary>
        public static Snapshot FromBytes(byte[] bytes)
        {
            var size = Bytes.SizeOf(bytes, nameof(bytes));
            Check(Native.veld_snapshot_from_bytes(bytes, size, out IntPtr pointer));
            return new Snapshot(pointer);
        }

        public static Snapshot Load(string file)
        {
            Check(Native.veld_snapshot_load(Utf8.Of(file), out IntPtr pointer));
            return new Snapshot(pointer);
        }

        /// <summary>Versioned, checksummed, and the same on every machine.</summary>
        public byte[] ToBytes()
        {
            Check(Native.veld_snapshot_to_bytes(Handle, out IntPtr first, out UIntPtr size));
            return Bytes.Copy(first, size, this);
        }

        /// <summary>If this fails, or the program is killed, the old file is whole.</summary>
        public void Save(string file) => Check(Native.veld_snapshot_save(Handle, Utf8.Of(file)));

        public void Dispose() => Handle.Dispose();

        static IntPtr Create()
        {
            Check(Native.veld_snapshot_create(out IntPtr pointer));
            return pointer;
        }
    }
}
