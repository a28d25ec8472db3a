using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Veld.Interop
{
    /// <summary>IL2CPP knows this attribute by its name alone.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type)
        {
            Type = type;
        }

        public Type Type { get; }
    }

    /// <summary>
    /// What native code calls. They are static for IL2CPP, and let no exception out.
    /// </summary>
    internal static unsafe class Trampolines
    {
        /// <summary>Gives a file's bytes in native memory.</summary>
        public delegate bool FileReader(string path, out IntPtr bytes, out int size);

        static readonly List<Delegate> Delegates = new List<Delegate>();

        public static readonly IntPtr Log = PointerTo<LogWriteFunction>(CallLog);
        public static readonly IntPtr Jobs = PointerTo<JobsRunFunction>(CallJobs);
        public static readonly IntPtr Rule = PointerTo<BehaviourRuleFunction>(CallRule);
        public static readonly IntPtr Ground = PointerTo<GroundFunction>(CallGround);
        public static readonly IntPtr RayCast = PointerTo<RayCastFunction>(CallRayCast);
        public static readonly IntPtr Read = PointerTo<FilesReadFunction>(CallRead);

        public static IntPtr IfAny(Callback callback, IntPtr trampoline) =>
            callback == null ? IntPtr.Zero : trampoline;

        public static CLog LogOf(Callback log) =>
            new CLog { Write = IfAny(log, Log), User = Callback.UserOf(log) };

        static IntPtr PointerTo<T>(T function)
        {
            Delegates.Add((Delegate)(object)function);
            return Marshal.GetFunctionPointerForDelegate(function);
        }

        [MonoPInvokeCallback(typeof(LogWriteFunction))]
        static void CallLog(IntPtr user, CDiagnostic* diagnostic)
        {
            Callback callback = Callback.Of(user);
            try
            {
                ((Action<Diagnostic>)callback.Function)(new Diagnostic(*diagnostic));
            }
            catch (Exception exception)
            {
                callback.Capture(exception);
            }
        }

        [MonoPInvokeCallback(typeof(FilesReadFunction))]
        static byte CallRead(IntPtr user, IntPtr path, IntPtr* bytes, UIntPtr* size)
        {
            Callback callback = Callback.Of(user);
            try
            {
                var read = (FileReader)callback.Function;
                bool found = read(Utf8.Read(path), out *bytes, out int length);
                *size = (UIntPtr)length;
                return found ? (byte)1 : (byte)0;
            }
            catch (Exception exception)
            {
                callback.Capture(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(JobsRunFunction))]
        static void CallJobs(IntPtr user, IntPtr tasks, int count)
        {
            Callback callback = Callback.Of(user);
            try
            {
                ((Action<IntPtr, int>)callback.Function)(tasks, count);
            }
            catch (Exception exception)
            {
                callback.Capture(exception);
            }
        }

        [MonoPInvokeCallback(typeof(BehaviourRuleFunction))]
        static byte CallRule(IntPtr user, CSituation* situation, Vec3* velocity)
        {
            Callback callback = Callback.Of(user);
            try
            {
                Vec3? asked = ((Rule)callback.Function)(new Situation(situation));
                *velocity = asked.GetValueOrDefault();
                return asked.HasValue ? (byte)1 : (byte)0;
            }
            catch (Exception exception)
            {
                callback.Capture(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(GroundFunction))]
        static float CallGround(IntPtr user, Vec3* point)
        {
            Callback callback = Callback.Of(user);
            try
            {
                return ((Func<Vec3, float>)callback.Function)(*point);
            }
            catch (Exception exception)
            {
                callback.Capture(exception);
                return float.NaN;
            }
        }

        [MonoPInvokeCallback(typeof(RayCastFunction))]
        static byte CallRayCast(IntPtr user, Vec3* from, Vec3* to)
        {
            Callback callback = Callback.Of(user);
            try
            {
                return ((Func<Vec3, Vec3, bool>)callback.Function)(*from, *to) ? (byte)1 : (byte)0;
            }
            catch (Exception exception)
            {
                callback.Capture(exception);
                return 0;
            }
        }
    }
}
