#compdef rankwarp
# Completion of rankwarp in zsh, as 'rankwarp completion zsh' prints it.

# Sets more and offered for a place on the line, or fails if there is no such place.
_rankwarp_offer() {
  more=nothing offered=()
  case $1 in
    # The table of offers goes here.
    *) return 1 ;;
  esac
}

# Sets more and offered for the current word, and is_joined if it is an option with its value.
_rankwarp_look_up() {
  local command=$words[2] place=first i
  if ((CURRENT == 2)); then
    if [[ $PREFIX == -* ]]; then _rankwarp_offer 'rankwarp options'; else _rankwarp_offer commands; fi
    return
  fi
  for ((i = 3; i < CURRENT; i++)); do
    case $words[i] in
      --) more=files offered=() && return ;;
      -*) ! _rankwarp_offer "$command $words[i]" || ((++i < CURRENT)) || return ;;
      *) place=later ;;
    esac
  done
  case $PREFIX in
    -*=*) place=${PREFIX%%=*} is_joined=1 ;;
    -*) place=options ;;
  esac
  _rankwarp_offer "$command $place" || [[ -n $PREFIX ]] || _rankwarp_offer "$command options"
}

_rankwarp() {
  local more key is_joined=0 before=$compstate[nmatches]
  local -a offered
  _rankwarp_look_up
  ((!is_joined)) || compset -P 1 '*='
  if [[ $more == values && $PREFIX == *[=:]* ]]; then
    key=${PREFIX%%[=:]*}
    [[ $PREFIX != "$key":* ]] || key=cfg.$key
    compset -P 1 '*[=:]'
    _rankwarp_offer "setting $key"
  fi
  case $more in
    values) compadd -Q -S '' -a offered ;;
    folders) _files -/ ;;
    *)
      _describe rankwarp offered
      [[ $more != files ]] || _files
      ;;
  esac
  ((compstate[nmatches] > before))
}

# This file works both in a folder of fpath and when it is sourced.
if [[ $funcstack[1] == _rankwarp ]]; then
  _rankwarp "$@"
else
  compdef _rankwarp rankwarp
fi
