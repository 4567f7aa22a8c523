# shellcheck shell=bash
# Completes cordon's commands, options and runs in Bash.
_cordon() {
  local word words=() program=${1/#\~\//$HOME/}
  # Bash makes three words of --name=value, and more of a URL.
  read -r -a words <<<"${COMP_LINE:0:COMP_POINT}."
  word=${words[${#words[@]} - 1]%.}
  words=("${words[@]:1:${#words[@]}-2}")
  [[ $word != --*=* ]] || words+=("${word%%=*}")
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    COMPREPLY+=("$word")
  done < <("$program" completion --words -- "${words[@]}" "${word#--*=}" 2>/dev/null)
}
complete -o default -F _cordon cordon
