#nullable enable

namespace NaviPathfinding
{
    /// <summary>The kind of agent that a call such as <c>Navi.CalculatePath</c> is for, and its areas.</summary>
    public struct NaviQueryFilter
    {
        float?[]? costs;

        /// <summary>A bit for each area that may be used.</summary>
        public int areaMask { get; set; }

        /// <summary>An agent's <see cref="NaviAgent.agentTypeID"/>, or 0 for <see cref="NaviScene.DefaultAgent"/>.</summary>
        public int agentTypeID { get; set; }

        /// <summary>The factor on an area's cost. Unless it is set here, it is <c>Navi.GetAreaCost</c>.</summary>
        public float GetAreaCost(int areaIndex) => costs?[Areas.Checked(areaIndex)] ?? Areas.CostOf(areaIndex);

        /// <summary>Sets that factor, from 0 to a million.</summary>
        public void SetAreaCost(int areaIndex, float cost) =>
            (costs ??= new float?[Areas.Count])[Areas.Checked(areaIndex)] = Areas.Checked(cost);
    }
}
