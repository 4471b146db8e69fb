// Each script asks `ridgetext __complete`, whose first line is "words", "files" or "dirs", and whose others are the
// candidates. None evaluates what was typed or what comes back.
export type Shell = 'bash' | 'zsh' | 'fish';

const BASH = `_ridgetext() {
  local kind word
  COMPREPLY=()
  {
    IFS= read -r kind
    while IFS= read -r word; do COMPREPLY+=("$word"); done
  } < <(ridgetext __complete bash -- "\${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null </dev/null)
  case $kind in
    files) compopt -o default 2>/dev/null ;;
    dirs) compopt -o dirnames 2>/dev/null ;;
  esac
  return 0
}
# Bash 3, as on macOS, has no compopt.
if type compopt >/dev/null 2>&1; then
  complete -F _ridgetext ridgetext
else
  complete -o default -F _ridgetext ridgetext
fi`;

const ZSH = `#compdef ridgetext
_ridgetext() {
  local -a lines
  lines=("\${(@f)$(ridgetext __complete zsh -- "\${(@Q)words[1,CURRENT-1]}" "\${(Q)PREFIX}" 2>/dev/null </dev/null)}")
  local kind=$lines[1]
  shift lines
  compset -P 1 '--[^=]#='
  case $kind in
    files) _files ;;
    dirs) _files -/ ;;
    words) _describe ridgetext lines ;;
  esac
}
if [[ $funcstack[1] == _ridgetext ]]; then
  _ridgetext "$@"
else
  (( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
  compdef _ridgetext ridgetext
fi`;

const FISH = `function __ridgetext_complete
    set -l token (commandline -ct)
    set -l word (string unescape -- "$token"; or string trim -l -c \\"\\' -- "$token")
    set -l lines (ridgetext __complete fish -- (commandline -opc) "$word" 2>/dev/null </dev/null)
    switch "$lines[1]"
        case files dirs
            # What fish offers for a command that it does not know: files.
            set -l paths (complete -C "__ridgetext_path $token")
            test $lines[1] = dirs; and set paths (string match -- '*/' $paths)
            string join \\n -- $paths
        case words
            # Each candidate is followed by a line that describes it.
            set -q lines[2]; and printf '%s\\t%s\\n' $lines[2..]
    end
end
complete -c ridgetext -e
complete -c ridgetext -f -a '(__ridgetext_complete)'`;

export const SCRIPTS: Record<Shell, string> = { bash: BASH, zsh: ZSH, fish: FISH };
