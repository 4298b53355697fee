#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEngine;

namespace NaviPathfinding.Editor
{
    /// <summary>A script's saved field that holds an old component, or that held one until its type was renamed.</summary>
    sealed class Reference
    {
        public readonly MonoBehaviour Script;
        public readonly string Path;

        /// <summary>The name of the field's type.</summary>
        public readonly string Type;

        /// <summary>Null if it is empty, and nothing tells what it held.</summary>
        public OldComponent? Target { get; private set; }

        /// <summary>It is empty, and is taken to have held the one that its own object has.</summary>
        public bool IsGuess { get; private set; }

        Reference(MonoBehaviour script, string path, string type, OldComponent? target) =>
            (Script, Path, Type, Target) = (script, path, type, target);

        public static IEnumerable<MonoBehaviour> ScriptsUnder(GameObject root) =>
            root.GetComponentsInChildren<MonoBehaviour>(true)
            .Where(script => script != null && OldComponent.KindOf(script.GetType()) == "");

        public static List<Reference> Under(GameObject root) => ScriptsUnder(root).SelectMany(In).ToList();

        static List<Reference> In(MonoBehaviour script)
        {
            var found = new List<Reference>();
            using var saved = new SerializedObject(script);
            SerializedProperty field = saved.GetIterator();
            for (bool enters = true; field.Next(enters); enters = field.propertyType == SerializedPropertyType.Generic)
            {
                if (field.propertyType != SerializedPropertyType.ObjectReference) continue;
                string type = Regex.Replace(field.type, @"^PPtr<\$?|>$", "");
                OldComponent? target = OldComponent.From(field.objectReferenceValue);
                bool mayBeLost = field.objectReferenceValue == null && SuccessorNamed(type) is object;
                if (target.HasValue || mayBeLost) found.Add(new Reference(script, field.propertyPath, type, target));
            }
            // Of two fields of one type, nothing tells which held the object's own.
            foreach (Reference empty in found.Where(one =>
                one.Target is null && found.Count(other => other.Type == one.Type) == 1))
            {
                List<OldComponent> own = OldComponent.On(script.gameObject, SuccessorNamed(empty.Type)!);
                if (own.Count == 1) (empty.Target, empty.IsGuess) = (own[0], true);
            }
            return found;
        }

        static Type? SuccessorNamed(string name) => OldComponent.Successors.Values.FirstOrDefault(type => type.Name == name);
    }
}
