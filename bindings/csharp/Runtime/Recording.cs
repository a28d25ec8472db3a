using System;
using Veld.Interop;
using static Veld.VeldException;

namespace Veld
{
    /// <summary>Every call that changed a world, and a key frame now and then.</summary>
    public sealed class Recording : IDisposable
    {
        internal Recording(IntPtr pointer)
        {
            Handle = new Handle(pointer, Native.veld_recording_destroy);
        }

        /// <summary>How many steps its world had run at its start.</summary>
        public ulong FirstStep
        {
            get
            {
                Check(Native.veld_recording_steps(Handle, out ulong first, out ulong _));
                return first;
            }
        }

        public ulong LastStep
        {
            get
            {
                Check(Native.veld_recording_steps(Handle, out ulong _, out ulong last));
                return last;
            }
        }

        internal Handle Handle { get; }

        /// <summary>
        /// This and the next refuse what is cut off, damaged or of a newer release.
        /// </summary>
        public static Recording FromBytes(byte[] bytes)
        {
            var size = Bytes.SizeOf(bytes, nameof(bytes));
            Check(Native.veld_recording_from_bytes(bytes, size, out IntPtr pointer));
            return new Recording(pointer);
        }

        public static Recording Load(string file)
        {
            Check(Native.veld_recording_load(Utf8.Of(file), out IntPtr pointer));
            return new Recording(pointer);
        }

        /// <summary>Versioned, checksummed, and the same on every machine.</summary>
        public byte[] ToBytes()
        {
            Check(Native.veld_recording_to_bytes(Handle, out IntPtr first, out UIntPtr size));
            return Bytes.Copy(first, size, this);
        }

        /// <summary>If this fails, or the program is killed, the old file is whole.</summary>
        public void Save(string file) => Check(Native.veld_recording_save(Handle, Utf8.Of(file)));

        public void Dispose() => Handle.Dispose();
    }
}
