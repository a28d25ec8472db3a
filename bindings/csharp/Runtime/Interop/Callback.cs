using System;
using System.Collections.Generic;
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
        // The first of each thread, the earliest first.
        readonly List<KeyValuePair<Thread, Exception>> thrown =
            new List<KeyValuePair<Thread, Exception>>();
        volatile bool hasThrown;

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
        public void Capture(Exception exception)
        {
            lock (thrown)
            {
                var entry = new KeyValuePair<Thread, Exception>(Thread.CurrentThread, exception);
                if (!thrown.Exists(IsOfThisThread)) thrown.Add(entry);
                hasThrown = true;
            }
        }

        /// <summary>Forgets what it kept, which becomes <c>first</c> unless there is one.</summary>
        public void TakeException(ref Exception first)
        {
            if (hasThrown) Take(_ => true, ref first);
        }

        /// <summary>The same, but it leaves what was thrown on other threads to them.</summary>
        public void TakeOwnException(ref Exception first)
        {
            if (hasThrown) Take(IsOfThisThread, ref first);
        }

        public static void Rethrow(Exception exception)
        {
            if (exception != null) ExceptionDispatchInfo.Capture(exception).Throw();
        }

        static bool IsOfThisThread(KeyValuePair<Thread, Exception> entry) =>
            entry.Key == Thread.CurrentThread;

        void Take(Predicate<KeyValuePair<Thread, Exception>> isWanted, ref Exception first)
        {
            lock (thrown)
            {
                first = first ?? thrown.Find(isWanted).Value;
                thrown.RemoveAll(isWanted);
                hasThrown = thrown.Count > 0;
            }
        }
    }
}
