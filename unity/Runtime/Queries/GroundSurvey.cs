#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// The places of a lattice where a profile can be, on every floor, and which neighbours it can go straight between.
    /// </summary>
    sealed class GroundSurvey
    {
        public const int None = -1;

        // Bounds the casts down one column, through solids too.
        const int MostFloors = 256;

        public readonly List<Place> Places = new List<Place>();

        readonly NaviWorld world;
        readonly ProfileId profile;
        readonly int layers;
        readonly AgentSize size;
        readonly float spacing;

        /// <summary>For a walker the box's height bounds the floors. Any other agent is surveyed in one plane.</summary>
        public GroundSurvey(NaviWorld world, NaviProfile settings, ProfileId profile, in AgentSize size, Bounds box,
            float spacing)
        {
            (this.world, layers, this.profile, this.size, this.spacing) = (world, settings.Layers, profile, size, spacing);
            Vector3 right =
                Vector3.right * spacing, ahead = (size.Motion == NaviMotion.XY ? Vector3.up : Vector3.forward) * spacing;
            int columns = 1 + (int)(box.size.x / spacing),
                rows = size.Motion == NaviMotion.Side ? 1 : 1 + (int)(Vector3.Dot(box.size, ahead) / (spacing * spacing));
            Vector3 origin = box.center - (right * (columns - 1) + ahead * (rows - 1)) / 2;
            var firsts = new int[columns * rows + 1];
            for (int cell = 0; cell < columns * rows; cell++)
            {
                Vector3 at = origin + right * (cell % columns) + ahead * (cell / columns);
                if (size.IsOnFoot) AddFloors(at, box.min.y, box.max.y);
                else Add(at, within: 0.01f * spacing);
                firsts[cell + 1] = Places.Count;
            }
            for (int cell = 0; cell < columns * rows; cell++)
            {
                for (int i = firsts[cell]; i < firsts[cell + 1]; i++)
                {
                    if (cell % columns + 1 < columns)
                    {
                        Places[i].Right = Neighbour(Places[i], firsts[cell + 1], firsts[cell + 2]);
                    }
                    if (cell / columns + 1 < rows)
                    {
                        Places[i].Ahead = Neighbour(Places[i], firsts[cell + columns], firsts[cell + columns + 1]);
                    }
                }
            }
        }

        /// <summary>Two triangles for each square whose four sides can be walked.</summary>
        public NaviTriangulation Triangulate()
        {
            (var indices, var areas) = (new List<int>(), new List<int>());
            for (int i = 0; i < Places.Count; i++)
            {
                (int right, int ahead) = (Places[i].Right, Places[i].Ahead);
                int across = right == None || ahead == None ? None : Places[right].Ahead;
                if (across == None || across != Places[ahead].Right) continue;
                indices.AddRange(new[] { i, ahead, across, i, across, right });
                areas.AddRange(new[] { Places[i].Area, Places[i].Area });
            }
            return new NaviTriangulation
            {
                vertices = Places.ConvertAll(place => place.Position).ToArray(), indices =
                    indices.ToArray(), areas = areas.ToArray(),
            };
        }

        void AddFloors(Vector3 at, float lowest, float highest)
        {
            at.y = highest;
            var bottom = new Vector3(at.x, lowest, at.z);
            for (int floor = 0; floor < MostFloors && at.y > lowest && Maths.InWorld(at) && Maths.InWorld(bottom); floor++)
            {
                if (!world.Cast(new NaviCast(at, bottom, 0, layers), out CastHit hit)) return;
                at.y -= hit.Distance;
                if (hit.Distance > 0) Add(at, within: size.Step + size.Radius);
                // A floor with less room than this is no ground.
                at.y -= size.Height / 2;
            }
        }

        void Add(Vector3 at, float within)
        {
            NaviFinding found = Maths.InWorld(at) ? world.Ask(NaviQuestion.Sample(at, within, profile)) : default;
            if (found.IsFound && size.Distance(at, found.Point) <= spacing / 2)
            {
                Places.Add(new Place { Position = size.AtLevelOf(at, found.Point), Area = found.Tag });
            }
        }

        int Neighbour(Place from, int first, int end)
        {
            for (int i = first; i < end; i++)
            {
                NaviFinding ray = world.Ask(NaviQuestion.Ray(from.Position, Places[i].Position, profile));
                bool isOnItsFloor = !size.IsOnFoot || Mathf.Abs(ray.Point.y - Places[i].Position.y) < size.Height / 2;
                if (ray.IsFound && !ray.IsBlocked && isOnItsFloor) return i;
            }
            return None;
        }

        public sealed class Place
        {
            public Vector3 Position;
            public int Area, Right = None, Ahead = None;
        }
    }
}
