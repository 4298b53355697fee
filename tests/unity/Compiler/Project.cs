using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.Json.Nodes;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

/// <summary>Compiles the stand-in, then a package by its assembly definitions, as Unity would for one setup.</summary>
sealed class Project
{
    static readonly MetadataReference[] ClassLibrary = new[] { "netstandard", "mscorlib", "System" }
        .Select(name => MetadataReference.CreateFromFile($"{Environment.GetEnvironmentVariable("NETSTANDARD")}/{name}.dll")).ToArray();

    readonly Setup setup;

    public Project(Setup setup, string standIn)
    {
        this.setup = setup;
        string[] separate = ["UGui", "InputSystem"];
        AddStandIn("UnityEngine", setup.Folders.Except(separate).Append("Core"));
        if (setup.Editor) AddStandIn("UnityEditor", ["Editor"]);
        if (setup.Folders.Contains("UGui")) AddStandIn("UnityEngine.UI", ["UGui"]);
        if (setup.Folders.Contains("InputSystem")) AddStandIn("Unity.InputSystem", ["InputSystem"]);

        // Unity's own assemblies have no nullable annotations.
        void AddStandIn(string name, IEnumerable<string> folders) =>
            Add(name, folders.SelectMany(folder => Sources(Path.Combine(standIn, folder))), Assemblies.Keys, [],
                Options(allowUnsafe: false));
    }

    public Dictionary<string, CSharpCompilation> Assemblies { get; } = [];

    /// <summary>Returns the assemblies that the setup includes. Those of the samples are among them.</summary>
    public List<CSharpCompilation> AddPackage(string package)
    {
        var definitions = Directory.GetFiles(package, "*.asmdef", SearchOption.AllDirectories)
            .Select(file => (Folder: Path.GetDirectoryName(file)!, Json: JsonNode.Parse(File.ReadAllText(file))!))
            .OrderBy(definition => Strings(definition.Json["references"]).Contains("NaviPathfinding"));
        var added = new List<CSharpCompilation>();
        foreach ((string folder, JsonNode json) in definitions)
        {
            string[] defines = (json["versionDefines"]?.AsArray() ?? [])
                .Where(rule => setup.Packages.Contains((string)rule!["name"]!)).Select(rule => (string)rule!["define"]!)
                .ToArray();
            if (Strings(json["includePlatforms"]).Contains("Editor") && !setup.Editor) continue;
            if (Strings(json["defineConstraints"]).Except(defines).Any()) continue;
            IEnumerable<string> references = Strings(json["references"]).Concat(["UnityEngine", "UnityEditor"]);
            added.Add(Add((string)json["name"]!, Sources(folder), references, defines,
                Options((bool?)json["allowUnsafeCode"] ?? false)));
        }
        return added;
    }

    /// <summary>
    /// Adds a user's scripts, which see every assembly so far. With a Main method they make a program.
    /// </summary>
    public void AddScripts(string folder)
    {
        string[] files = Sources(folder).ToArray();
        bool isProgram = files.Any(file => File.ReadAllText(file).Contains(" Main("));
        Add(Path.GetFileName(folder), files, Assemblies.Keys, [], Options(allowUnsafe: true)
            .WithNullableContextOptions(NullableContextOptions.Enable)
            .WithOutputKind(isProgram ? OutputKind.ConsoleApplication : OutputKind.DynamicallyLinkedLibrary));
    }

    static IEnumerable<string> Strings(JsonNode? array) => array?.AsArray().Select(item => (string)item!) ?? [];
    static IEnumerable<string> Sources(string folder) =>
        Directory.GetFiles(folder, "*.cs", SearchOption.AllDirectories).Order();

    static CSharpCompilationOptions Options(bool allowUnsafe) => new(
        OutputKind.DynamicallyLinkedLibrary, allowUnsafe: allowUnsafe, optimizationLevel: OptimizationLevel.Release,
            warningLevel: 5,
        // Missing doc comments, and NUnit's older class library.
        specificDiagnosticOptions: new[] { "CS1591", "CS1701" }.Select(
            id => KeyValuePair.Create(id, ReportDiagnostic.Suppress)));

    CSharpCompilation Add(string name, IEnumerable<string> files, IEnumerable<string> references, string[] defines,
        CSharpCompilationOptions options)
    {
        var parsing =
            new CSharpParseOptions(LanguageVersion.CSharp9, DocumentationMode.Diagnose,
                preprocessorSymbols: setup.Defines.Concat(defines));
        IEnumerable<MetadataReference> visible =
            references.Where(Assemblies.ContainsKey).Select(other => Assemblies[other].ToMetadataReference());
        if (name == "Tests")
        {
            visible =
                visible.Append(
                    MetadataReference.CreateFromFile(Environment.GetEnvironmentVariable("NUNIT_FRAMEWORK")!));
        }
        return Assemblies[name] = CSharpCompilation.Create(
            name, files.Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file), parsing, file,
                Encoding.UTF8)), visible.Concat(ClassLibrary), options);
    }
}
