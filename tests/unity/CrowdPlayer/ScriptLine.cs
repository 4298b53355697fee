using System.IO;
using System.Runtime.Serialization;
using System.Runtime.Serialization.Json;
using System.Text;

/// <summary>The keys of a scene script's line that crowd scenes use.</summary>
[DataContract]
public sealed class ScriptLine
{
    static readonly DataContractJsonSerializer Reader = new DataContractJsonSerializer(typeof(ScriptLine));

    [DataMember] public string? op, id, profile, motion;
    [DataMember] public float[]? at, rot, half, size;
    [DataMember] public float[][]? heights;
    [DataMember] public float radius, dt, stop;
    [DataMember] public float? speed;
    [DataMember] public int? priority;
    [DataMember] public bool on;

    /// <summary>An id, or the numbers of a point.</summary>
    [DataMember] public object? to;

    public static ScriptLine Parse(string json) => (ScriptLine)Reader.ReadObject(new MemoryStream(Encoding.UTF8.GetBytes(json)));
}
