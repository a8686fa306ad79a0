#!/bin/sh
# Puts the app beside this script in your desktop's menu. Run it again if you move the folder.
set -eu
app=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/512x512/apps"
cp "$app/quantgui.png" "$data/icons/hicolor/512x512/apps/"
# A desktop entry escapes twice: once within quotes, and once as a string.
quoted=$(printf '%s' "$app/quantgui" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$app/quantgui.desktop"
    printf 'Exec="%s" %%f\n' "$quoted"
} >"$data/applications/quantgui.desktop"
echo "quantgui is in the menu. To take it out, delete $data/applications/quantgui.desktop"
