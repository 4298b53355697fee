#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>Finds how high a dynamic body must be to clear the steps and slopes on its route.</summary>
    readonly struct Footing
    {
        /// <summary>Higher than this over the ground, it is in the air.</summary>
        public const float Reach = 0.02f;

        // A flat sole that skims lower than this catches on the seams between floor pieces.
        const float Clearance = 0.002f, Precision = 0.0005f;

        // The probe leads the body by this, and by this part of its radius.
        const float LeastLead = 0.01f, Lead = 0.04f;

        // Half of the edges that stand for the rim of a flat sole.
        const int RimEdges = 6;

        // A peak may stand within the rim. Lines across the sole find it, but for what pokes up between two of them.
        const int SoleLines = 32;
        const float PeakClearance = 0.018f;

        // Probes are slimmer than the body, to miss the walls that it walks along. The next is tried if one does not.
        static readonly float[] Widths = { 0.94f, 0.75f, 0.4f };

        readonly NaviWorld? world;
        readonly int layers;
        readonly float radius, step, toFeet;
        readonly bool isRound;

        public Footing(NaviWorld world, int layers, in AgentSize size) =>
            (this.world, this.layers, radius, step, toFeet, isRound) =
                (world, layers, size.Radius, size.Step, size.Offset.y, size.IsRound);

        /// <summary>
        /// How far up or down it goes on a move. False in the air, and where a wall is in the way. The ground may have
        /// fallen away by <paramref name="descent"/> on its last move.
        /// </summary>
        public bool TryRise(Vector3 pivot, Vector3 motion, float descent, bool isHindered, out float rise)
        {
            (rise, motion.y) = (0, 0);
            float length = motion.magnitude, ahead = length + Lead * radius + LeastLead;
            Vector3 feet = pivot + Vector3.up * toFeet, forward = length > 0 ? motion / length : Vector3.forward;
            if (world is null || world.IsDisposed
                || !Maths.InWorld(Maths.Abs(feet) + Vector3.one * (ahead + 3 * radius + step)))
            {
                return false;
            }
            foreach (float width in Widths)
            {
                var probe = new Probe { Feet = feet, Forward = forward, Radius = width * radius };
                probe.IsWholeSole = isHindered && !isRound;
                probe.Next = length > 0 ? feet + forward * (ahead + radius - probe.Radius) : feet;
                float blocked = -Reach - descent, clear = step + Clearance + Mathf.Min(ahead, radius);
                if (IsClear(probe, blocked)) return false;
                if (IsClear(probe, Clearance)) clear = Clearance;
                else if (!IsClear(probe, clear)) continue;
                while (clear - blocked > Precision)
                {
                    float middle = (blocked + clear) / 2;
                    if (IsClear(probe, middle)) clear = middle;
                    else blocked = middle;
                }
                rise = clear + (probe.IsWholeSole || (length > 0 && IsAtEdge(probe, clear)) ? PeakClearance : Clearance);
                return true;
            }
            return false;
        }

        /// <summary>
        /// Whether only the rim of a flat sole is over a step. Physics takes an edge within its contact offset for a wall.
        /// </summary>
        bool IsAtEdge(Probe probe, float rise)
        {
            (probe.Next, probe.Radius) = (probe.Feet, Widths[Widths.Length - 1] * radius);
            return !isRound && IsClear(probe, rise - Reach);
        }

        /// <summary>Both where it is and where it is going, so that it is lowered only once a step is past.</summary>
        bool IsClear(in Probe probe, float rise)
        {
            Vector3 up = Vector3.up * (isRound ? rise + probe.Radius : rise);
            if (isRound) return !world!.IsBlocked(new NaviCast(probe.Feet + up, probe.Next + up, probe.Radius, layers));
            Vector3 aside = new Vector3(probe.Forward.z, 0, -probe.Forward.x) * probe.Radius, from = probe.Feet + aside;
            // A mesh has no inside, so the rim could lie under it and meet nothing.
            Vector3 above = probe.Feet + up + Vector3.up * (step + 2 * Reach);
            if (world!.IsBlocked(new NaviCast(above, from + up, 0, layers))) return false;
            for (int i = 0; i <= 2 * RimEdges; i++)
            {
                float angle = Mathf.PI * i / RimEdges;
                Vector3 to = (i <= RimEdges ? probe.Next : probe.Feet) + aside * Mathf.Cos(angle)
                    + probe.Forward * (probe.Radius * Mathf.Sin(angle));
                if (world.IsBlocked(new NaviCast(from + up, to + up, 0, layers))) return false;
                from = to;
            }
            for (int i = 1; i < SoleLines && probe.IsWholeSole; i++)
            {
                float across = 2f * i / SoleLines - 1;
                Vector3 along = probe.Forward * (probe.Radius * Mathf.Sqrt(1 - across * across));
                Vector3 line = up + aside * across;
                if (world.IsBlocked(new NaviCast(probe.Feet + line - along, probe.Next + line + along, 0, layers)))
                {
                    return false;
                }
            }
            return true;
        }

        struct Probe
        {
            public Vector3 Feet, Next, Forward;
            public float Radius;
            public bool IsWholeSole;
        }
    }
}
