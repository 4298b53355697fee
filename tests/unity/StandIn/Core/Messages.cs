using System;
using System.Collections.Generic;
using System.Reflection;
using UnityEngine;

namespace UnityStandIn
{
    /// <summary>Finds Awake, Update and the like by name, and logs what they throw, as Unity does.</summary>
    static class Messages
    {
        internal static readonly List<MonoBehaviour> Scripts = new List<MonoBehaviour>();
        static readonly Dictionary<(Type, string), MethodInfo> Methods = new Dictionary<(Type, string), MethodInfo>();

        internal static void Enlist(MonoBehaviour script)
        {
            (script.OnUpdate, script.OnLateUpdate, script.OnFixedUpdate) =
                (Bind(script, "Update"), Bind(script, "LateUpdate"), Bind(script, "FixedUpdate"));
            if ((script.OnUpdate ?? script.OnLateUpdate ?? script.OnFixedUpdate ?? Bind(script, "Start")) == null)
            {
                return;
            }
            Scripts.Insert(Scripts.FindLastIndex(other => Order(other) <= Order(script)) + 1, script);
        }

        internal static void Send(UnityEngine.Object script, string message) => Run(script, Bind(script, message));

        internal static void Broadcast(Func<MonoBehaviour, Action> message)
        {
            for (int i = 0; i < Scripts.Count; i++)
            {
                MonoBehaviour script = Scripts[i];
                if (!script.Running) continue;
                if (!script.Started)
                {
                    script.Started = true;
                    Send(script, "Start");
                }
                if (script.Running) Run(script, message(script));
                // A script that it made may have been put before it.
                while (!ReferenceEquals(Scripts[i], script)) i++;
            }
        }

        static int Order(MonoBehaviour script) =>
            script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;

        static void Run(UnityEngine.Object script, Action action)
        {
            try
            {
                action?.Invoke();
            }
            catch (Exception exception)
            {
                Debug.LogException(exception, script);
            }
        }

        static Action Bind(object script, string message)
        {
            if (!Methods.TryGetValue((script.GetType(), message), out MethodInfo method))
            {
                for (Type type = script.GetType(); type != null && method == null; type = type.BaseType)
                {
                    method =
                        type.GetMethod(message,
                            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic
                            | BindingFlags.DeclaredOnly);
                }
                Methods[(script.GetType(), message)] = method;
            }
            return (Action)method?.CreateDelegate(typeof(Action), script);
        }
    }
}
