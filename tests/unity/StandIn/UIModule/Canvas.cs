namespace UnityEngine
{
    public enum RenderMode { ScreenSpaceOverlay, ScreenSpaceCamera, WorldSpace }

    public sealed class Canvas : Behaviour
    {
        public RenderMode renderMode { get; set; } = RenderMode.WorldSpace;
        public Camera worldCamera { get; set; }
        public Canvas rootCanvas => transform.parent?.GetComponentInParent<Canvas>(true)?.rootCanvas ?? this;
    }

    public sealed class RectTransformUtility
    {
        RectTransformUtility() { }

        /// <summary>Overlay canvases only, whose world units are pixels.</summary>
        public static bool ScreenPointToLocalPointInRectangle(
            RectTransform rect, Vector2 screenPoint, Camera cam, out Vector2 localPoint)
        {
            localPoint = rect.InverseTransformPoint(screenPoint);
            return true;
        }
    }
}
