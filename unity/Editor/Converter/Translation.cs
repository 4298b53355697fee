#nullable enable
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace NaviPathfinding.Editor
{
    /// <summary>Gives a new component the settings of an old one, and tells which it has no place for.</summary>
    static class Translation
    {
        public static void Copy(OldComponent old, Behaviour made, BakeSettings bake)
        {
            made.enabled = old.Component.enabled;
            switch (made)
            {
                case NaviAgent agent:
                    CopyAgent(old, agent, bake.TypeOf(old.Get<int>("agentTypeID")));
                    break;
                case NaviLink link:
                    CopyLink(old, link);
                    break;
                case NaviObstacle obstacle:
                    (obstacle.center, obstacle.size) = (old.Get<Vector3>("center"), old.Get<Vector3>("size"));
                    obstacle.shape = (NaviObstacleShape)old.Get<int>("shape");
                    break;
                case NaviModifier modifier:
                    (modifier.overrideArea, modifier.area) = (old.Get<bool>("overrideArea"), old.Get<int>("area"));
                    (modifier.ignoreFromBuild, modifier.applyToChildren) =
                        (old.Get<bool>("ignoreFromBuild"), old.Get("applyToChildren", true));
                    break;
                case NaviArea area:
                    (area.center, area.size, area.area) =
                        (old.Get<Vector3>("center"), old.Get<Vector3>("size"), old.Get<int>("area"));
                    // Where volumes overlap, NavMesh takes Not Walkable, and else the highest area.
                    area.order = area.area == BakeSettings.NotWalkable ? Areas.Count : area.area;
                    break;
            }
        }

        public static void Copy(BakeSettings bake, NaviSettings settings)
        {
            NaviSettings.Options values = settings.Values;
            (values.areas, values.defaultAgent) = (new List<AreaType>(bake.Areas), bake.TypeOf(0).Copy());
            values.closedAreas |= 1 << BakeSettings.NotWalkable;
        }

        /// <summary>Each is the rest of a sentence about its object.</summary>
        public static IEnumerable<string> Losses(OldComponent old, BakeSettings bake)
        {
            if (old.Kind == "NavMeshAgent")
            {
                (float own, float baked) = (OwnSize(old).Radius, bake.TypeOf(old.Get<int>("agentTypeID")).radius);
                if (Mathf.Abs(own - baked) > 0.01f)
                {
                    yield return $"kept {baked:0.##} m from walls and {own:0.##} m from agents. It gets one radius, the smaller";
                }
            }
            if (old.Kind == "NavMeshObstacle"
                && Mathf.Abs(old.Get<Vector3>("size").y * old.Component.transform.lossyScale.y) <= bake.TypeOf(0).stepHeight)
            {
                yield return "has an obstacle that is no higher than a step, so walkers will cross it. Make it taller";
            }
            if (bake.HasSeveralTypes && (old.Kind == "NavMeshLink" || IsForSomeTypes(old)))
            {
                yield return $"has a {old.Kind} for some agent types only, which will count for all. Use an area and masks";
            }
        }

        static bool IsForSomeTypes(OldComponent old)
        {
            using var saved = new SerializedObject(old.Component);
            return saved.FindProperty("m_AffectedAgents") is SerializedProperty types
                && (types.arraySize == 0 || types.GetArrayElementAtIndex(0).intValue != -1);
        }

        /// <summary>NavMesh scales an agent with its object.</summary>
        static (float Radius, float Height, float Offset) OwnSize(OldComponent old)
        {
            Vector3 scale = Maths.Abs(old.Component.transform.lossyScale);
            return (old.Get<float>("radius") * Mathf.Max(scale.x, scale.z), old.Get<float>("height") * scale.y,
                old.Get<float>("baseOffset") * scale.y);
        }

        static void CopyAgent(OldComponent old, NaviAgent agent, NaviAgentType type)
        {
            // A NavMeshAgent moves its transform whatever else it has, and goes wherever its type was baked to fit.
            (float radius, float height, float offset) = OwnSize(old);
            (agent.motion, agent.drive, agent.sizeFromCollider) = (AgentMotion.Automatic, AgentDrive.Transform, false);
            (agent.radius, agent.height, agent.baseOffset) =
                (Mathf.Min(radius, type.radius), Mathf.Min(height, type.height), offset);
            (agent.stepHeight, agent.maxSlope, agent.obstacleLayers) = (type.stepHeight, type.maxSlope, type.obstacleLayers);
            (agent.jumpDistance, agent.dropHeight) = (type.jumpDistance, type.dropHeight);
            (agent.speed, agent.acceleration) = (old.Get<float>("speed"), old.Get<float>("acceleration"));
            (agent.angularSpeed, agent.stoppingDistance) = (old.Get<float>("angularSpeed"), old.Get<float>("stoppingDistance"));
            (agent.autoBraking, agent.autoRepath) = (old.Get<bool>("autoBraking"), old.Get<bool>("autoRepath"));
            agent.autoTraverseOffMeshLink = old.Get<bool>("autoTraverseOffMeshLink");
            agent.obstacleAvoidanceType = (NaviAvoidanceType)old.Get<int>("obstacleAvoidanceType");
            agent.avoidancePriority = old.Get<int>("avoidancePriority");
            // A prefab may be put into a scene that has no NaviSettings.
            agent.areaMask = old.Get<int>("areaMask") & ~(1 << BakeSettings.NotWalkable);
        }

        static void CopyLink(OldComponent old, NaviLink link)
        {
            bool isOffMesh = old.Kind == "OffMeshLink";
            (link.startTransform, link.endTransform) =
                (old.Get<Transform?>("startTransform"), old.Get<Transform?>("endTransform"));
            (link.startPoint, link.endPoint) = (old.Get<Vector3>("startPoint"), old.Get<Vector3>("endPoint"));
            (link.width, link.area, link.activated) =
                (old.Get<float>("width"), old.Get<int>("area"), old.Get("activated", true));
            link.bidirectional = old.Get<bool>(isOffMesh ? "biDirectional" : "bidirectional");
            link.costModifier = Mathf.Max(-1, old.Get<float>(isOffMesh ? "costOverride" : "costModifier"));
        }
    }
}
