#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>The mouse or the finger, from whichever input system is active.</summary>
    static class MapPointer
    {
        public static (Vector2 Position, bool IsHeld) Read()
        {
#if ENABLE_INPUT_SYSTEM && NAVI_INPUT_SYSTEM
            if (UnityEngine.InputSystem.Pointer.current is { } pointer)
            {
                return (pointer.position.ReadValue(), pointer.press.isPressed);
            }
#endif
#if ENABLE_LEGACY_INPUT_MANAGER
            return (Input.mousePosition, Input.GetMouseButton(0));
#else
            return default;
#endif
        }
    }
}
