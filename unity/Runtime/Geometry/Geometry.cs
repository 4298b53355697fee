#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// An obstacle's shape in its own space. It is the one source for the library, the gizmos and scene scripts.
    /// </summary>
    abstract class Geometry
    {
        /// <summary>How far a coat reaches from the surface that it lies on.</summary>
        protected const float CoatDepth = 0.15f;

        /// <summary>The area, if it is a terrain's paint or a surface's coat.</summary>
        public int? Paint { get; protected set; }

        /// <summary>A coat is turned by this within its owner's space, and then moved by that along its own axes.</summary>
        public Quaternion CoatTurn { get; set; } = Quaternion.identity;
        public Vector3 CoatOffset { get; set; }

        public abstract NaviShape CreateShape();

        /// <summary>Starts a line with its op and its shape's keys.</summary>
        public abstract void Write(ScriptWriter script);

        public abstract void Draw(Pen pen);

        /// <summary>Areas that hold whoever stands on it, while it has this rotation.</summary>
        public virtual IEnumerable<Geometry> Coats(int area, Quaternion rotation) => Array.Empty<Geometry>();
    }

    /// <summary>Draws gizmo lines in an obstacle's space.</summary>
    readonly struct Pen
    {
        readonly Vector3 position;
        readonly Quaternion rotation;

        public Pen(Vector3 position, Quaternion rotation) => (this.position, this.rotation) = (position, rotation);

        public void Line(Vector3 from, Vector3 to) =>
            Gizmos.DrawLine(position + rotation * from, position + rotation * to);

        public void Circle(Vector3 center, Vector3 u, Vector3 v)
        {
            const int Sides = 24;
            const float Turn = 2 * Mathf.PI / Sides;
            for (int i = 0; i < Sides; i++)
            {
                Line(center + u * Mathf.Cos(i * Turn) + v * Mathf.Sin(i * Turn),
                    center + u * Mathf.Cos((i + 1) * Turn) + v * Mathf.Sin((i + 1) * Turn));
            }
        }
    }
}
