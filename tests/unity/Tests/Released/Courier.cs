// From the manual of the last release. Never edit what is inside the namespace.
#nullable disable
namespace Released {
using NaviPathfinding;
using UnityEngine;

public class Courier : MonoBehaviour
{
    public Transform depot;

    void Start()
    {
        NaviAgent agent = GetComponent<NaviAgent>();
        agent.onArrived.AddListener(() => Debug.Log("Delivered"));
        agent.onNoRoute.AddListener(why => Debug.Log($"Stuck: {why}"));
        agent.SetDestination(depot.position);
    }
}
}
