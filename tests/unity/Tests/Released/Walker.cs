// From the manual of the last release. Never edit what is inside the namespace.
#nullable disable
namespace Released {
using UnityEngine;

public class Walker : MonoBehaviour
{
    public Transform goal;

    void Update()
    {
        Vector3 next = Navi.GetNextPath(transform.position, goal.position);
        transform.position = Vector3.MoveTowards(transform.position, next, 4 * Time.deltaTime);
    }
}
}
