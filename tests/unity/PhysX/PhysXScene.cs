using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;
using UnityStandIn;

namespace NaviPathfinding.Tests
{
    /// <summary>
    /// Puts PhysX, which is Unity's 3D physics, behind the stand-in's bodies and controllers. It knows boxes, spheres,
    /// upright capsules and still meshes, one to an object, with the size that they have when it first sees them.
    /// </summary>
    public sealed class PhysXScene : IDisposable
    {
        const string Library = "physx_bridge";

        enum Motion { Static, Kinematic, Dynamic }

        readonly Dictionary<Collider, IntPtr> actors = new Dictionary<Collider, IntPtr>();
        readonly Dictionary<Collider, IntPtr> controllers = new Dictionary<Collider, IntPtr>();
        readonly HashSet<(Collider, Collider)> ignored = new HashSet<(Collider, Collider)>();
        readonly bool climbsFreely;

        // The frame and the number of colliders at the last move of a controller.
        (int, int) caughtUp;

        /// <summary>Unity does not say which of PhysX's two ways of climbing its controllers use.</summary>
        public PhysXScene(bool climbsFreely)
        {
            this.climbsFreely = climbsFreely;
            scene_open(Physics.gravity);
            Physics.Ignored.Clear();
            (Engine.Simulator3D, CharacterController.Mover) = (Simulate, Move);
        }

        public void Dispose()
        {
            (Engine.Simulator3D, CharacterController.Mover) = (null, null);
            scene_close();
        }

        void Simulate(float seconds)
        {
            Physics.SyncTransforms();
            CatchUp();
            foreach (KeyValuePair<Collider, IntPtr> entry in actors)
            {
                if (entry.Key is CharacterController) continue;
                if (entry.Key.TryGetComponent(out Rigidbody body)) Write(body, entry.Value);
                else Place(entry.Key, entry.Value);
            }
            scene_simulate(seconds);
            foreach (Rigidbody body in Rigidbody.Bodies)
            {
                actor_read(actors[body.GetComponent<Collider>()], out Pose pose, out body.Speed);
                body.rotation = pose.Rotation;
                body.EndStepAt(pose.Position);
            }
        }

        /// <summary>One that is switched off is put far under the scene.</summary>
        static void Place(Collider collider, IntPtr actor)
        {
            bool isOn = collider.enabled && collider.gameObject.activeInHierarchy;
            actor_place(actor, PoseOf(collider.transform.position + Vector3.down * (isOn ? 0 : 1000), collider));
        }

        static void Write(Rigidbody body, IntPtr actor)
        {
            actor_read(actor, out Pose pose, out Vector3 velocity);
            if (!pose.Position.Equals(body.position) || Quaternion.Angle(pose.Rotation, body.rotation) > 0.1f)
            {
                actor_place(actor, PoseOf(body.position, body));
            }
            if (body.Wanted is Vector3 wanted) actor_move(actor, PoseOf(wanted, body));
            if (!body.isKinematic && !velocity.Equals(body.Speed)) actor_set_velocity(actor, body.Speed);
        }

        (Vector3, CollisionFlags) Move(CharacterController controller, Vector3 pivot, Vector3 motion)
        {
            if (caughtUp != (Engine.Frame, Collider.InScene.Count)) CatchUp();
            caughtUp = (Engine.Frame, Collider.InScene.Count);
            Vector3 center = pivot + controller.center;
            int flags = controller_move(controllers[controller], ref center, motion, controller.stepOffset,
                controller.slopeLimit, controller.minMoveDistance, Time.deltaTime);
            return (center - controller.center, (CollisionFlags)flags);
        }

        void CatchUp()
        {
            foreach (Collider collider in Collider.InScene)
            {
                if (!collider.isTrigger && !actors.ContainsKey(collider)) actors[collider] = Add(collider);
            }
            if (ignored.SetEquals(Physics.Ignored)) return;
            ignored.SymmetricExceptWith(Physics.Ignored);
            foreach ((Collider a, Collider b) in ignored)
            {
                actors_ignore(actors[a], actors[b], Physics.GetIgnoreCollision(a, b) ? 1 : 0);
            }
            ignored.Clear();
            ignored.UnionWith(Physics.Ignored);
        }

