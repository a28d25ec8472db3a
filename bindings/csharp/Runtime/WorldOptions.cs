using System;
using Veld.Interop;

namespace Veld
{
    /// <summary>How a world runs. Nothing here changes its results.</summary>
    public sealed class WorldOptions
    {
        /// <summary>The caller's included; 0 is one a core. A small world starts none.</summary>
        public int Threads { get; set; }
        /// <summary>"avx512", "avx2", "sse4", "neon" or "scalar"; the fastest if null.</summary>
        public string Simd { get; set; }
        /// <summary>
        /// The game's job system, with which the world starts no thread. It has <c>RunOne</c>
        /// called <c>Count</c> times, on any threads, and returns when those calls have.
        /// </summary>
        public Action<Tasks> Jobs { get; set; }
        public Allocator Allocator { get; set; }
        /// <summary>
        /// Gets what is amiss but does not stop a call, on the thread that made it.
        /// </summary>
        public Action<Diagnostic> Log { get; set; }
    }

    /// <summary>The tasks of one part of a step. They never wait for each other.</summary>
    public sealed class Tasks
    {
        internal Tasks() { }

        public int Count { get; internal set; }
        internal IntPtr Pointer { get; set; }
        internal Handle World { get; set; }

        /// <summary>Runs one task that has not been started, if there is one.</summary>
        public void RunOne()
        {
            bool held = false;
            World?.DangerousAddRef(ref held); // so that a late call finds no freed world
            Status status = Native.veld_run_task(Pointer);
            if (held) World.DangerousRelease();
            VeldException.Check(status);
        }
    }
}
