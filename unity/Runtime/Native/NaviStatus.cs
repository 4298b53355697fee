#nullable enable
using System;
using static NaviPathfinding.Native.NativeMethods;

namespace NaviPathfinding
{
    /// <summary>How a native call ended. <see cref="NaviWorld"/> throws the exception named here instead.</summary>
    public enum NaviStatus
    {
        /// <summary>The call did its work. "No route" is an answer, and so has this status.</summary>
        Ok = NAVI_OK,
        /// <summary>A value is NaN, infinite, negative or otherwise outside its meaning: <see cref="ArgumentException"/>.</summary>
        InvalidArgument = NAVI_ERROR_INVALID_ARGUMENT,
        /// <summary>A needed pointer is null: <see cref="ArgumentNullException"/>.</summary>
        NullPointer = NAVI_ERROR_NULL_POINTER,
        /// <summary>An id is null, was removed, or is another world's: <see cref="StaleIdException"/>.</summary>
        StaleHandle = NAVI_ERROR_STALE_HANDLE,
        /// <summary>A value or a count is past a stated limit: <see cref="ArgumentOutOfRangeException"/>.</summary>
        LimitExceeded = NAVI_ERROR_LIMIT_EXCEEDED,
        /// <summary>The answer says how large the buffer must be. <see cref="NaviWorld"/> does not throw for this.</summary>
        BufferTooSmall = NAVI_ERROR_BUFFER_TOO_SMALL,
        /// <summary>A fault in Navi. The world can now only be disposed: <see cref="InvalidOperationException"/>.</summary>
        Internal = NAVI_ERROR_INTERNAL,
    }

    /// <summary>An id is null, was removed, or belongs to another world.</summary>
    public sealed class StaleIdException : ArgumentException
    {
        internal StaleIdException(string message, string argument) : base(message, argument) { }
    }

    /// <summary>The native library is missing, outdated, or not shipped for this platform.</summary>
    public sealed class NaviLibraryException : InvalidOperationException
    {
        internal NaviLibraryException(string message) : base(message) { }
    }
}
