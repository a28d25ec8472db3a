using System;

namespace Veld.Interop
{
    internal static class Argument
    {
        public static T NotNull<T>(T value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;
    }
}
