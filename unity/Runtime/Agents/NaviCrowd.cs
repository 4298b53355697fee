#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace NaviPathfinding
{
    /// <summary>
    /// The hidden component that moves every agent. It runs first in LateUpdate: after scripts, coroutines and
    /// animations have moved the walls, and before cameras follow the agents.
    /// </summary>
    [AddComponentMenu("")]
    [DefaultExecutionOrder(-10000)]
    sealed class NaviCrowd : MonoBehaviour
    {
        // Colliders and bodies give no sign of a change, so each agent's are measured again this often.
        const int FramesBetweenMeasures = 15;

        static readonly List<AgentState> States = new List<AgentState>();
        static TransformBatch? transforms;
        static NaviCrowd? instance;

        // Changes whenever an agent comes or goes.
        static int version;

        // Scripts may add and remove agents in the middle of a frame, so what calls them works on a list of its own.
        readonly List<AgentState> unfinished = new List<AgentState>();

        // The first is that of the default physics scene.
        readonly List<AgentBatch> batches = new List<AgentBatch> { new AgentBatch(default) };
        int turn, sortedVersion = -1;

        /// <summary>Those that are enabled.</summary>
        public static List<AgentState> Agents => States;

        public static void Join(AgentState state)
        {
            // A level that is built by a script usually comes with its first agent.
            if (States.Count == 0) Session.SearchSoon();
            state.Slot = States.Count;
            States.Add(state);
            (transforms ??= new TransformBatch()).Add(state.Transform);
            version++;
            if (instance != null) return;
            var host = new GameObject("Navi agents") { hideFlags = HideFlags.HideInHierarchy };
            DontDestroyOnLoad(host);
            host.AddComponent<NaviCrowd>();
        }

        public static void Leave(AgentState state)
        {
            if (state.Slot < 0) return;
            transforms!.RemoveAt(state.Slot);
            AgentState last = States[States.Count - 1];
            (States[state.Slot], last.Slot) = (last, state.Slot);
            States.RemoveAt(States.Count - 1);
            state.Slot = -1;
            version++;
            if (States.Count > 0) return;
            transforms.Dispose();
            transforms = null;
        }

        public static void Forget()
        {
            while (States.Count > 0) Leave(States[0]);
        }

        // After a script reload, an agent may have made a new one before the old one was enabled again.
        void OnEnable()
        {
            if (instance != null && instance != this) Destroy(gameObject);
            else instance = this;
        }

        void FixedUpdate()
        {
            if (instance != this) return;
            float seconds = Time.fixedDeltaTime;
            foreach (AgentState state in States) state.PhysicsStep(seconds);
        }

        void LateUpdate()
        {
            foreach (AgentBatch batch in batches) batch.Contacts.Tick();
            if (States.Count == 0 || instance != this) return;
            SortIntoBatches();
            turn = (turn + 1) % FramesBetweenMeasures;
            for (int i = turn; i < States.Count; i += FramesBetweenMeasures) States[i].Remeasure();
            float seconds = Time.deltaTime;
            unfinished.Clear();
            transforms!.Read();
            foreach (AgentBatch batch in batches) batch.Move(seconds, transforms.Entries, version, unfinished);
            transforms.Write();
            foreach (AgentState state in unfinished) state.Finish();
            foreach (AgentState state in unfinished) RaiseEvents(state);
        }

        void SortIntoBatches()
        {
            bool mayBeSeveral = PhysicsSpace.MayBeSeveral;
            if (sortedVersion == version && !mayBeSeveral && batches.Count == 1) return;
            sortedVersion = version;
            batches.RemoveAll(batch => batch.Home != default && !batch.Home.IsValid());
            foreach (AgentBatch batch in batches) batch.Members.Clear();
            foreach (AgentState state in States) (mayBeSeveral ? BatchOf(state.Home) : batches[0]).Members.Add(state);
        }

        AgentBatch BatchOf(Scene home)
        {
            foreach (AgentBatch batch in batches)
            {
                if (batch.Home == home) return batch;
            }
            batches.Add(new AgentBatch(home));
            return batches[batches.Count - 1];
        }

        // One agent's listener must not stop the others'.
        static void RaiseEvents(AgentState state)
        {
            try
            {
                state.RaiseEvents();
            }
            catch (Exception exception)
            {
                Debug.LogException(exception, state.Agent);
            }
        }
    }
}
