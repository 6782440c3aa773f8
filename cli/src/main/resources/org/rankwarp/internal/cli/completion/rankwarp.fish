# Completion of rankwarp in fish, as 'rankwarp completion fish' prints it.

# Prints what the shell adds at a place on the line, and then its words. Fails if there is no such place.
function __rankwarp_offer
  switch $argv[1]
    # The table of offers goes here.
    case '*'
      return 1
  end
end

# Prints the place of the word that is being typed, which is the argument.
function __rankwarp_place --argument-names typed
  set -l words (commandline -opc)
  if test (count $words) -eq 1
    string match -q -- '-*' $typed; and echo 'rankwarp options'; or echo commands
    return
  end
  set -l place first
  set -l option
  for word in $words[3..]
    if set -q option[1]
      set option
    else if test $word = --
      echo 'run first'
      return
    else if not string match -q -- '-*' $word
      set place later
    else if __rankwarp_offer "$words[2] $word" >/dev/null
      set option $word
    end
  end
  if set -q option[1]
    set place $option
  else if string match -q -- '-*=*' $typed
    set place (string split -f 1 = -- $typed)
  else if string match -q -- '-*' $typed; or not __rankwarp_offer "$words[2] $place" >/dev/null
    set place options
  end
  echo "$words[2] $place"
end

function __rankwarp_complete
  set -l typed (commandline -ct)
  set -l offer (__rankwarp_offer (__rankwarp_place "$typed"))
  set -l kept (string match -r -- '^-[^=]*=' "$typed")
  set -l key (string match -r -- '^[^=:]*[=:]' (string sub -s (math (string length -- "$kept") + 1) -- "$typed"))
  if test "$offer[1]" = values -a -n "$key"
    set kept "$kept$key"
    set offer (__rankwarp_offer "setting "(string replace -r '^(.*):$' 'cfg.$1' -- $key | string trim -r -c =))
  end
  set -l rest (string sub -s (math (string length -- "$kept") + 1) -- "$typed")
  switch "$offer[1]"
    case files
      set -a offer (__fish_complete_path "$rest")
    case folders
      set -a offer (__fish_complete_directories "$rest")
  end
  printf '%s\n' "$kept"$offer[2..]
end

complete --command rankwarp --no-files --arguments '(__rankwarp_complete)'
