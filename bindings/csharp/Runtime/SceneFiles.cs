using System;
using Veld.Interop;

namespace Veld
{
    /// <summary>Where a scene's files come from.</summary>
    public sealed class SceneFiles
    {
        // Native code copies a file's bytes before the same thread asks for the next.
        [ThreadStatic] static Arena lastRead;

        /// <summary>No file outside it is read. May be null.</summary>
        public string Folder { get; set; }

        /// <summary>Stands in for the disk, and gives null for no such file. May be null.</summary>
        public Func<string, byte[]> Read { get; set; }

        internal static void FreeLastRead() => lastRead?.Dispose();

        internal CFiles ToC(Arena arena, out Callback reader)
        {
            reader = Callback.For(ReaderOf(Read));
            return new CFiles
            {
                Folder = arena.Copy(Folder),
                Read = Trampolines.IfAny(reader, Trampolines.Read),
                User = Callback.UserOf(reader),
            };
        }

        static Trampolines.FileReader ReaderOf(Func<string, byte[]> read)
        {
            if (read == null) return null;
            return (string path, out IntPtr bytes, out int size) =>
            {
                byte[] given = read(path);
                FreeLastRead();
                lastRead = lastRead ?? new Arena();
                bytes = lastRead.Copy(given);
                size = given?.Length ?? 0;
                return given != null;
            };
        }
    }
}
