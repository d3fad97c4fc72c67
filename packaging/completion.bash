# shellcheck shell=bash
# Reads the commands and options from --help, so that it is never out of date.
_ninekey() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local program=${COMP_WORDS[0]} subcommands=() word completions
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word =~ ^[a-z]+$ && ${#subcommands[@]} -lt 2 ]] || break
        subcommands+=("$word")
    done
    if [[ $previous == --lang ]]; then
        completions=$("$program" lang list | awk '/installed$/ { print $1 }')
    elif [[ $previous == --field ]]; then
        completions=$("$program" type --help | sed -n 's/.*--field[^{]*{\([^}]*\)}.*/\1/p' | tr , ' ')
    elif [[ $previous == = && ${COMP_WORDS[COMP_CWORD - 3]} == --column ]]; then
        # Bash splits COLUMN=ROLE at the equals sign.
        completions=$("$program" contacts import --help | sed -n '/^Roles:/,/^$/ { s/^Roles://; p }')
    elif [[ $current == -* ]]; then
        completions=$("$program" "${subcommands[@]}" --help 2>/dev/null | grep '^  -' | grep -o -- '--[a-z-]*')
    elif [[ ${subcommands[*]} == lang\ * ]]; then
        completions=$("$program" lang list | awk '{ print $1 }')
    else
        completions=$("$program" "${subcommands[@]}" --help 2>/dev/null |
            awk '/^Subcommands:/, /^$/ { if (/^  [a-z]/) print $1 }')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$completions" -- "$current")
}
complete -o default -F _ninekey ninekey
