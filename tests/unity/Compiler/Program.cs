using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

// scripts/compile-unity runs this, and explains its commands.
bool clean = true;
switch (args)
{
    case [string standIn, "matrix", string package]:
        foreach (Setup setup in Setup.All)
        {
            foreach (CSharpCompilation assembly in new Project(setup, standIn).AddPackage(package))
            {
                Report(setup, assembly.GetDiagnostics());
            }
            if (!clean) return 1;
        }
        Console.WriteLine($"The package compiles with no warning in {Setup.All.Count()} setups.");
        return 0;

    case [string standIn, "build", string name, string package, string output, .. string[] scriptFolders]:
        var project = new Project(Setup.Parse(name), standIn);
        project.AddPackage(package);
        foreach (string folder in scriptFolders) project.AddScripts(folder);
        Directory.CreateDirectory(output);
        foreach (CSharpCompilation assembly in project.Assemblies.Values)
        {
            string extension = assembly.Options.OutputKind == OutputKind.ConsoleApplication ? ".exe" : ".dll";
            Report(
                Setup.Parse(name), assembly.Emit(Path.Combine(output, assembly.AssemblyName + extension)).Diagnostics);
            if (!clean) return 1;
        }
        return 0;

    case [string standIn, "signatures", string name, .. string[] sourceFolders]:
        (int count, List<string> unknown) = Signatures.Compare(new Project(Setup.Parse(name), standIn), sourceFolders);
        unknown.ForEach(Console.WriteLine);
        Console.WriteLine($"{count - unknown.Count} of the stand-in's {count} public declarations are in Unity's "
            + "source.");
        return unknown.Count == 0 ? 0 : 1;

    default:
        Console.Error.WriteLine("Unknown command. The top of scripts/compile-unity lists them.");
        return 2;
}

void Report(Setup setup, IEnumerable<Diagnostic> diagnostics)
{
    foreach (Diagnostic diagnostic in diagnostics.Where(
        diagnostic => diagnostic.Severity >= DiagnosticSeverity.Warning))
    {
        Console.Error.WriteLine($"{setup}: {diagnostic}");
        clean = false;
    }
}
