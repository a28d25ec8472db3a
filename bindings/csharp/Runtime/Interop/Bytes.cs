using System;
using System.Runtime.InteropServices;

namespace Veld.Interop
{
    internal static class Bytes
    {
        public static UIntPtr SizeOf(byte[] bytes, string name) =>
            (UIntPtr)Argument.NotNull(bytes, name).Length;

        /// <summary>The memory is that of <c>owner</c>, which has to outlive the copying.</summary>
        public static byte[] Copy(IntPtr first, UIntPtr size, object owner)
        {
            var bytes = new byte[size.ToUInt64()];
            Marshal.Copy(first, bytes, 0, bytes.Length);
            GC.KeepAlive(owner);
            return bytes;
        }
    }
}
