# Bash completion for tumble. It reads the program's own help, so it knows every command and flag.
_tumble() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=""
    if [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[@]:1:COMP_CWORD > 1}" --help 2> /dev/null |
            sed -nE 's/^ +(-[a-z],)?(--[a-z-]+).*/\2/p')
    elif ((COMP_CWORD == 1)); then
        choices=$("$1" --help 2> /dev/null | sed -nE '/^Subcommands/,$ s/^  ([a-z]+) .*/\1/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _tumble tumble
