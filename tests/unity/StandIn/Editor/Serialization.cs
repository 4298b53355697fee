using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityStandIn;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum SerializedPropertyType { Generic = -1, Integer = 0, ObjectReference = 5 }

    /// <summary>What is written to its properties waits until it is applied.</summary>
    public class SerializedObject : IDisposable
    {
        internal readonly List<Action> Writes = new List<Action>();
        readonly Object target;

        public SerializedObject(Object obj) => target = obj;

        public SerializedProperty GetIterator() => new SerializedProperty(this, "", target.GetType(), target, null);

        public SerializedProperty FindProperty(string propertyPath) => GetIterator().FindPropertyRelative(propertyPath);

        public bool ApplyModifiedProperties()
        {
            Undo.RecordObject(target, "");
            return ApplyModifiedPropertiesWithoutUndo();
        }

        public bool ApplyModifiedPropertiesWithoutUndo()
        {
            Writes.ForEach(write => write());
            return Writes.Count > 0;
        }

        public void Dispose() { }
    }

    public class SerializedProperty
    {
        readonly SerializedObject owner;
        readonly Stack<SerializedProperty> waiting = new Stack<SerializedProperty>();
        (Type Type, object Value, Action<object> Set) at;

        internal SerializedProperty(SerializedObject owner, string path, Type type, object value, Action<object> set) =>
            (this.owner, propertyPath, at) = (owner, path, (type, value, set));

        public string propertyPath { get; private set; }
        public string type => IsReference ? $"PPtr<${at.Type.Name}>" : at.Type.Name;

        /// <summary>All that is no reference and has no parts counts as an integer.</summary>
        public SerializedPropertyType propertyType => IsReference ? SerializedPropertyType.ObjectReference
            : Saved.HasParts(at.Value) ? SerializedPropertyType.Generic : SerializedPropertyType.Integer;

        public bool boolValue => (bool)at.Value;
        public int intValue => (int)at.Value;
        public float floatValue => (float)at.Value;
        public string stringValue => (string)at.Value;
        public int arraySize => ((IList)at.Value).Count;

        public Object objectReferenceValue
        {
            get => (Object)at.Value;
            set => owner.Writes.Add(() => at.Set(at.Type.IsInstanceOfType(value) ? value : null));
        }

        bool IsReference => propertyPath != "" && typeof(Object).IsAssignableFrom(at.Type);

        public SerializedProperty GetArrayElementAtIndex(int index)
        {
            var list = (IList)at.Value;
            Type element = at.Type.GetElementType() ?? at.Type.GetGenericArguments()[0];
            return new SerializedProperty(owner, $"{propertyPath}.Array.data[{index}]", element, list[index], value =>
                list[index] = value);
        }

        public SerializedProperty FindPropertyRelative(string relativePropertyPath)
        {
            string[] steps = relativePropertyPath.Replace("Array.data[", "[").Split(new[] { '.' }, 2);
            SerializedProperty next = steps[0][0] == '[' ? GetArrayElementAtIndex(int.Parse(steps[0].Trim('[', ']')))
                : Saved.FieldsOf(at.Value.GetType()).Where(field => field.Name == steps[0]).Select(Part).FirstOrDefault();
            return steps.Length == 1 ? next : next?.FindPropertyRelative(steps[1]);
        }

        public bool Next(bool enterChildren)
        {
            IEnumerable<SerializedProperty> parts = !enterChildren ? new SerializedProperty[0]
                : at.Value is IList list ? Enumerable.Range(0, list.Count).Select(GetArrayElementAtIndex)
                : Saved.FieldsOf(at.Value.GetType()).Where(Saved.IsSaved).Select(Part);
            foreach (SerializedProperty part in parts.Reverse()) waiting.Push(part);
            if (!waiting.TryPop(out SerializedProperty next)) return false;
            (propertyPath, at) = (next.propertyPath, next.at);
            return true;
        }

        SerializedProperty Part(FieldInfo field)
        {
            object whole = at.Value;
            return new SerializedProperty(owner, $"{propertyPath}.{field.Name}".TrimStart('.'), field.FieldType,
                field.GetValue(whole),
                value => field.SetValue(whole, value));
        }
    }
}

namespace UnityStandIn
{
    /// <summary>What Unity would save of an object: its serialized fields, and whether it is enabled.</summary>
    static class Saved
    {
        internal static IEnumerable<FieldInfo> FieldsOf(Type type) => type == null ? new FieldInfo[0]
            : type.GetFields(BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
                .Concat(FieldsOf(type.BaseType));

        internal static bool IsSaved(FieldInfo field) => field.IsPublic || field.IsDefined(typeof(SerializeField));

        internal static bool HasParts(object value) =>
            value is IList
                || (value?.GetType() is { IsSerializable: true, IsPrimitive: false, IsEnum: false } && !(value is string));

        /// <summary>Copies of its values, with each reference passed through a map.</summary>
        internal static Dictionary<FieldInfo, object> Read(object thing, Func<Object, Object> map) => FieldsOf(thing.GetType())
            .Where(field => IsSaved(field) || field.DeclaringType == typeof(Behaviour))
            .ToDictionary(field => field, field => Copy(field.GetValue(thing), map));

        internal static void Write(object thing, Dictionary<FieldInfo, object> values)
        {
            foreach (KeyValuePair<FieldInfo, object> value in values) value.Key.SetValue(thing, value.Value);
        }

        static object Copy(object value, Func<Object, Object> map)
        {
            if (value is Object reference) return map(reference);
            if (!HasParts(value)) return value;
            object copy =
                value is Array array ? array.Clone() : value is IList ? Activator.CreateInstance(value.GetType(), value)
                : Activator.CreateInstance(value.GetType(), true);
            for (int i = 0; copy is IList list && i < list.Count; i++) list[i] = Copy(list[i], map);
            if (!(copy is IList)) Write(copy, Read(value, map));
            return copy;
        }
    }
}
