using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

/// <summary>Compares the stand-in's public declarations with those in Unity's published source.</summary>
static class Signatures
{
    /// <summary>What the stand-in declares, and which of that Unity lacks or marks obsolete differently.</summary>
    public static (int Checked, List<string> Unknown) Compare(Project standIn, IEnumerable<string> sourceFolders)
    {
        List<SyntaxNode> roots = standIn.Assemblies.Values.SelectMany(assembly => assembly.SyntaxTrees)
            .Select(tree => tree.GetRoot()).ToList();
        HashSet<string> ours = roots.SelectMany(Declarations).ToHashSet();
        IEnumerable<string> names = roots.SelectMany(root => root.DescendantNodes().OfType<BaseTypeDeclarationSyntax>())
            .Select(type => type.Identifier.Text);
        var declaresOne =
            new Regex($@"\b(class|struct|enum|interface) ({string.Join('|', names)})\b|delegate void UnityAction",
                RegexOptions.Compiled);
        var parsing =
            new CSharpParseOptions(
                LanguageVersion.Preview, preprocessorSymbols: ["UNITY_EDITOR", "PACKAGE_DOCS_GENERATION"]);
        IEnumerable<string> theirs =
            sourceFolders.SelectMany(folder => Directory.GetFiles(folder, "*.cs", SearchOption.AllDirectories))
            .Select(File.ReadAllText).Where(text => declaresOne.IsMatch(text))
            .SelectMany(text => Declarations(CSharpSyntaxTree.ParseText(text, parsing).GetRoot()));
        return (ours.Count, ours.Except(theirs).Order().ToList());
    }

    static IEnumerable<string> Declarations(SyntaxNode root) =>
        from member in root.DescendantNodes().OfType<MemberDeclarationSyntax>()
        where !member.AncestorsAndSelf().OfType<BaseNamespaceDeclarationSyntax>()
            .Any(space => space.Name.ToString() == "UnityStandIn")
        where member.Modifiers.Any(SyntaxKind.PublicKeyword) || member is EnumMemberDeclarationSyntax
            || member.Parent is InterfaceDeclarationSyntax
        where !member.Modifiers.Any(SyntaxKind.OverrideKeyword)
        let owner = string.Join('.', member.Ancestors().Reverse().Select(NameOf).OfType<string>())
        let isStatic = member is not BaseTypeDeclarationSyntax && member.Modifiers.Any(SyntaxKind.StaticKeyword)
        let isObsolete = member.AttributeLists.SelectMany(list => list.Attributes)
            .Any(attribute => attribute.Name.ToString().Contains("Obsolete"))
        from shape in Shapes(member)
        select $"{owner}: {(isObsolete ? "obsolete " : "")}{(isStatic ? "static " : "")}{shape}";

    static string? NameOf(SyntaxNode node) =>
        (node as BaseTypeDeclarationSyntax)?.Identifier.Text
            ?? (node as BaseNamespaceDeclarationSyntax)?.Name.ToString();

    static IEnumerable<string> Shapes(MemberDeclarationSyntax member) => member switch
    {
        BaseTypeDeclarationSyntax type => [$"{type.Kind()} {type.Identifier.Text}"],
        EnumMemberDeclarationSyntax value => [value.Identifier.Text],
        DelegateDeclarationSyntax type => [type.Identifier.Text + Plain(type.ParameterList)],
        MethodDeclarationSyntax method =>
            [$"{Plain(method.ReturnType)} {method.Identifier.Text}{Plain(method.ParameterList)}"],
        // Every class that declares no constructor has this one.
        ConstructorDeclarationSyntax { ParameterList.Parameters.Count: 0 } => [],
        ConstructorDeclarationSyntax constructor => ["new" + Plain(constructor.ParameterList)],
        OperatorDeclarationSyntax op => [$"{Plain(op.ReturnType)} {op.OperatorToken.Text}{Plain(op.ParameterList)}"],
        ConversionOperatorDeclarationSyntax conversion => [Plain(conversion.Type) + Plain(conversion.ParameterList)],
        BaseFieldDeclarationSyntax field =>
            field.Declaration.Variables.Select(name => $"{Plain(field.Declaration.Type)} {name.Identifier.Text}"),
        EventDeclarationSyntax source => [$"{Plain(source.Type)} {source.Identifier.Text}"],
        BasePropertyDeclarationSyntax property =>
            Accessors(property)
                .Select(accessor => $"{Plain(property.Type)} "
                + $"{(property as PropertyDeclarationSyntax)?.Identifier.Text} {accessor}"),
        _ => [],
    };

    static IEnumerable<string> Accessors(BasePropertyDeclarationSyntax property) =>
        property.AccessorList?.Accessors.Where(accessor => accessor.Modifiers.All(word => word.Text == "readonly"))
            .Select(accessor => accessor.Keyword.Text) ?? ["get"];

    static string Plain(ParameterListSyntax list) =>
        $"({string.Join(", ", list.Parameters.Select(p => (p.Modifiers.Any(SyntaxKind.OutKeyword) ? "out " : "") + Plain(p.Type!)))})";

    static string Plain(TypeSyntax type) =>
        Regex.Replace(type.ToString(), @"\w+\.|\s", "").Replace("UInt32", "uint").Replace("UnityObject", "Object");
}
