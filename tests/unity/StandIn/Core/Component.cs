using System;
using System.Collections.Generic;
using UnityStandIn;

namespace UnityEngine
{
    public class Component : Object
    {
        internal GameObject Owner;

        public Transform transform => Read(Owner.Place);
        public GameObject gameObject => Read(Owner);
        internal override Object Named => Owner;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);
        public T GetComponentInParent<T>(bool includeInactive) => gameObject.GetComponentInParent<T>(includeInactive);
        public T GetComponentInChildren<T>() => gameObject.GetComponentInChildren<T>();
        public void GetComponentsInChildren<T>(bool includeInactive, List<T> result) =>
            gameObject.GetComponentsInChildren(includeInactive, result);

        /// <summary>Called once added, and whenever it or its object is switched on or off.</summary>
        internal virtual void ActivityChanged() { }

        internal override void Die()
        {
            Owner.Components.Remove(this);
            base.Die();
        }
    }

    public class Behaviour : Component
    {
        internal bool Enabled = true;

        public bool enabled
        {
            get => Read(Enabled);
            set
            {
                Enabled = Read(value);
                ActivityChanged();
            }
        }

        public bool isActiveAndEnabled => Read(Enabled && Owner.Active);
    }

    public class MonoBehaviour : Behaviour
    {
        internal bool Running, Started;
        internal Action OnUpdate, OnLateUpdate, OnFixedUpdate;
        bool awake;

        internal override void ActivityChanged()
        {
            if (!Engine.IsPlaying) return;
            if (!awake && Owner.Active)
            {
                awake = true;
                Messages.Enlist(this);
                Messages.Send(this, "Awake");
            }
            SetRunning(Enabled && Owner.Active);
        }

        internal void SetRunning(bool running)
        {
            if (running == Running) return;
            Running = running;
            Messages.Send(this, running ? "OnEnable" : "OnDisable");
        }

        internal override void Die()
        {
            Enabled = false;
            SetRunning(false);
            if (awake) Messages.Send(this, "OnDestroy");
            base.Die();
        }
    }
}
