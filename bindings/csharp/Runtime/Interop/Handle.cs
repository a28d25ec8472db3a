using System;
using System.Linq;
using System.Runtime.InteropServices;

namespace Veld.Interop
{
    /// <summary>
    /// Owns something of the library's, and keeps alive the callbacks that it holds.
    /// </summary>
    internal sealed class Handle : SafeHandle
    {
        public delegate Status Destroy(ref IntPtr pointer);

        readonly Destroy destroy;

        public Handle(IntPtr pointer, Destroy destroy) : base(IntPtr.Zero, true)
        {
            this.destroy = destroy;
            SetHandle(pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>The game's behaviours and reader, which go wherever a scene does.</summary>
        public Callback[] Behaviours { get; private set; } = Array.Empty<Callback>();

        public void Retain(Callback[] behaviours)
        {
            foreach (Callback behaviour in behaviours)
            {
                if (Array.IndexOf(Behaviours, behaviour) < 0)
                    Behaviours = Behaviours.Append(behaviour).ToArray();
            }
        }

        protected override bool ReleaseHandle() => destroy(ref handle) == Status.Ok;
    }
}
