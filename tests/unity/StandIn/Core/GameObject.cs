using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine.SceneManagement;
using UnityStandIn;

namespace UnityEngine
{
    public enum PrimitiveType { Sphere, Capsule, Cylinder, Cube }

    public sealed partial class GameObject : Object
    {
        internal static readonly List<GameObject> Tagged = new List<GameObject>();

        internal readonly List<Component> Components = new List<Component>();
        internal readonly Transform Place;
        internal int SceneHandle = Engine.ActiveScene;
        internal int Layer;

        /// <summary>Only the Editor can read these.</summary>
        internal int m_StaticEditorFlags = 0, m_NavMeshLayer = 0;
        internal bool Active = true;
        bool selfActive = true;
        string tagName = "Untagged";

        public GameObject() : this("New Game Object") { }
        public GameObject(string name) : this(name, Type.EmptyTypes) { }

        public GameObject(string name, params Type[] components)
        {
            Name = name;
            Place =
                (Transform)Add(components.Contains(typeof(RectTransform)) ? typeof(RectTransform) : typeof(Transform));
            foreach (Type type in components.Where(type => type != typeof(RectTransform))) Add(type);
        }

        public Transform transform => Read(Place);
        public int layer { get => Read(Layer); set => Layer = Read(value); }
        public bool activeSelf => Read(selfActive);
        public bool activeInHierarchy => Read(Active);
        public Scene scene =>
            Place.Parent is null ? Read(new Scene { Handle = SceneHandle }) : Place.Parent.Owner.scene;

        public string tag
        {
            get => new string(Read(tagName).AsSpan());
            set
            {
                tagName = Defined(Read(value));
                Tagged.Remove(this);
                if (value != "Untagged") Tagged.Add(this);
            }
        }

        public bool CompareTag(string tag) => Read(tagName) == Defined(tag);

        public void SetActive(bool value)
        {
            selfActive = Read(value);
            SpreadActivity();
        }

        public T AddComponent<T>() where T : Component => (T)Add(typeof(T));
        public Component AddComponent(Type componentType) => Add(componentType);
        public Component[] GetComponents(Type type) => Read(Components).Where(type.IsInstanceOfType).ToArray();
        public T GetComponent<T>() => TryGetComponent(out T component) ? component : default;

        public bool TryGetComponent<T>(out T component)
        {
            Touch();
            foreach (Component candidate in Components)
            {
                if (!(candidate is T match)) continue;
                component = match;
                return true;
            }
            component = default;
            return false;
        }

        public T GetComponentInParent<T>(bool includeInactive)
        {
            for (Transform at = Place; at is object; at = at.Parent)
            {
                if ((includeInactive || at.Owner.Active) && at.Owner.TryGetComponent(out T found)) return found;
            }
            return default;
        }

        public T GetComponentInChildren<T>()
        {
            if (TryGetComponent(out T own)) return own;
            foreach (Transform child in Place.Children)
            {
                if (child.Owner.Active && child.Owner.GetComponentInChildren<T>() is T found) return found;
            }
            return default;
        }

        public void GetComponentsInChildren<T>(bool includeInactive, List<T> results)
        {
            Read(results).Clear();
            Collect(includeInactive, results);
        }

        public T[] GetComponentsInChildren<T>(bool includeInactive)
        {
            var found = new List<T>();
            GetComponentsInChildren(includeInactive, found);
            return found.ToArray();
        }

        public T[] GetComponentsInParent<T>(bool includeInactive) =>
            Components.OfType<T>().Where(_ => includeInactive || Active)
            .Concat(Place.Parent?.Owner.GetComponentsInParent<T>(includeInactive) ?? new T[0]).ToArray();

        public static GameObject Find(string name) =>
            All.OfType<GameObject>().FirstOrDefault(o => !o.Dead && o.Active && o.Name == name);

        public static GameObject[] FindGameObjectsWithTag(string tag)
        {
            var found = new List<GameObject>();
            FindTagged(tag, found);
            return found.ToArray();
        }

#if UNITY_6000_0_OR_NEWER
        public static void FindGameObjectsWithTag(string tag, List<GameObject> results) => FindTagged(tag, results);
#endif

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var primitive = new GameObject(type.ToString());
            primitive.AddPrimitiveCollider(type);
            return primitive;
        }

        partial void AddPrimitiveCollider(PrimitiveType type);

        /// <summary>Makes it a prefab, which is in no scene, is never active, and is found by no search.</summary>
        internal GameObject AsPrefab()
        {
            SceneHandle = Scene.None;
            SpreadActivity();
            All.RemoveAll(thing => !thing.Dead && thing.Named is GameObject part && part.Place.IsChildOf(Place));
            return this;
        }

        internal void SpreadActivity()
        {
            bool active = selfActive && (Place.Parent?.Owner.Active ?? SceneHandle != Scene.None);
            if (active == Active) return;
            Active = active;
            foreach (Component component in Components.ToArray()) component.ActivityChanged();
            foreach (Transform child in Place.Children.ToArray()) child.Owner.SpreadActivity();
        }

        internal override void Die()
        {
            SetActive(false);
            foreach (Transform child in Place.Children.ToArray()) child.Owner.Die();
            foreach (Component component in Enumerable.Reverse(Components.ToArray())) component.Die();
            Place.Parent?.Children.Remove(Place);
            Tagged.Remove(this);
            base.Die();
        }

        static void FindTagged(string tag, List<GameObject> results)
        {
            Engine.Calls++;
            Defined(tag);
            results.Clear();
            foreach (GameObject candidate in Tagged)
            {
                if (candidate.Active && candidate.tagName == tag) results.Add(candidate);
            }
        }

        static string Defined(string tag) =>
            Engine.Tags.Contains(tag) ? tag : throw new UnityException($"Tag: {tag} is not defined.");

        Component Add(Type type)
        {
            Touch();
            if (type.GetCustomAttribute<DisallowMultipleComponent>() != null && Components.Any(type.IsInstanceOfType))
            {
                return null;
            }
            var component = (Component)Activator.CreateInstance(type, true);
            component.Owner = this;
            Components.Add(component);
            component.ActivityChanged();
            return component;
        }

        void Collect<T>(bool includeInactive, List<T> results)
        {
            if (!includeInactive && !Active) return;
            foreach (Component component in Components)
            {
                if (component is T match) results.Add(match);
            }
            foreach (Transform child in Place.Children) child.Owner.Collect(includeInactive, results);
        }
    }
}
