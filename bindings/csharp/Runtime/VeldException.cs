using System;
using Veld.Interop;

namespace Veld
{
    /// <summary>
    /// What Veld refuses. The call has changed nothing, and the world still runs.
    /// </summary>
    public sealed class VeldException : Exception
    {
        VeldException(Status status, string message) : base(message)
        {
            Status = status;
        }

        public Status Status { get; }

        internal static void Check(Status status)
        {
            if (status != Status.Ok)
                throw new VeldException(status, Utf8.Read(Native.veld_error_message()));
        }
    }
}
