#nullable enable
using System.IO;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace NaviPathfinding.Editor
{
    /// <summary>
    /// Gives an iOS build the library for the device or the one for the simulator. One file cannot hold both, as both are for
    /// arm64, and older versions of Unity have no importer setting that tells them apart.
    /// </summary>
    sealed class IosLibraries : IPreprocessBuildWithReport
    {
        const string Device = "libnavi.a", Simulator = "libnavi-simulator.a";

        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            foreach (PluginImporter plugin in PluginImporter.GetAllImporters())
            {
                if (Path.GetFileName(plugin.assetPath) is Device or Simulator
                    && plugin.GetCompatibleWithPlatform(BuildTarget.iOS))
                {
                    plugin.SetIncludeInBuildDelegate(
                        path => (Path.GetFileName(path) == Simulator) == (PlayerSettings.iOS.sdkVersion == iOSSdkVersion.SimulatorSDK));
                }
            }
        }
    }
}
