#compdef cordon
# Completes cordon's commands, options and runs in zsh.
_cordon() {
  local line
  local -a before found
  before=("${(@Q)words[2,CURRENT-1]}")
  compset -P 1 '--*=' && before+=("${IPREFIX%=}")
  for line in ${(f)"$(${${(Q)words[1]}/#\~\//$HOME/} completion --words -- "${before[@]}" "$PREFIX" 2>/dev/null)"}; do
    found+=("${${line%$'\t'}/$'\t'/:}")
  done
  _describe cordon found || _files
}

if [[ $funcstack[1] == _cordon ]]; then
  _cordon
else
  compdef _cordon cordon
fi
