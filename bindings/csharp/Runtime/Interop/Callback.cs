using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Veld.Interop
{
    /// <summary>
    /// A function of the game's, which native code knows by a number. It keeps what the function
    /// throws until native code has returned.
    /// </summary>
    internal sealed class Callback
    {
        // Weak, or a function that refers to its world would keep that world for ever.
        GCHandle self;
        Exception thrown;

        Callback(Delegate function)
        {
            Function = function;
            self = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        ~Callback()
        {
            if (self.IsAllocated) self.Free();
        }

        public Delegate Function { get; }

        public static Callback For(Delegate function) =>
            function == null ? null : new Callback(function);

        public static IntPtr UserOf(Callback callback) =>
            callback == null ? IntPtr.Zero : GCHandle.ToIntPtr(callback.self);

        public static Callback Of(IntPtr user) => (Callback)GCHandle.FromIntPtr(user).Target;

        /// <summary>The first is the one that comes out.</summary>
        public void Capture(Exception exception) =>
            Interlocked.CompareExchange(ref thrown, exception, null);

        /// <summary>Forgets what it kept, which becomes <c>first</c> unless there is one.</summary>
        public void TakeException(ref Exception first)
        {
            if (Volatile.Read(ref thrown) == null) return;
            Exception taken = Interlocked.Exchange(ref thrown, null);
            first = first ?? taken;
        }

        public static void Rethrow(Exception exception)
        {
            if (exception != null) ExceptionDispatchInfo.Capture(exception).Throw();
        }
    }
}
