#nullable enable
using System;
using static NaviPathfinding.Native.NativeMethods;

namespace NaviPathfinding
{
    /// <summary>Obstacles, waypoints and links to edit at any time, and the queries that see every edit at once.</summary>
    /// <remarks>
    /// Any thread may call it, and queries run side by side. A warm query makes no garbage. A refused call changes nothing
    /// and throws an <see cref="ArgumentException"/> that names the argument; see <see cref="NaviStatus"/>. In a batch,
    /// <see cref="NaviLibrary.LastErrorItem"/> tells which item was refused.
    /// </remarks>
    public sealed unsafe partial class NaviWorld : IDisposable
    {
        ulong handle;

        /// <summary>An empty world.</summary>
        /// <exception cref="NaviLibraryException">The native library cannot be used.</exception>
        public NaviWorld()
        {
            NaviLibrary.Require();
            ulong created;
            NaviLibrary.Check(navi_world_create(&created));
            handle = created;
        }

        /// <summary>Frees a world that was never disposed.</summary>
        ~NaviWorld() => Destroy();

        /// <summary>Whether <see cref="Dispose"/> was called.</summary>
        public bool IsDisposed => handle == 0;

        /// <summary>A handle for jobs, Burst-compiled ones included.</summary>
        public NaviQueryHandle QueryHandle => new NaviQueryHandle(Handle);

        /// <summary>The bytes that the caches hold now.</summary>
        public long CacheBytes
        {
            get
            {
                ulong bytes;
                Check(navi_world_get_cache_bytes(Handle, &bytes));
                return (long)bytes;
            }
        }

        ulong Handle => handle != 0 ? handle : throw new ObjectDisposedException(nameof(NaviWorld));

        /// <summary>Builds every profile's indexes now, as during a loading screen. It changes no answer.</summary>
        public void Prepare() => Check(navi_world_prepare(Handle));

        /// <summary>Sets how many threads a batch uses: 0, the default, for all cores, and 1 for the caller alone.</summary>
        public void SetThreads(int count) => Check(navi_world_set_threads(Handle, (uint)NotNegative(count, nameof(count))));

        /// <summary>Sets how many bytes the caches may hold. It changes no answer.</summary>
        public void SetCacheBudget(long bytes) => Check(navi_world_set_cache_budget(Handle, (ulong)NotNegative(bytes, nameof(bytes))));

        /// <summary>Waits for running queries, then frees the world and ends its threads. A second call does nothing.</summary>
        public void Dispose()
        {
            Destroy();
            GC.SuppressFinalize(this);
        }

        void Destroy()
        {
            if (handle != 0) navi_world_destroy(handle);
            handle = 0;
        }

        void Check(int status)
        {
            // Otherwise the finalizer could run during the call.
            GC.KeepAlive(this);
            NaviLibrary.Check(status);
        }

        static long NotNegative(long value, string name) =>
            value >= 0 ? value : throw new ArgumentException($"`{name}` must not be negative, but is {value}", name);
    }
}
