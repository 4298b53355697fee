#nullable enable
using UnityEngine;

/// <summary>
/// Where to head next, between tagged waypoints and round live colliders. See <see cref="NaviPathfinding.NaviBase"/>.
/// </summary>
[AddComponentMenu("Navi/Navi")]
public class Navi : NaviPathfinding.NaviBase
{
}
