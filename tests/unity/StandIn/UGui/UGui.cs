using System.Collections.Generic;
using UnityEngine.Events;

namespace UnityEngine.UI
{
    public abstract class Graphic : MonoBehaviour
    {
        public virtual Color color { get; set; }
        public Canvas canvas => GetComponentInParent<Canvas>(false);
    }

    public class Image : Graphic
    {
        protected Image() { }
    }

    public class Button : MonoBehaviour
    {
        protected Button() { }

        public class ButtonClickedEvent : UnityEvent { }

        public ButtonClickedEvent onClick { get; set; } = new ButtonClickedEvent();
    }

    public class GraphicRaycaster : MonoBehaviour
    {
        protected GraphicRaycaster() { }
    }
}

namespace UnityEngine.EventSystems
{
    public enum EventTriggerType { PointerDown = 2, Drag = 5 }

    public class BaseEventData
    {
        public BaseEventData(EventSystem eventSystem) { }
    }

    public class EventSystem : MonoBehaviour
    {
        protected EventSystem() { }
    }

    public class StandaloneInputModule : MonoBehaviour
    {
        protected StandaloneInputModule() { }

        void Update() => _ = Input.mousePosition;
    }

    public class EventTrigger : MonoBehaviour
    {
        protected EventTrigger() { }

        public class TriggerEvent : UnityEvent<BaseEventData> { }

        public class Entry
        {
            public EventTriggerType eventID;
            public TriggerEvent callback = new TriggerEvent();
        }

        public List<Entry> triggers { get; set; } = new List<Entry>();
    }
}
