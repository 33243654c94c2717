# Bash completion for splaycache. Where it offers nothing, the shell offers file names.
_splaycache() {
    # "path:" has the commands or operands, "path:-" the options and "path:--option" its values.
    local -A table=(
        # @COMMANDS@
    )
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local path='' word words before=''

    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word =~ ^[a-z]+$ && -n ${table[${path:+$path }$word:]+known} ]] || break
        path=${path:+$path }$word
    done
    if [[ $current == = ]]; then
        current=''
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    if [[ $previous =~ ^--[a-z-]+$ && -n ${table[$path:$previous]+known} ]]; then
        words=${table[$path:$previous]}
        # In a list, complete what follows the last comma.
        [[ $current == *,* ]] && before=${current%,*},
    elif [[ $current == -* ]]; then
        words=${table[$path:-]}
    else
        words=${table[$path:]}
    fi
    mapfile -t COMPREPLY < <(compgen -P "$before" -W "$words" -- "${current#"$before"}")
}
complete -o default -F _splaycache splaycache
