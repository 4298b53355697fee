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

player_entry() { editor_entry 0 AnyCPU AnyOS && platform_entry "$1" 1 "${@:2}"; }

platform_entries() {
    platform_entry 'Any: ' 0
    case $1 in
    windows) editor_entry 1 x86_64 Windows && platform_entry 'Standalone: Win64' 1 'CPU: x86_64' ;;
    macos) editor_entry 1 AnyCPU OSX && platform_entry 'Standalone: OSXUniversal' 1 'CPU: AnyCPU' ;;
    linux) editor_entry 1 x86_64 Linux && platform_entry 'Standalone: Linux64' 1 'CPU: AnyCPU' ;;
    windows_arm64) editor_entry 1 ARM64 Windows && platform_entry 'Standalone: Win64' 1 'CPU: ARM64' ;;
    android) player_entry 'Android: Android' 'CPU: ARM64' 'Is16KbAligned: true' ;;
    android_armv7) player_entry 'Android: Android' 'CPU: ARMv7' 'Is16KbAligned: true' ;;
    android_x64) player_entry 'Android: Android' 'CPU: X86_64' 'Is16KbAligned: true' ;;
    ios) player_entry 'iPhone: iOS' 'AddToEmbeddedBinaries: false' 'CPU: ARM64' ;;
    ios_simulator) player_entry 'iPhone: iOS' 'AddToEmbeddedBinaries: false' 'CPU: AnyCPU' ;;
    webgl) player_entry 'WebGL: WebGL' ;;
    esac
}

# make_plugin_meta PLATFORM FILE.meta: keeps the file's GUID, and replaces its importer.
make_plugin_meta() {
    local guid constraints=
    # An older Unity would take this library for a second x64 one, and refuse to build.
    [[ $1 != windows_arm64 ]] || constraints=UNITY_2023_1_OR_NEWER
    guid=$(grep '^guid: ' "$2")
    cat >"$2" <<META
fileFormatVersion: 2
$guid
PluginImporter:
  externalObjects: {}
  serializedVersion: 2
  iconMap: {}
  executionOrder: {}
  defineConstraints: [$constraints]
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
