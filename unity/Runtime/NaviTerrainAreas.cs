#nullable enable
using System;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>Gives an area to each paint layer of the terrain on this object. The strongest paint counts.</summary>
    [AddComponentMenu("Navi/Navi Terrain Areas")]
    [DisallowMultipleComponent]
    public sealed class NaviTerrainAreas : MonoBehaviour
    {
        /// <summary>In the order of the terrain's layers, each from 0 to 31. One that is not listed is 0.</summary>
        [Tooltip("The area of each paint layer, in the terrain's order."), Range(0, 31)]
        public int[] layerAreas = Array.Empty<int>();

        void OnEnable() => Session.Notice(gameObject);

        void OnDisable() => Session.Notice(gameObject);

        void OnDrawGizmosSelected() => MirrorGizmos.DrawOwn(this);
    }
}
