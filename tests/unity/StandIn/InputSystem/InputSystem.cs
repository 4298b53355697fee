using UnityStandIn;

namespace UnityEngine.InputSystem
{
    public class Pointer
    {
        public static Pointer current { get; internal set; } = new Pointer();
        public Controls.Vector2Control position { get; } = new Controls.Vector2Control();
        public Controls.ButtonControl press { get; } = new Controls.ButtonControl();
    }

    public abstract class InputControl<TValue> where TValue : struct
    {
        internal abstract TValue Value { get; }

        public TValue ReadValue() => Value;
    }
}

namespace UnityEngine.InputSystem.Controls
{
    public class Vector2Control : InputControl<Vector2>
    {
        internal override Vector2 Value => Engine.Pointer;
    }

    public class ButtonControl
    {
        public bool isPressed => Engine.PointerHeld;
    }
}

namespace UnityEngine.InputSystem.UI
{
    public class InputSystemUIInputModule : MonoBehaviour { }
}
