using System.Collections.Generic;

namespace UnityEngine
{
    public class Transform : Component
    {
        internal readonly List<Transform> Children = new List<Transform>();
        internal Transform Parent;
        Vector3 ownPosition, ownScale = Vector3.one;
        Quaternion ownRotation = Quaternion.identity, worldRotation;
        Matrix4x4 matrix;
        bool stale = true;

        protected Transform() { }

        public Transform parent => Read(Parent);
        public Vector3 localPosition { get => Read(ownPosition); set => Assign(ref ownPosition, value); }
        public Vector3 localScale { get => Read(ownScale); set => Assign(ref ownScale, value); }
        public Vector3 forward => rotation * Vector3.forward;

        public Quaternion localRotation
        {
            get => Read(ownRotation);
            set
            {
                ownRotation = Read(value).normalized;
                MarkStale();
            }
        }

        public Vector3 position
        {
            get => Parent is null ? localPosition : TransformPoint(Vector3.zero);
            set => localPosition = Parent is null ? value : Parent.InverseTransformPoint(value);
        }

        public Quaternion rotation
        {
            get => Parent is null ? localRotation : Read(Fresh().worldRotation);
            set => localRotation = Parent is null ? value : Quaternion.Inverse(Parent.rotation) * value;
        }

        public Matrix4x4 localToWorldMatrix
        {
            get
            {
                Touch();
                return Fresh().matrix;
            }
        }

        /// <summary>The diagonal of what is left of the matrix without the rotation, so shear is lost.</summary>
        public Vector3 lossyScale
        {
            get
            {
                if (Parent is null) return localScale;
                Matrix4x4 rest = Matrix4x4.Rotate(Quaternion.Inverse(rotation)) * matrix;
                return new Vector3(rest.m00, rest.m11, rest.m22);
            }
        }

        public Vector3 TransformPoint(Vector3 position) => localToWorldMatrix.MultiplyPoint3x4(position);

        public Vector3 InverseTransformPoint(Vector3 position)
        {
            Vector3 local =
                Quaternion.Inverse(localRotation) * ((Parent?.InverseTransformPoint(position) ?? position)
                    - ownPosition);
            return new Vector3(Divide(local.x, ownScale.x), Divide(local.y, ownScale.y), Divide(local.z, ownScale.z));
        }

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
            (this.position, this.rotation) = (position, rotation);
        public void SetParent(Transform p) => SetParent(p, true);

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            (Vector3 oldPosition, Quaternion oldRotation, Vector3 oldScale) = (position, rotation, lossyScale);
            Parent?.Children.Remove(this);
            Parent = parent;
            parent?.Children.Add(this);
            MarkStale();
            if (worldPositionStays)
            {
                SetPositionAndRotation(oldPosition, oldRotation);
                localScale = Vector3.one;
                Vector3 inherited = lossyScale;
                localScale =
                    new Vector3(Divide(oldScale.x, inherited.x), Divide(oldScale.y, inherited.y),
                        Divide(oldScale.z, inherited.z));
            }
            Owner.SpreadActivity();
        }

        public bool IsChildOf(Transform parent) =>
            ReferenceEquals(Read(parent), this) || (Parent?.IsChildOf(parent) ?? false);

        static float Divide(float a, float b) => b == 0 ? 0 : a / b;

        void Assign(ref Vector3 field, Vector3 value)
        {
            Touch();
            if (!float.IsFinite(value.x + value.y + value.z))
            {
                Debug.LogError($"transform assign attempt for '{name}' is not valid. Input is {value}.", this);
                return;
            }
            field = value;
            MarkStale();
        }

        void MarkStale()
        {
            stale = true;
            for (int i = 0; i < Children.Count; i++) Children[i].MarkStale();
        }

        Transform Fresh()
        {
            if (!stale) return this;
            stale = false;
            matrix = Matrix4x4.TRS(ownPosition, ownRotation, ownScale);
            worldRotation = ownRotation;
            if (Parent is null) return this;
            matrix = Parent.Fresh().matrix * matrix;
            // A mirrored ancestor mirrors the turn too.
            for (Transform above = Parent; above is object; above = above.Parent)
            {
                (float x, float y, float z) =
                    (Mathf.Sign(above.ownScale.x), Mathf.Sign(above.ownScale.y), Mathf.Sign(above.ownScale.z));
                Quaternion q = worldRotation;
                worldRotation = above.ownRotation * new Quaternion(q.x * y * z, q.y * x * z, q.z * x * y, q.w);
            }
            return this;
        }
    }

    public sealed class RectTransform : Transform
    {
        public Vector2 sizeDelta { get; set; } = new Vector2(100, 100);
        public Vector2 pivot { get; set; } = new Vector2(0.5f, 0.5f);
        public Rect rect => Read(new Rect(-pivot.x * sizeDelta.x, -pivot.y * sizeDelta.y, sizeDelta.x, sizeDelta.y));
    }
}
