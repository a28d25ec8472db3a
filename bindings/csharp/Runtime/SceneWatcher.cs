using System;
using Veld.Interop;
using static Veld.VeldException;

namespace Veld
{
    /// <summary>Notices when a scene file changes, or any file that it names.</summary>
    public sealed class SceneWatcher : IDisposable
    {
        readonly Handle handle;
        readonly Callback reader;

        /// <summary>
        /// The files as they now stand count as seen. It keeps to the <c>SceneFiles</c> that the
        /// polled world's scene was loaded from.
        /// </summary>
        public SceneWatcher(string file)
        {
            Check(Native.veld_watcher_create(Utf8.Of(file), out IntPtr pointer));
            handle = new Handle(pointer, Native.veld_watcher_destroy);
        }

        /// <summary>It keeps to <c>files</c>, whatever the world.</summary>
        public SceneWatcher(SceneFiles files, string file)
        {
            using (var arena = new Arena())
            {
                CFiles source = Argument.NotNull(files, nameof(files)).ToC(arena, out reader);
                Status status =
                    Native.veld_watcher_create_from(Utf8.Of(file), source, out IntPtr made);
                handle = new Handle(made, Native.veld_watcher_destroy);
                EndReading();
                Check(status);
            }
        }

        /// <summary>
        /// Reloads the world if a file has changed since the last call. A broken scene is refused
        /// once, and the old rules go on.
        /// </summary>
        public ReloadResult Poll(World world)
        {
            Handle other = Argument.NotNull(world, nameof(world)).Handle;
            Status status = Native.veld_watcher_poll(handle, other, out ReloadResult result);
            EndReading();
            world.CheckSteps(status);
            return result;
        }

        /// <summary>The errors and warnings of the last change.</summary>
        public string Report()
        {
            Check(Native.veld_watcher_report(handle, out IntPtr text));
            string report = Utf8.Read(text);
            GC.KeepAlive(handle);
            return report;
        }

        public void Dispose() => handle.Dispose();

        void EndReading()
        {
            SceneFiles.FreeLastRead();
            Exception thrown = null;
            reader?.TakeException(ref thrown);
            Callback.Rethrow(thrown);
        }
    }
}
