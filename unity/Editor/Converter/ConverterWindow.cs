#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace NaviPathfinding.Editor
{
    /// <summary>Shows a plan, and converts on request. A click on a line shows its object.</summary>
    sealed class ConverterWindow : EditorWindow
    {
        // More would make the window crawl.
        const int MostLines = 300;

        ConversionPlan? plan;
        Vector2 scroll;
        string outcome = "";

        [MenuItem("Tools/Navi/" + Conversion.Title + "...")]
        static void Open() => GetWindow<ConverterWindow>(Conversion.Title).Preview();

        static void Show(string heading, List<(Object? About, string Text)> lines)
        {
            if (lines.Count > 0) GUILayout.Label($"{heading} ({lines.Count})", EditorStyles.boldLabel);
            foreach ((Object? about, string text) in lines.Take(MostLines))
            {
                if (GUILayout.Button(text, EditorStyles.wordWrappedLabel) && about != null) EditorGUIUtility.PingObject(about);
            }
            if (lines.Count > MostLines) GUILayout.Label($"And {lines.Count - MostLines} more.", EditorStyles.wordWrappedLabel);
        }

        void Preview() => (plan, outcome) = (new ConversionPlan(), "");

        void Convert()
        {
            plan = Conversion.Run();
            outcome = plan.Hindrances.Count > 0
                ? "Nothing was changed." : "Converted. Save the scenes to keep it, or choose Edit > Undo.";
            if (plan.Hindrances.Count > 0) return;
            plan.Changes.Clear();
            foreach ((Object? about, string text) in plan.Losses) Debug.LogWarning("Navi: " + text, about);
        }

        void OnGUI()
        {
            plan ??= new ConversionPlan();
            bool isReady = plan.Hindrances.Count == 0 && plan.Changes.Count > 0;
            EditorGUILayout.HelpBox(
                outcome != "" ? outcome
                : isReady ? "This converts the open scenes and the project's prefabs."
                : plan.Hindrances.Count > 0 ? "Nothing can be converted yet." : "There is nothing to convert.",
                plan.Hindrances.Count > 0 ? MessageType.Warning : MessageType.Info);
            scroll = EditorGUILayout.BeginScrollView(scroll);
            Show("To do first", plan.Hindrances);
            Show("Not carried over", plan.Losses);
            Show("Changes", plan.Changes);
            EditorGUILayout.EndScrollView();
            // Both change the layout, so they wait until this pass is over.
            if (GUILayout.Button("Look Again")) EditorApplication.delayCall += () => Then(Preview);
            if (isReady && GUILayout.Button("Convert")) EditorApplication.delayCall += () => Then(Convert);
        }

        void Then(System.Action action)
        {
            action();
            Repaint();
        }
    }
}
