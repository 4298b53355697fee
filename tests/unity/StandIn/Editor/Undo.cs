using System;
using System.Collections.Generic;
using UnityEngine;
using UnityStandIn;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    /// <summary>It has no redo.</summary>
    public class Undo
    {
        public delegate void UndoRedoCallback();

        public static UndoRedoCallback undoRedoPerformed;

        static readonly Stack<(int Group, Action Revert)> Steps = new Stack<(int, Action)>();
        static int group;

        public static void IncrementCurrentGroup() => group++;
        public static int GetCurrentGroup() => group;
        public static void SetCurrentGroupName(string name) { }
        public static void CollapseUndoOperations(int groupIndex) => group = groupIndex;
        public static void RegisterCompleteObjectUndo(Object objectToUndo, string name) => RecordObject(objectToUndo, name);

        public static void RecordObject(Object objectToUndo, string name)
        {
            var values = Saved.Read(objectToUndo, reference => reference);
            Steps.Push((group, () => Saved.Write(objectToUndo, values)));
        }

        public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) =>
            Steps.Push((group, () => Object.DestroyImmediate(objectToUndo)));

        public static Component AddComponent(GameObject gameObject, Type type)
        {
            Component added = gameObject.AddComponent(type);
            RegisterCreatedObjectUndo(added, "");
            return added;
        }

        /// <summary>For a component.</summary>
        public static void DestroyObjectImmediate(Object objectToUndo)
        {
            var component = (Component)objectToUndo;
            RecordObject(component, "");
            Object.DestroyImmediate(component);
            Steps.Push((group, () =>
            {
                component.Dead = false;
                component.Owner.Components.Add(component);
            }));
        }

        public static void RevertAllDownToGroup(int group)
        {
            while (Steps.Count > 0 && Steps.Peek().Group >= group) Steps.Pop().Revert();
        }

        public static void PerformUndo()
        {
            RevertAllDownToGroup(Steps.Peek().Group);
            undoRedoPerformed?.Invoke();
        }
    }
}
