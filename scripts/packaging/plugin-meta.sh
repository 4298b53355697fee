# shellcheck shell=bash
# Unity's importer settings for the native libraries.

# platform_entry KEY ENABLED [SETTING...]
platform_entry() {
    printf '  - first:\n      %s\n    second:\n      enabled: %s\n' "$1" "$2"
    shift 2
    if (($#)); then
        printf '      settings:\n'
        printf '        %s\n' "$@"
    else
        printf '      settings: {}\n'
    fi
}

editor_entry() { platform_entry 'Editor: Editor' "$1" "CPU: $2" 'DefaultValueInitialized: true' "OS: $3"; }

platform_entries() {
    platform_entry 'Any: ' 0
    case $1 in
    windows) editor_entry 1 x86_64 Windows && platform_entry 'Standalone: Win64' 1 'CPU: x86_64' ;;
    macos) editor_entry 1 AnyCPU OSX && platform_entry 'Standalone: OSXUniversal' 1 'CPU: AnyCPU' ;;
    linux) editor_entry 1 x86_64 Linux && platform_entry 'Standalone: Linux64' 1 'CPU: AnyCPU' ;;
    android) editor_entry 0 AnyCPU AnyOS && platform_entry 'Android: Android' 1 'CPU: ARM64' 'Is16KbAligned: true' ;;
    ios) editor_entry 0 AnyCPU AnyOS && platform_entry 'iPhone: iOS' 1 'AddToEmbeddedBinaries: false' 'CPU: ARM64' ;;
    esac
}

# make_plugin_meta PLATFORM FILE.meta: keeps the file's GUID, and replaces its importer.
make_plugin_meta() {
    local guid
    guid=$(grep '^guid: ' "$2")
    cat >"$2" <<META
fileFormatVersion: 2
$guid
PluginImporter:
  externalObjects: {}
  serializedVersion: 2
  iconMap: {}
  executionOrder: {}
  defineConstraints: []
  isPreloaded: 0
  isOverridable: 0
  isExplicitlyReferenced: 0
  validateReferences: 1
  platformData:
$(platform_entries "$1")
  userData:
  assetBundleName:
  assetBundleVariant:
META
}
