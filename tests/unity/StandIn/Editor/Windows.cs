using System.Collections.Generic;
using UnityEngine;
using UnityStandIn;

namespace UnityEngine
{
    public sealed class GUIStyle { }

    public sealed class GUILayoutOption { }

    public class GUILayout
    {
        public static void Label(string text, GUIStyle style, params GUILayoutOption[] options) =>
            EditorSession.Shown.Add(text);
        public static bool Button(string text, params GUILayoutOption[] options) => Button(text, null, options);

        public static bool Button(string text, GUIStyle style, params GUILayoutOption[] options)
        {
            Label(text, style);
            return text == EditorSession.Clicked;
        }
    }
}

namespace UnityEditor
{
    public class EditorWindow : ScriptableObject
    {
        internal static readonly List<EditorWindow> Open = new List<EditorWindow>();

        public static T GetWindow<T>(string title) where T : EditorWindow
        {
            Open.RemoveAll(window => window is T);
            Open.Add(CreateInstance<T>());
            return (T)Open[Open.Count - 1];
        }

        public void Repaint() => Messages.Send(this, "OnGUI");
    }

    public sealed class EditorStyles
    {
        public static GUIStyle boldLabel { get; } = new GUIStyle();
        public static GUIStyle wordWrappedLabel { get; } = new GUIStyle();
    }

    public sealed class EditorGUIUtility
    {
        public static void PingObject(Object obj) => EditorSession.Pinged = obj;
    }

    public sealed class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) => EditorSession.Shown.Add(message);
        public static Vector2 BeginScrollView(Vector2 scrollPosition, params GUILayoutOption[] options) => scrollPosition;
        public static void EndScrollView() { }
    }
}
