#nullable enable
using System;
using UnityEngine;
using static NaviPathfinding.Native.Marshalling;
using static NaviPathfinding.Native.NativeMethods;

namespace NaviPathfinding
{
    /// <summary>The plane of a polygon or a chain, which is endless along that plane's normal.</summary>
    public enum NaviPlane
    {
        /// <summary>Points are (x, z).</summary>
        XZ = (int)NAVI_PLANE_XZ,
        /// <summary>Points are (x, y).</summary>
        XY = (int)NAVI_PLANE_XY,
    }

    /// <summary>An immutable shape that any number of obstacles, in any worlds, can share.</summary>
    /// <remarks>Inputs are copied. An obstacle keeps what it needs, so a shape may be disposed as soon as it is added.</remarks>
    public sealed unsafe class NaviShape : IDisposable
    {
        ulong handle;

        NaviShape(int status, ulong* created)
        {
            NaviLibrary.Check(status);
            handle = *created;
        }

        /// <summary>Frees a shape that was never disposed.</summary>
        ~NaviShape() => Destroy();

        internal ulong Handle => handle != 0 ? handle : throw new ObjectDisposedException(nameof(NaviShape));

        /// <summary>A solid box.</summary>
        public static NaviShape Box(Vector3 halfExtents)
        {
            NaviLibrary.Require();
            ulong shape;
            return new NaviShape(navi_shape_create_box((Native.NaviVec3*)&halfExtents, &shape), &shape);
        }

        /// <summary>A solid sphere.</summary>
        public static NaviShape Sphere(float radius)
        {
            NaviLibrary.Require();
            ulong shape;
            return new NaviShape(navi_shape_create_sphere(radius, &shape), &shape);
        }

        /// <summary>A solid capsule along local Y. <paramref name="halfHeight"/> does not count the caps.</summary>
        public static NaviShape Capsule(float radius, float halfHeight)
        {
            NaviLibrary.Require();
            ulong shape;
            return new NaviShape(navi_shape_create_capsule(radius, halfHeight, &shape), &shape);
        }

        /// <summary>The solid convex hull of the points.</summary>
        public static NaviShape Convex(ReadOnlySpan<Vector3> points)
        {
            NaviLibrary.Require();
            ulong shape;
            fixed (Vector3* p = &First(points))
                return new NaviShape(navi_shape_create_convex((Native.NaviVec3*)p, (uint)points.Length, &shape), &shape);
        }

        /// <summary>A two-sided surface with no inside. <paramref name="triangles"/> has three indices for each, as a Unity mesh does.</summary>
        public static NaviShape Mesh(ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> triangles)
        {
            NaviLibrary.Require();
            ulong shape;
            fixed (Vector3* v = &First(vertices))
            fixed (int* t = &First(triangles))
                return new NaviShape(
                    navi_shape_create_mesh((Native.NaviVec3*)v, (uint)vertices.Length, (uint*)t, (uint)triangles.Length, &shape), &shape);
        }

        /// <summary>A two-sided surface from the origin to <paramref name="size"/> on X and Z, as Unity lays out a terrain.</summary>
        /// <param name="size">The extent along X and Z.</param>
        /// <param name="columns">The number of samples along X.</param>
        /// <param name="heights">In metres, row by row along Z.</param>
        /// <param name="holes">Empty, or one for each cell, row by row. True is a hole.</param>
        public static NaviShape HeightField(Vector2 size, int columns, ReadOnlySpan<float> heights, ReadOnlySpan<bool> holes = default)
        {
            NaviLibrary.Require();
            ulong shape;
            fixed (float* h = &First(heights))
            fixed (bool* o = &First(holes))
                return new NaviShape(
                    navi_shape_create_heightfield(
                        (Native.NaviVec2*)&size, (uint)columns, h, (uint)heights.Length, (byte*)o, (uint)holes.Length, &shape),
                    &shape);
        }

        /// <summary>A polygon, solid by the even-odd rule, so it may be concave or have holes.</summary>
        /// <param name="plane">The plane of the points.</param>
        /// <param name="points">The points of all rings, one ring after another.</param>
        /// <param name="ringSizes">The number of points in each ring. Empty means one ring.</param>
        public static NaviShape Polygon(NaviPlane plane, ReadOnlySpan<Vector2> points, ReadOnlySpan<int> ringSizes = default)
        {
            NaviLibrary.Require();
            ulong shape;
            fixed (Vector2* p = &First(points))
            fixed (int* r = &First(ringSizes))
                return new NaviShape(
                    navi_shape_create_polygon((uint)plane, (Native.NaviVec2*)p, (uint)points.Length, (uint*)r, (uint)ringSizes.Length, &shape),
                    &shape);
        }

        /// <summary>Edges with no inside.</summary>
        public static NaviShape Chain(NaviPlane plane, ReadOnlySpan<Vector2> points, bool closed = false)
        {
            NaviLibrary.Require();
            ulong shape;
            fixed (Vector2* p = &First(points))
                return new NaviShape(
                    navi_shape_create_chain((uint)plane, (Native.NaviVec2*)p, (uint)points.Length, closed ? 1u : 0u, &shape), &shape);
        }

        /// <summary>A new box, hull or mesh that shares this one's data. The scale may be negative or zero.</summary>
        public NaviShape Scaled(Vector3 scale)
        {
            ulong shape;
            int status = navi_shape_create_scaled(Handle, (Native.NaviVec3*)&scale, &shape);
            GC.KeepAlive(this);
            return new NaviShape(status, &shape);
        }

        /// <summary>A new polygon or chain, grown by a radius. A chain of one point gives a circle, and one of two a capsule.</summary>
        public NaviShape Rounded(float radius)
        {
            ulong shape;
            int status = navi_shape_create_rounded(Handle, radius, &shape);
            GC.KeepAlive(this);
            return new NaviShape(status, &shape);
        }

        /// <summary>Frees the shape. Obstacles that use it are not affected, and a second call does nothing.</summary>
        public void Dispose()
        {
            Destroy();
            GC.SuppressFinalize(this);
        }

        void Destroy()
        {
            if (handle != 0) navi_shape_destroy(handle);
            handle = 0;
        }
    }
}
