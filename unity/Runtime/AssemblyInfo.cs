using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("NaviPathfinding.Editor")]
