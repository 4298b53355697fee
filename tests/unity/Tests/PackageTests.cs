using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;

namespace NaviPathfinding.Tests
{
    public class PackageTests
    {
        static readonly string Package = Environment.GetEnvironmentVariable("NAVI_PACKAGE");
        static readonly string[] Entries = Directory.GetFileSystemEntries(Package, "*", SearchOption.AllDirectories);
        static readonly string[] Metas = Array.FindAll(Entries, path => path.EndsWith(".meta"));

        [Test]
        public void EveryAssetHasAMetaAndEveryMetaAnAsset()
        {
            string[] wanted = Entries.Except(Metas)
                .Where(path => !path.EndsWith("~") && !Path.GetFileName(path).StartsWith("."))
                .Select(path => path + ".meta").ToArray();
            Assert.IsEmpty(wanted.Except(Metas), "Run scripts/make-metas.");
            Assert.IsEmpty(Metas.Except(wanted), "Move or remove a .meta along with its file.");
        }

        [Test]
        public void EveryMetaHasAGuidOfItsOwn()
        {
            string[] guids =
                Array.ConvertAll(Metas,
                    meta => Regex.Match(File.ReadAllText(meta), "^guid: ([0-9a-f]{32})$", RegexOptions.Multiline)
                    .Groups[1].Value);
            CollectionAssert.DoesNotContain(guids, "");
            CollectionAssert.AllItemsAreUnique(guids);
        }

        [Test]
        public void EveryComponentIsInAFileOfItsOwnName()
        {
            var components = typeof(NaviWorld).Assembly.GetTypes()
                .Where(type => type.IsSubclassOf(typeof(MonoBehaviour))).Select(type => type.Name + ".cs");
            Assert.IsEmpty(components.Except(Entries.Select(Path.GetFileName)));
        }
    }
}
