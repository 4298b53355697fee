#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// Moves a map's image within a view, so that the view never shows past the image's edge. It works in the space of
    /// the image's parent.
    /// </summary>
    readonly struct MapScroller
    {
        readonly Transform image;
        readonly Transform? parent;
        readonly RectTransform? view;

        public MapScroller(Transform image, RectTransform? view) =>
            (this.image, parent, this.view) =
                (image, image.parent, view != null ? view : image.parent as RectTransform);

        public void CenterOn(Transform point)
        {
            Vector2 center = view != null
                ? (InParent(view, view.rect.min) + InParent(view, view.rect.max)) * 0.5f
                : default;
            Shift(center - InParent(point, default));
        }

        /// <summary>The image keeps under the pointer, whatever the scale of its canvas.</summary>
        public void Drag(Vector2 fromScreen, Vector2 toScreen) => Shift(FromScreen(toScreen) - FromScreen(fromScreen));

        /// <summary>
        /// The part of a shift along one axis that keeps the view covered. An image smaller than the view is centred.
        /// </summary>
        static float Limit(float shift, float imageA, float imageB, float viewA, float viewB)
        {
            float least = Mathf.Max(viewA, viewB) - Mathf.Max(imageA, imageB),
                most = Mathf.Min(viewA, viewB) - Mathf.Min(imageA, imageB);
            return least <= most ? Mathf.Clamp(shift, least, most) : (least + most) / 2;
        }

        void Shift(Vector2 shift)
        {
            if (view != null && image is RectTransform picture)
            {
                (Vector2 a, Vector2 b) = (InParent(picture, picture.rect.min), InParent(picture, picture.rect.max));
                (Vector2 c, Vector2 d) = (InParent(view, view.rect.min), InParent(view, view.rect.max));
                shift = new Vector2(Limit(shift.x, a.x, b.x, c.x, d.x), Limit(shift.y, a.y, b.y, c.y, d.y));
            }
            image.localPosition += (Vector3)shift;
        }

        Vector2 InParent(Transform space, Vector2 point)
        {
            Vector3 world = space.TransformPoint(point);
            return parent != null ? parent.InverseTransformPoint(world) : world;
        }

        Vector2 FromScreen(Vector2 point)
        {
#if NAVI_UGUI
            if (parent is RectTransform area && image.GetComponentInParent<Canvas>(true) is Canvas nearest)
            {
                Canvas canvas = nearest.rootCanvas;
                Camera? camera = canvas.renderMode == RenderMode.ScreenSpaceOverlay ? null : canvas.worldCamera;
                if (camera == null && canvas.renderMode == RenderMode.WorldSpace) camera = Camera.main;
                RectTransformUtility.ScreenPointToLocalPointInRectangle(area, point, camera, out point);
            }
#endif
            return point;
        }
    }
}
