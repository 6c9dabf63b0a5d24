#compdef tilehop
# Completion for zsh. Commands and options come from --help, so they are never out of date.

local program=$words[1] command
local -a commands specs
commands=(${(f)"$($program --help | sed -n 's/^  \([a-z]\+\) [A-Z].*  \(.*\)/\1:\2/p')"})
if ((CURRENT > 2)) && [[ -n ${(M)commands:#$words[2]:*} ]]; then
    command=$words[2]
    shift words
    ((CURRENT--))
elif ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then
    _describe command commands
fi

specs=(${(f)"$($program $command --help | sed -n '
    s/^  \(-., \)\?\(--[a-z-]*\)=\([^ ]*\) *\(.*\)/*\2=[\4]:\3:/
    s/^  \(-., \)\?\(--[a-z-]*\) *\(.*\)/\2[\3]/
    /^\*--to=/s/$/(c csv godot level love lua phaser png pytmx text tmj tmx)/
    /^\*--\(image\|path\|route\)=/s/$/_files/
    /^\*\?--/p')"})
_arguments $specs '*:file:_files'
