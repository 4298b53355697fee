using System;
using System.Collections.Generic;
using UnityStandIn;

namespace UnityEngine
{
#if !UNITY_2022_1 && !UNITY_2022_2_0
    public enum FindObjectsInactive { Exclude, Include }

#if UNITY_6000_4_OR_NEWER
    [Obsolete("The order is no longer defined.")]
#endif
    public enum FindObjectsSortMode { None, InstanceID }
#endif

    [Flags]
    public enum HideFlags { None = 0, HideInHierarchy = 1, HideInInspector = 2, HideAndDontSave = 61 }

    public class MissingReferenceException : Exception
    {
        public MissingReferenceException(string message) : base(message) { }
    }

    public class UnityException : Exception
    {
        public UnityException(string message) : base(message) { }
    }

    public class Object
    {
        internal static readonly List<Object> All = new List<Object>();
        static int lastId;

        readonly int id = ++lastId;
        internal bool Dead;
        internal string Name = "";

        public Object() => All.Add(this);

        // Unity makes a new string on each read.
        public string name { get => new string(Read(Named.Name).AsSpan()); set => Named.Name = Read(value); }
        public HideFlags hideFlags { get; set; }
        internal virtual Object Named => this;

        public static void Destroy(Object obj)
        {
            if (Engine.IsPlaying) Engine.Doomed.Add(obj);
            else Debug.LogError("Destroy may not be called from edit mode! Use DestroyImmediate instead.");
        }

        public static void DestroyImmediate(Object obj)
        {
            if (obj != null) obj.Die();
        }

        public static void DontDestroyOnLoad(Object target)
        {
            if (!Engine.IsPlaying)
            {
                throw new InvalidOperationException("DontDestroyOnLoad can only be used in play mode.");
            }
            (target as GameObject ?? ((Component)target).Owner).SceneHandle = SceneManagement.Scene.DontDestroyOnLoad;
        }

#if UNITY_2023_1_OR_NEWER
        [Obsolete("Use FindObjectsByType.")]
#endif
        public static T[] FindObjectsOfType<T>(bool includeInactive) where T : Object => Find<T>(includeInactive);

        // 2021.3.18 has these, but 2022 only from 2022.2.5.
#if !UNITY_2022_1 && !UNITY_2022_2_0
#if UNITY_6000_4_OR_NEWER
        public static T[] FindObjectsByType<T>(FindObjectsInactive findObjectsInactive) where T : Object =>
            Find<T>(findObjectsInactive == FindObjectsInactive.Include);

        [Obsolete("Use the overload without a sort mode.")]
#endif
        public static T[] FindObjectsByType<T>(FindObjectsInactive findObjectsInactive,
            FindObjectsSortMode sortMode) where T : Object =>
            Find<T>(findObjectsInactive == FindObjectsInactive.Include);

        public static T FindAnyObjectByType<T>() where T : Object => Array.Find(Find<T>(false), _ => true);
#endif

        public static implicit operator bool(Object exists) => exists != null;
        public static bool operator ==(Object x, Object y) =>
            x is null ? y is null || y.Dead : y is null ? x.Dead : x.id == y.id;
        public static bool operator !=(Object x, Object y) => !(x == y);
        public override bool Equals(object other) => (other is null || other is Object) && this == other as Object;
        public override int GetHashCode() => id;
        public override string ToString() => Dead ? "null" : $"{name} ({GetType().FullName})";

        internal virtual void Die() => Dead = true;

        /// <summary>A call into the engine: it is counted, and a destroyed object refuses it.</summary>
        internal void Touch()
        {
            Engine.Calls++;
            if (Dead) ThrowDestroyed();
        }

        internal T Read<T>(T value)
        {
            Touch();
            return value;
        }

        void ThrowDestroyed() =>
            throw new MissingReferenceException($"The object of type '{GetType().Name}' has been destroyed.");

        // Unity promises no order, so this gives the newest first.
        internal static T[] Find<T>(bool includeInactive) where T : Object
        {
            Engine.Calls++;
            Engine.FullSearches++;
            var found = new List<T>();
            for (int i = All.Count - 1; i >= 0; i--)
            {
                if (!(All[i] is T match) || match.Dead) continue;
                if (includeInactive || !(match.Named is GameObject owner) || owner.Active) found.Add(match);
            }
            return found.ToArray();
        }
    }
}
