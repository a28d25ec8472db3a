using System;

namespace Veld.Interop
{
    /// <summary>
    /// What a handle holds. It has its own copy of the name, since it may outlive its world.
    /// </summary>
    internal unsafe struct FoundName
    {
        public readonly string Text;
        readonly byte[] bytes;
        readonly uint place;

        public FoundName(string text, CHandle found)
        {
            Text = text;
            bytes = Utf8.Name(text);
            place = found.Place;
        }

        public byte[] Bytes() => bytes ?? throw new ArgumentException("no world gave this handle");

        public CHandle ToC(byte* pinned) =>
            new CHandle { Name = (IntPtr)pinned, Length = (uint)bytes.Length - 1, Place = place };
    }
}
