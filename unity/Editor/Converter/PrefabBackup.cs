#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace NaviPathfinding.Editor
{
    /// <summary>
    /// Brings saved prefabs under Undo, which knows nothing of files. Undo flips a flag here, and the files follow it.
    /// </summary>
    sealed class PrefabBackup : ScriptableObject
    {
        [SerializeField] string folder = "";
        [SerializeField] List<string> paths = new List<string>();
        [SerializeField] bool isConverted;

        [NonSerialized] bool? filesAreConverted;

        public static PrefabBackup Of(List<string> paths)
        {
            PrefabBackup backup = CreateInstance<PrefabBackup>();
            (backup.hideFlags, backup.folder, backup.paths) = (HideFlags.HideAndDontSave, Migration.NewBackupFolder(), paths);
            backup.Keep(converted: false);
            return backup;
        }

        public void Finish()
        {
            Keep(converted: true);
            Undo.RegisterCompleteObjectUndo(this, Conversion.Title);
            filesAreConverted = isConverted = true;
        }

        public void Restore() => paths.ForEach(path => Put(path, converted: false));

        [InitializeOnLoadMethod]
        static void Listen()
        {
            Undo.undoRedoPerformed -= FollowUndo;
            Undo.undoRedoPerformed += FollowUndo;
        }

        static void FollowUndo()
        {
            foreach (PrefabBackup backup in Resources.FindObjectsOfTypeAll<PrefabBackup>()) backup.Follow();
        }

        static string InProject(string path) => Path.Combine(OriginalScript.ProjectFolder, path);

        static bool AreSame(string one, string other) =>
            File.Exists(one) && File.Exists(other) && File.ReadAllBytes(one).SequenceEqual(File.ReadAllBytes(other));

        string CopyOf(string path, bool converted) => Path.Combine(folder, converted ? "Converted" : "", path);

        void Keep(bool converted)
        {
            foreach (string path in paths)
            {
                Directory.CreateDirectory(Path.GetDirectoryName(CopyOf(path, converted)));
                File.Copy(InProject(path), CopyOf(path, converted));
            }
        }

        void Put(string path, bool converted)
        {
            if (AreSame(InProject(path), CopyOf(path, converted))) return;
            File.Copy(CopyOf(path, converted), InProject(path), overwrite: true);
            AssetDatabase.ImportAsset(path);
        }

        void Follow()
        {
            if (filesAreConverted == isConverted) return;
            foreach (string path in paths)
            {
                if (AreSame(InProject(path), CopyOf(path, !isConverted))) Put(path, isConverted);
                // After a script reload, the first step of Undo need not be this one.
                else if (filesAreConverted.HasValue)
                {
                    Warnings.Say(null, $"{path} has been edited since, so it is left as it is. Its old form is in {folder}");
                }
            }
            filesAreConverted = isConverted;
        }
    }
}
