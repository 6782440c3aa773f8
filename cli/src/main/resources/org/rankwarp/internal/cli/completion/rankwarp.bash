# Completion of rankwarp in bash, as 'rankwarp completion bash' prints it.

# Sets more and offered for a place on the line, or fails if there is no such place.
_rankwarp_offer() {
  more=nothing offered=()
  case $1 in
    # The table of offers goes here.
    *) return 1 ;;
  esac
}

# Sets words to those up to the cursor. Bash splits them at = and :, so this joins what has no blank between.
_rankwarp_words() {
  local line=${COMP_LINE:0:COMP_POINT} word i count=0
  for ((i = 0; i <= COMP_CWORD; i++)); do
    [[ $i != 0 && $line != [[:space:]]* ]] || words[count++]=
    line=${line#"${line%%[![:space:]]*}"}
    word=${COMP_WORDS[i]:-}
    ((i < COMP_CWORD)) || word=$line
    words[count - 1]+=$word
    line=${line:${#word}}
  done
}

# Sets more and offered for the last of words, and cuts typed down to the part that they are for.
_rankwarp_look_up() {
  local command=${words[1]} place=first last=$((${#words[@]} - 1)) i
  if ((last == 1)); then
    if [[ $typed == -* ]]; then _rankwarp_offer 'rankwarp options'; else _rankwarp_offer commands; fi
    return
  fi
  for ((i = 2; i < last; i++)); do
    case ${words[i]} in
      --) more=files offered=() && return ;;
      -*) ! _rankwarp_offer "$command ${words[i]}" || ((++i < last)) || return ;;
      *) place=later ;;
    esac
  done
  case $typed in
    -*=*) place=${typed%%=*} typed=${typed#*=} ;;
    -*) place=options ;;
  esac
  _rankwarp_offer "$command $place" || [[ -n $typed ]] || _rankwarp_offer "$command options"
}

_rankwarp() {
  local words=() offered=() more typed word kept=0
  _rankwarp_words
  typed=${words[${#words[@]} - 1]}
  _rankwarp_look_up
  if [[ $more == values && $typed == *[=:]* ]]; then
    word=${typed%%[=:]*}
    [[ $typed != "$word":* ]] || word=cfg.$word
    typed=${typed#*[=:]}
    _rankwarp_offer "setting $word"
  fi
  # The shell replaces $2, which is more than typed if the user has taken = or : out of COMP_WORDBREAKS.
  ((${#2} <= ${#typed})) || kept=$((${#2} - ${#typed}))
  COMPREPLY=()
  for word in ${offered[@]+"${offered[@]}"}; do
    [[ $word != "$typed"* ]] || COMPREPLY+=("${2:0:kept}$word")
  done
  case $more in
    values) compopt -o nospace 2>/dev/null ;;
    files | folders)
      compopt -o filenames 2>/dev/null
      [[ $more == files ]] && more='file' || more=directory
      while IFS= read -r word; do
        COMPREPLY+=("${2:0:kept}$word")
      done < <(compgen -A "$more" -- "${2:kept}")
      ;;
  esac
  return 0
}

complete -F _rankwarp rankwarp
