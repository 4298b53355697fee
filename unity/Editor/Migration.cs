#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace NaviPathfinding.Editor
{
    /// <summary>
    /// Turns the original Navi, Map and MapPoint scripts into subclasses of the package's. Each file keeps its .meta
    /// and its
    /// class name, which is all that scenes, prefabs and buttons know of it, so none of them is touched.
    /// </summary>
    static class Migration
    {
        const string Title = "Migrate Original Scripts";

        public static string NewBackupFolder() => Path.Combine(OriginalScript.ProjectFolder, "NaviBackup",
            DateTime.Now.ToString("yyyy-MM-dd HH.mm.ss.fff", CultureInfo.InvariantCulture));

        [InitializeOnLoadMethod]
        static void WarnOfLeftovers() => EditorApplication.delayCall += () =>
        {
            foreach (OriginalScript script in OriginalScript.FindAll().Where(script => script.Name == "Navi"))
            {
                Debug.LogWarning($"Navi: {script.AssetPath} hides the package's Navi, so the old code is still the "
                    + $"one that runs. Choose Tools > Navi > {Title}.");
            }
        };

        [MenuItem("Tools/Navi/" + Title)]
        static void Run()
        {
            List<OriginalScript> scripts = OriginalScript.FindAll();
            if (Refusal(scripts) is string refusal)
            {
                EditorUtility.DisplayDialog(Title, refusal + "\n\nNothing was changed.", "OK");
                return;
            }
            string backup = NewBackupFolder();
            string list = string.Join("\n", scripts.Select(script => script.AssetPath));
            string question =
                $"These become subclasses of Navi's classes. Scenes, prefabs, buttons and saves keep "
                    + $"working.\n\n{list}\n\n"
                + $"The old files, with any code that you added to them, are kept in {backup}.";
            if (!EditorUtility.DisplayDialog(Title, question, "Migrate", "Cancel")) return;
            try
            {
                Rewrite(scripts, backup);
                Debug.Log($"Navi migrated {scripts.Count} scripts. The old ones are in {backup}.");
            }
            catch (Exception error) when (error is IOException or UnauthorizedAccessException)
            {
                EditorUtility.DisplayDialog(Title, error.Message + "\n\nNothing was changed.", "OK");
            }
            AssetDatabase.Refresh();
        }

        static string? Refusal(List<OriginalScript> scripts)
        {
            if (scripts.Count == 0) return "This project has no original Navi.cs, Map.cs or MapPoint.cs.";
            if (scripts.Exists(script => script.Name == "Map") != scripts.Exists(script => script.Name == "MapPoint"))
            {
                return "Map and MapPoint need each other, and only one of them was found as the original.";
            }
            return scripts.Select(script => script.Obstacle).FirstOrDefault(obstacle => obstacle != null);
        }

        /// <summary>All of them or none.</summary>
        static void Rewrite(List<OriginalScript> scripts, string backup)
        {
            string CopyOf(OriginalScript script) => Path.Combine(backup, script.AssetPath);

            foreach (OriginalScript script in scripts)
            {
                Directory.CreateDirectory(Path.GetDirectoryName(CopyOf(script)));
                File.Copy(script.FullPath, CopyOf(script));
            }
            int done = 0;
            try
            {
                for (; done < scripts.Count; done++)
                {
                    File.WriteAllText(scripts[done].FullPath, scripts[done].Replacement);
                }
            }
            catch
            {
                foreach (OriginalScript script in scripts.Take(done))
                {
                    File.Copy(CopyOf(script), script.FullPath, overwrite: true);
                }
                throw;
            }
        }
    }
}
