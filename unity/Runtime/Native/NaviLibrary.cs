#nullable enable
using System;
using System.Runtime.InteropServices;
using static NaviPathfinding.Native.NativeMethods;

namespace NaviPathfinding
{
    /// <summary>The state of the native library, and this thread's last error.</summary>
    public static unsafe class NaviLibrary
    {
        static readonly Lazy<string?> problem = new Lazy<string?>(FindProblem);

        /// <summary>Whether the native library loads and is new enough.</summary>
        public static bool IsAvailable => Problem == null;

        /// <summary>Why the library cannot be used and what to do about it, or null when it can.</summary>
        public static string? Problem => problem.Value;

        /// <summary>What was wrong with the last call that failed on this thread.</summary>
        public static string LastError => Problem ?? Marshal.PtrToStringAnsi((IntPtr)navi_error_get_message());

        /// <summary>The index of the item that failed this thread's last failed batch, or -1 if no one item did.</summary>
        public static int LastErrorItem => IsAvailable ? (int)navi_error_get_item() : -1;

        internal static void Require()
        {
            if (Problem != null) throw new NaviLibraryException(Problem);
        }

        internal static void Check(int status)
        {
            if (status != NAVI_OK) throw ExceptionFor((NaviStatus)status);
        }

        static Exception ExceptionFor(NaviStatus status)
        {
            string inC = Marshal.PtrToStringAnsi((IntPtr)navi_error_get_argument());
            string argument = CamelCase(inC), message = LastError.Replace($"`{inC}`", $"`{argument}`");
            return status switch
            {
                NaviStatus.InvalidArgument => new ArgumentException(message, argument),
                NaviStatus.NullPointer => new ArgumentNullException(argument, message),
                NaviStatus.StaleHandle => new StaleIdException(message, argument),
                NaviStatus.LimitExceeded => new ArgumentOutOfRangeException(argument, message),
                _ => new InvalidOperationException(message),
            };
        }

        static string CamelCase(string name)
        {
            string[] words = name.Split('_');
            for (int i = 1; i < words.Length; i++) words[i] = char.ToUpperInvariant(words[i][0]) + words[i].Substring(1);
            return string.Concat(words);
        }

        static string? FindProblem()
        {
            try
            {
                uint version = navi_abi_version();
                return version >= NAVI_ABI_VERSION ? null : Outdated($"has ABI version {version}");
            }
            catch (EntryPointNotFoundException)
            {
                return Outdated("has no ABI version");
            }
            catch (Exception error) when (error is DllNotFoundException || error is BadImageFormatException)
            {
                return IsShipped
                    ? "Navi's native library could not be loaded. Install a packaged release, which has the libraries in its "
                        + "Plugins folder (a source checkout has none until scripts/package is run), then restart Unity."
                    : "Navi ships no native library for this platform. It has them for 64-bit Windows, macOS, Linux x64, "
                        + "Android, iOS and WebGL. For another platform, build one as docs/platforms.md describes.";
            }
        }

        static string Outdated(string found) =>
            $"Navi's native library is outdated: it {found}, and these scripts need {NAVI_ABI_VERSION}. Restart Unity, which "
            + "keeps the old library loaded after an update. If that does not help, remove older copies of it from the project.";

        static bool IsShipped =>
#if UNITY_EDITOR_OSX || (!UNITY_EDITOR && (UNITY_STANDALONE_OSX || UNITY_IOS || UNITY_WEBGL))
            true;
#elif UNITY_EDITOR_WIN || (!UNITY_EDITOR && UNITY_STANDALONE_WIN)
            RuntimeInformation.ProcessArchitecture is Architecture.X64 or Architecture.Arm64;
#elif UNITY_EDITOR || UNITY_STANDALONE
            RuntimeInformation.ProcessArchitecture == Architecture.X64;
#elif UNITY_ANDROID
            RuntimeInformation.ProcessArchitecture != Architecture.X86;
#else
            false;
#endif
    }
}
