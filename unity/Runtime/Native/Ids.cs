#nullable enable
using System;

namespace NaviPathfinding
{
    /// <summary>Names an obstacle in one world. The default names nothing.</summary>
    public readonly struct ObstacleId : IEquatable<ObstacleId>
    {
        /// <summary>The handle, as the C API knows it.</summary>
        public readonly ulong Value;

        /// <summary>Wraps a handle. Any number is safe: a world refuses an id that is not its own.</summary>
        public ObstacleId(ulong value) => Value = value;

        /// <summary>Whether this is the default id.</summary>
        public bool IsNull => Value == 0;

        /// <inheritdoc/>
        public bool Equals(ObstacleId other) => Value == other.Value;
        /// <inheritdoc/>
        public override bool Equals(object? other) => other is ObstacleId id && Equals(id);
        /// <inheritdoc/>
        public override int GetHashCode() => Value.GetHashCode();
        /// <inheritdoc/>
        public override string ToString() => $"ObstacleId({Value:x})";
        /// <summary>Whether both are the same id.</summary>
        public static bool operator ==(ObstacleId a, ObstacleId b) => a.Equals(b);
        /// <summary>Whether the ids differ.</summary>
        public static bool operator !=(ObstacleId a, ObstacleId b) => !a.Equals(b);
    }

    /// <summary>Names a waypoint in one world. The default names nothing.</summary>
    public readonly struct WaypointId : IEquatable<WaypointId>
    {
        /// <summary>The handle, as the C API knows it.</summary>
        public readonly ulong Value;

        /// <summary>Wraps a handle. Any number is safe: a world refuses an id that is not its own.</summary>
        public WaypointId(ulong value) => Value = value;

        /// <summary>Whether this is the default id.</summary>
        public bool IsNull => Value == 0;

        /// <inheritdoc/>
        public bool Equals(WaypointId other) => Value == other.Value;
        /// <inheritdoc/>
        public override bool Equals(object? other) => other is WaypointId id && Equals(id);
        /// <inheritdoc/>
        public override int GetHashCode() => Value.GetHashCode();
        /// <inheritdoc/>
        public override string ToString() => $"WaypointId({Value:x})";
        /// <summary>Whether both are the same id.</summary>
        public static bool operator ==(WaypointId a, WaypointId b) => a.Equals(b);
        /// <summary>Whether the ids differ.</summary>
        public static bool operator !=(WaypointId a, WaypointId b) => !a.Equals(b);
    }

    /// <summary>Names an authored link in one world. The default names nothing.</summary>
    public readonly struct LinkId : IEquatable<LinkId>
    {
        /// <summary>The handle, as the C API knows it.</summary>
        public readonly ulong Value;

        /// <summary>Wraps a handle. Any number is safe: a world refuses an id that is not its own.</summary>
        public LinkId(ulong value) => Value = value;

        /// <summary>Whether this is the default id.</summary>
        public bool IsNull => Value == 0;

        /// <inheritdoc/>
        public bool Equals(LinkId other) => Value == other.Value;
        /// <inheritdoc/>
        public override bool Equals(object? other) => other is LinkId id && Equals(id);
        /// <inheritdoc/>
        public override int GetHashCode() => Value.GetHashCode();
        /// <inheritdoc/>
        public override string ToString() => $"LinkId({Value:x})";
        /// <summary>Whether both are the same id.</summary>
        public static bool operator ==(LinkId a, LinkId b) => a.Equals(b);
        /// <summary>Whether the ids differ.</summary>
        public static bool operator !=(LinkId a, LinkId b) => !a.Equals(b);
    }

    /// <summary>Names an agent in one world. The default names nothing.</summary>
    public readonly struct AgentId : IEquatable<AgentId>
    {
        /// <summary>The handle, as the C API knows it.</summary>
        public readonly ulong Value;

        /// <summary>Wraps a handle. Any number is safe: a world refuses an id that is not its own.</summary>
        public AgentId(ulong value) => Value = value;

        /// <summary>Whether this is the default id.</summary>
        public bool IsNull => Value == 0;

        /// <inheritdoc/>
        public bool Equals(AgentId other) => Value == other.Value;
        /// <inheritdoc/>
        public override bool Equals(object? other) => other is AgentId id && Equals(id);
        /// <inheritdoc/>
        public override int GetHashCode() => Value.GetHashCode();
        /// <inheritdoc/>
        public override string ToString() => $"AgentId({Value:x})";
        /// <summary>Whether both are the same id.</summary>
        public static bool operator ==(AgentId a, AgentId b) => a.Equals(b);
        /// <summary>Whether the ids differ.</summary>
        public static bool operator !=(AgentId a, AgentId b) => !a.Equals(b);
    }

    /// <summary>Names a profile in one world. In a query, the default stands for the default profile.</summary>
    public readonly struct ProfileId : IEquatable<ProfileId>
    {
        /// <summary>The handle, as the C API knows it.</summary>
        public readonly ulong Value;

        /// <summary>Wraps a handle. Any number is safe: a world refuses an id that is not its own.</summary>
        public ProfileId(ulong value) => Value = value;

        /// <summary>Whether this is the default id.</summary>
        public bool IsNull => Value == 0;

        /// <inheritdoc/>
        public bool Equals(ProfileId other) => Value == other.Value;
        /// <inheritdoc/>
        public override bool Equals(object? other) => other is ProfileId id && Equals(id);
        /// <inheritdoc/>
        public override int GetHashCode() => Value.GetHashCode();
        /// <inheritdoc/>
        public override string ToString() => $"ProfileId({Value:x})";
        /// <summary>Whether both are the same id.</summary>
        public static bool operator ==(ProfileId a, ProfileId b) => a.Equals(b);
        /// <summary>Whether the ids differ.</summary>
        public static bool operator !=(ProfileId a, ProfileId b) => !a.Equals(b);
    }
}