        IntPtr Add(Collider collider)
        {
            Vector3 scale = collider.transform.lossyScale, pivot = collider.transform.position;
            Pose pose = PoseOf(pivot, collider);
            if (collider is MeshCollider { sharedMesh: Mesh mesh })
            {
                Vector3[] vertices = Array.ConvertAll(mesh.vertices, vertex => Vector3.Scale(vertex, scale));
                int[] indices = mesh.triangles;
                return mesh_add(pose, vertices, vertices.Length, indices, indices.Length / 3);
            }
            Form Capsule(Vector3 center, float radius, float height) => new Form
            {
                Center = Vector3.Scale(center, scale),
                Half = Vector3.up * Mathf.Max(1e-5f, height * scale.y / 2 - radius * scale.x),
                Radius = radius * scale.x,
            };
            Form form = collider switch
            {
                BoxCollider c =>
                    new Form { Center = Vector3.Scale(c.center, scale), Half = Vector3.Scale(c.size, scale) / 2 },
                SphereCollider c => Capsule(c.center, c.radius, 0),
                CapsuleCollider { direction: 1 } c => Capsule(c.center, c.radius, c.height),
                CharacterController c => Capsule(c.center, c.radius, c.height),
                _ => throw new NotSupportedException(collider.GetType().Name),
            };
            if (collider is CharacterController controller)
            {
                controllers[collider] = controller_add(pivot + form.Center, form, controller.skinWidth,
                    climbsFreely ? 1 : 0, out IntPtr actor);
                return actor;
            }
            if (!collider.TryGetComponent(out Rigidbody body)) return actor_add(Motion.Static, pose, form, 0, 0);
            IntPtr added = actor_add(body.isKinematic ? Motion.Kinematic : Motion.Dynamic, pose, form,
                body.useGravity ? 1 : 0, body.constraints.HasFlag(RigidbodyConstraints.FreezeRotation) ? 1 : 0);
            if (body.constraints.HasFlag(RigidbodyConstraints.FreezePositionY)) actor_lock_height(added);
            return added;
        }

        static Pose PoseOf(Vector3 position, Component turned) =>
            new Pose { Rotation = turned.transform.rotation, Position = position };

        struct Pose
        {
            public Quaternion Rotation;
            public Vector3 Position;
        }

        struct Form
        {
            public Vector3 Center, Half;
            public float Radius;
        }

        [DllImport(Library)] static extern void scene_open(in Vector3 gravity);
        [DllImport(Library)] static extern void scene_close();
        [DllImport(Library)] static extern void scene_simulate(float seconds);
        [DllImport(Library)] static extern IntPtr actor_add(Motion motion, in Pose pose, in Form form, int falls,
            int upright);
        [DllImport(Library)] static extern IntPtr mesh_add(in Pose pose, Vector3[] vertices, int vertexCount,
            int[] indices, int triangleCount);
        [DllImport(Library)] static extern void actor_lock_height(IntPtr body);
        [DllImport(Library)] static extern void actor_place(IntPtr actor, in Pose pose);
        [DllImport(Library)] static extern void actor_move(IntPtr body, in Pose pose);
        [DllImport(Library)] static extern void actor_set_velocity(IntPtr body, in Vector3 velocity);
        [DllImport(Library)] static extern void actor_read(IntPtr body, out Pose pose, out Vector3 velocity);
        [DllImport(Library)] static extern void actors_ignore(IntPtr a, IntPtr b, int ignore);
        [DllImport(Library)] static extern IntPtr controller_add(in Vector3 center, in Form form, float skin,
            int climbsFreely, out IntPtr actor);
        [DllImport(Library)] static extern int controller_move(IntPtr controller, ref Vector3 center,
            in Vector3 motion, float step, float slopeDegrees, float least, float seconds);
    }
}
