#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace NaviPathfinding.Editor
{
    /// <summary>
    /// One of NavMesh's components. It is known by its type's name and read by reflection, so the project need have neither
    /// the AI module nor any version of the navigation package.
    /// </summary>
    readonly struct OldComponent
    {
        public static readonly Dictionary<string, Type> Successors = new Dictionary<string, Type>
        {
            ["NavMeshAgent"] = typeof(NaviAgent),
            ["NavMeshObstacle"] = typeof(NaviObstacle),
            ["NavMeshLink"] = typeof(NaviLink),
            ["OffMeshLink"] = typeof(NaviLink),
            ["NavMeshModifier"] = typeof(NaviModifier),
            ["NavMeshModifierVolume"] = typeof(NaviArea),
        };

        public readonly Behaviour Component;

        public OldComponent(Behaviour component) => Component = component;

        public string Kind => Component.GetType().Name;
        public Type Successor => Successors[Kind];

        /// <summary>Those of an object that become the same type are paired with the new ones in order.</summary>
        public Component? Counterpart =>
            Component.gameObject.GetComponents(Successor).ElementAtOrDefault(On(Component.gameObject, Successor).IndexOf(this));

        /// <summary>Its type's name if that belongs to NavMesh, and otherwise empty.</summary>
        public static string KindOf(Type? type) =>
            type?.Namespace is "UnityEngine.AI" or "Unity.AI.Navigation" ? type.Name : "";

        public static OldComponent? From(UnityEngine.Object? thing) =>
            thing != null && Successors.ContainsKey(KindOf(thing.GetType()))
                ? new OldComponent((Behaviour)thing) : (OldComponent?)null;

        public static List<OldComponent> Under(GameObject root) =>
            Among(root.GetComponentsInChildren<Component>(true)).ToList();

        public static List<OldComponent> On(GameObject owner, Type successor) =>
            Among(owner.GetComponents(typeof(Component))).Where(old => old.Successor == successor).ToList();

        /// <summary>The fallback is for a property that its version does not have.</summary>
        public T Get<T>(string property, T fallback = default!) =>
            Component.GetType().GetProperty(property)?.GetValue(Component) switch
        {
            null => fallback,
            T value => value,
            object other => (T)Convert.ChangeType(other, typeof(T)),
        };

        static IEnumerable<OldComponent> Among(Component[] components) => components.Select(From).OfType<OldComponent>();
    }
}
