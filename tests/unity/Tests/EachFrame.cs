using System;
using UnityEngine;

namespace NaviPathfinding.Tests
{
    /// <summary>A user's script, in Update.</summary>
    sealed class EachFrame : MonoBehaviour
    {
        public Action? Action;

        void Update() => Action?.Invoke();
    }
}
