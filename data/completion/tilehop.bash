# Completion for bash. Commands and options come from --help, so they are never out of date.

_tilehop()
{
    local cur prev words cword split command= choices=
    _init_completion -s || return
    local commands=$(LC_ALL=C.UTF-8 LANGUAGE= "$1" --help | sed -n 's/^  \([a-z]\+\) [A-Z].*/\1/p')
    ((cword > 1)) && [[ " ${commands//$'\n'/ } " == *" ${words[1]} "* ]] && command=${words[1]}
    local options=$("$1" $command --help | sed -n 's/^  \(-., \)\?\(--[a-z-]*=\?\).*/\2/p')

    if [[ $prev == --to ]]; then
        choices='c csv godot level love lua phaser png pytmx text tmj tmx'
    elif [[ $prev == --@(image|path|route) ]]; then
        _filedir
    elif [[ $prev == --* && $options == *"$prev="* ]]; then
        return # a name or a number
    elif [[ $cur == -* ]]; then
        choices=$options
    else
        _filedir
        ((cword == 1)) && choices=$commands
    fi
    COMPREPLY+=($(compgen -W "$choices" -- "$cur"))
    [[ ${COMPREPLY-} != *= ]] || compopt -o nospace
}

complete -F _tilehop tilehop
