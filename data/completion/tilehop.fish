# Completion for fish. Commands and options come from --help, so they are never out of date.

function __tilehop_add_options --argument-names condition
    tilehop $argv[2..] --help | while read -l line
        string match -qr -- '^(-., )?--(?<name>[a-z-]+)(?<value>=?)\S* +(?<about>.*)' (string trim -- $line)
        or continue
        set -l takes
        test -n "$value"; and set takes --exclusive
        contains -- $name image path route; and set takes --require-parameter
        complete -c tilehop -n $condition -l $name -d $about $takes
    end
end

__tilehop_add_options __fish_use_subcommand
tilehop --help | string replace -rf '^  ([a-z]+) [A-Z].*  (.*)' '$1 $2' | while read -l command about
    complete -c tilehop -n __fish_use_subcommand -a $command -d $about
    __tilehop_add_options "__fish_seen_subcommand_from $command" $command
end
complete -c tilehop -n '__fish_seen_subcommand_from convert' -l to -x \
    -a 'c csv godot level love lua phaser png pytmx text tmj tmx'
