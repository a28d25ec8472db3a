using System;
using System.Collections.Generic;
using System.Text;

namespace Veld.Interop
{
    internal static unsafe class Utf8
    {
        const int MaxNames = 4096;

        [ThreadStatic] static Dictionary<string, byte[]> names;

        /// <summary>With a NUL at the end. Null stays null, for the library to refuse.</summary>
        public static byte[] Of(string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("holds a NUL", nameof(text));
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        /// <summary>
        /// The same, with no garbage for a name that this thread has used before.
        /// </summary>
        public static byte[] Name(string name)
        {
            if (name == null) return null;
            if (names == null || names.Count > MaxNames) names = new Dictionary<string, byte[]>();
            if (!names.TryGetValue(name, out byte[] bytes)) names.Add(name, bytes = Of(name));
            return bytes;
        }

        public static string Read(IntPtr text)
        {
            var first = (byte*)text;
            int length = 0;
            while (first[length] != 0) ++length;
            return Encoding.UTF8.GetString(first, length);
        }
    }
}
