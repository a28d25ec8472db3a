using System;
using System.Runtime.InteropServices;
using Veld.Interop;
using static Veld.VeldException;

namespace Veld
{
    /// <summary>A baked navmesh, from which tiles are read one at a time.</summary>
    public sealed unsafe class TileFile : IDisposable
    {
        readonly Handle handle;

        /// <summary>Reads only its table of tiles, and keeps the file open.</summary>
        public TileFile(string file)
        {
            Check(Native.veld_tile_file_open(Utf8.Of(file), out IntPtr pointer));
            handle = new Handle(pointer, Native.veld_tile_file_destroy);
        }

        /// <summary>From a file's bytes. Messages call it <c>name</c>.</summary>
        public TileFile(byte[] bytes, string name)
        {
            // The library reads them where they are, so they must not move while it is open.
            GCHandle pin = GCHandle.Alloc(
                Argument.NotNull(bytes, nameof(bytes)), GCHandleType.Pinned);
            try
            {
                Check(Native.veld_tile_file_from_bytes(
                    bytes, (UIntPtr)bytes.Length, Utf8.Of(name), out IntPtr pointer));
                handle = new Handle(pointer, (ref IntPtr file) =>
                {
                    pin.Free();
                    return Native.veld_tile_file_destroy(ref file);
                });
            }
            catch
            {
                pin.Free();
                throw;
            }
        }

        /// <summary>Of a tile's square.</summary>
        public float Side
        {
            get
            {
                Check(Native.veld_tile_file_side(handle, out float side));
                return side;
            }
        }

        /// <summary>The column and the row of each tile, as X and Y.</summary>
        public Tile[] GetSquares()
        {
            Check(Native.veld_tile_file_squares(handle, out Tile* first, out int count));
            var squares = new Tile[count];
            for (int i = 0; i < count; ++i) squares[i] = first[i];
            GC.KeepAlive(this);
            return squares;
        }

        /// <summary>For <c>World.AddMeshTile</c>. A damaged one is refused by name.</summary>
        public byte[] Read(int column, int row)
        {
            Check(Native.veld_tile_file_read(
                handle, column, row, out IntPtr bytes, out UIntPtr size));
            return Bytes.Copy(bytes, size, this);
        }

        public void Dispose() => handle.Dispose();
    }
}
